"""Unusual but healthy devices: the right memory, the right size, and a pass."""

import unittest

from matrix import ADDRESS, NOT_TESTED, PASS, SEED, SMALL, Case, in_parallel
from support import sim
from support.sim import MIB, fault, gpu

DEVICE_LOCAL, HOST_VISIBLE, HOST_COHERENT, HOST_CACHED = 1, 2, 4, 8
MAPPED = HOST_VISIBLE | HOST_COHERENT
ORDINARY = DEVICE_LOCAL | MAPPED | HOST_CACHED

# For each model, the flags of the region, and whether the host has memory of its own.
MODELS = {
    "discrete": (DEVICE_LOCAL, True),
    "rebar": (DEVICE_LOCAL, True),
    "no-bar": (DEVICE_LOCAL, True),
    "vendor-types": (DEVICE_LOCAL, True),
    "minimum": (DEVICE_LOCAL, True),
    "integrated": (DEVICE_LOCAL, False),
    "unified": (DEVICE_LOCAL | MAPPED, False),
}


class Devices(Case):
    def test_each_model_gets_the_right_memory_types(self):
        def attempt(model):
            options = ("--size", "7M", "--test", "memory.address")
            return sim.run([gpu(model=model)], *options, validate=True)

        for model, run in in_parallel(attempt, MODELS):
            region_flags, host_is_apart = MODELS[model]
            with self.subTest(model):
                self.assert_outcome(run, PASS)
                self.assert_released(run)
                # A later one of that size is the host's, for timing the link.
                region = run.events("allocate", bytes=7 * MIB)[0]
                self.assertEqual((region["flags"], region["heap"]), (region_flags, 0))
                flags = {event["flags"] for event in run.events("allocate")}
                self.assertEqual([f for f in flags if f & ~ORDINARY], [])
                if host_is_apart:
                    mapped = [f for f in flags if f & HOST_VISIBLE]
                    self.assertEqual([f for f in mapped if f & DEVICE_LOCAL], [])

    def test_the_minimum_device_runs_all_but_the_shader_tests(self):
        options = ("--skip", "shader.*", "--shifts", "1", "--retention", "0.01s")
        run = sim.run([gpu(model="minimum")], *SMALL, *options, validate=True)
        self.assert_outcome(run, PASS)
        others = set(run.tests) - set(run.with_status("pass"))
        self.assertEqual(others, set(run.with_status("skip")))
        self.assertEqual([x for x in others if not x.startswith("unit.")], [])

    def test_bandwidth_is_measured_whatever_the_clock(self):
        for settings in ({"timestamps": 0}, {"timestamp_bits": 36}):
            with self.subTest(**settings):
                run = sim.run([gpu(**settings)], *SMALL, "--test", "bandwidth.copy")
                self.assert_outcome(run, PASS)
                speed = run.tests["bandwidth.copy"]["bytes_per_second"]
                self.assertTrue(0 < speed < 1e12, speed)

    def test_a_clock_that_wraps_gives_the_true_speed(self):
        # A work group reads and writes its 128 KiB in the time allowed for them.
        card = gpu(timestamp_bits=36, speed=10**9)
        run = sim.run([card], *SMALL, "--test", "bandwidth.copy")
        speed = run.tests["bandwidth.copy"]["bytes_per_second"]
        self.assertAlmostEqual(speed / 2e9, 1, delta=0.02)

    def test_a_discrete_card_is_nearly_all_tested_by_default(self):
        for budget in (0, 1):
            with self.subTest(budget=budget):
                card = gpu(heap="64M", budget=budget)
                run = sim.run([card], *SEED, "--test", "memory.random-blocks")
                self.assert_outcome(run, PASS)
                self.assertEqual(run.device["memory"]["heap_bytes"], 64 * MIB)
                self.assertGreater(run.device["memory"]["tested_bytes"], 48 * MIB)

    def test_a_vulkan_1_0_device_is_refused_with_the_reason(self):
        run = sim.run([gpu(api="1.0")], *ADDRESS)
        self.assert_outcome(run, NOT_TESTED, "unsupported")
        self.assertIn("Vulkan 1.1", run.output)
        self.assertEqual(run.events("open"), [])

    def test_a_device_that_refuses_all_memory_is_not_tested(self):
        run = sim.run([fault("refuse", total=0)], *ADDRESS)
        self.assert_outcome(run, NOT_TESTED, "out-of-memory")
        self.assert_released(run)


if __name__ == "__main__":
    unittest.main()
