"""The channel map, coupled cells and refused memory, on the simulated GPU."""

import subprocess
import unittest

from support import product, sim
from support.sim import MIB, fault, gpu

STANDARD = ("--profile", "standard", "--test", "memory.address", "--size", "2M")
SEED = ("--seed", "1")


def finding(run):
    (only,) = run.device["diagnosis"]
    return only


class Channels(unittest.TestCase):
    def test_the_standard_profile_counts_them(self):
        for count, interleave in ((2, 4096), (12, 128), (94, 256)):
            with self.subTest(count):
                card = gpu(channels=count, interleave=interleave, max_allocation=MIB)
                run = sim.run([card], *STANDARD, *SEED)
                self.assertEqual(run.status, 0, run.output)
                self.assertEqual(run.device["memory"]["channels"], count)

    def test_a_healthy_quick_run_spends_no_time_on_them(self):
        items = [gpu(channels=8), fault("trace", commands=1)]
        run = sim.run(items, "--profile", "quick", *STANDARD[2:])
        self.assertIsNone(run.device["memory"]["channels"])
        self.assertTrue(run.events("command"))
        self.assertFalse(run.events("command", shader="channel_probe"))

    def test_where_they_cannot_be_measured_the_run_says_why_and_passes(self):
        refusal = fault("fail", call="vkCreateComputePipelines", shader="channel_probe")
        cases = {
            "as slow as on one": [gpu()],
            "no timestamps": [gpu(channels=8, timestamps=0)],
            "host's memory": [gpu(channels=8, model="integrated")],
            "refused": [gpu(channels=8), refusal + " result=-13"],
            "no clear gap": [gpu(channels=8), fault("drop", shader="channel_probe")],
        }
        for reason, items in cases.items():
            with self.subTest(reason):
                run = sim.run(items, *STANDARD, "--strict")
                self.assertEqual(run.status, 0, run.output)
                self.assertIsNone(run.device["memory"]["channels"])
                self.assertIn(reason, run.device["memory"]["channels_reason"])

    def test_noisy_timings_give_the_right_count_or_none(self):
        counts = set()
        for jitter in (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 0.9):
            for seed in ("1", "2"):
                card = gpu(channels=12, jitter=jitter)
                run = sim.run([card], *STANDARD, "--seed", seed)
                counts.add(run.device["memory"]["channels"])
        self.assertEqual(counts, {12, None})

    def test_another_programs_work_does_not_change_the_count(self):
        delays = fault("slow", shader="channel_probe", rate=0.02, factor=3)
        run = sim.run([gpu(channels=12), delays], *STANDARD, *SEED)
        self.assertTrue(run.faults("slow"))
        self.assertEqual(run.device["memory"]["channels"], 12)

    def test_a_device_that_is_lost_meanwhile_does_not_pass(self):
        run = sim.run(
            [gpu(channels=8), fault("lost", shader="channel_probe")], *STANDARD
        )
        self.assertEqual((run.status, run.device["cause"]), (4, "lost"))

    def test_errors_are_sorted_in_any_profile(self):
        for where, kind, words, failing in (
            (3, "memory-channel", "All errors lie in 1 of 12 channels", 1),
            (None, "unstable-memory", "spread over all channels", 12),
        ):
            for stop in ((), ("--stop-on-error",)):
                with self.subTest(kind, stop=stop):
                    noise = fault("noise", per_mib=200, channel=where, size=2 * MIB)
                    run = sim.run([gpu(channels=12), noise], *STANDARD[2:], *stop)
                    self.assertEqual(finding(run)["kind"], kind)
                    self.assertIn(words, finding(run)["evidence"])
                    places = run.device["memory"]["failing_places_by_channel"]
                    self.assertAlmostEqual(
                        sum(map(bool, places)), failing, delta=failing / 4
                    )

    def test_the_benchmark_for_real_cards_can_fail(self):
        for card, status in ((gpu(heap="8M", channels=8), 0), (gpu(heap="8M"), 1)):
            done = subprocess.run(
                [product.BUILD_DIR / "bench_channels", "1"],
                env={**product.environment(), **sim.environment([card])},
                capture_output=True,
            )
            self.assertEqual(done.returncode, status, done.stdout)


class Cells(unittest.TestCase):
    TESTS = ("--size", "1M", "--seed", "1", "--shifts", "2", "--retention", "0.02s")
    TESTS += ("--test", "memory.*")

    def test_the_aggressor_is_found_for_each_edge_and_value(self):
        for edge, value in (("rise", "flip"), ("fall", 1), ("rise", 0)):
            with self.subTest(edge=edge, value=value):
                coupling = fault(
                    "coupling",
                    offset=0xC1234,
                    bit=3,
                    victim=0x2000,
                    victim_bit=9,
                    edge=edge,
                    value=value,
                )
                run = sim.run([gpu(max_allocation="256K"), coupling], *self.TESTS)
                self.assertEqual(finding(run)["kind"], "coupled-cells")
                self.assertIn(
                    "0xc1234 changes bit 9 of the word at offset 0x2000",
                    finding(run)["summary"],
                )

    def test_a_cell_that_fails_by_itself_has_no_aggressor(self):
        for every in (1, 2, 3):
            with self.subTest(every):
                flip = fault("flip", offset=0x2000, bit=9, every=every)
                run = sim.run([flip], *self.TESTS)
                self.assertEqual(finding(run)["kind"], "weak-cell")


class Places(unittest.TestCase):
    def test_a_row_or_a_long_range_is_no_line_and_not_all_memory(self):
        for broken in (
            fault("lane", burst=4, bit=5, value=0, offset="1M", size="2K"),
            fault("dead", offset="896K", size="3200K"),
        ):
            with self.subTest(broken):
                options = ("--size", "4M", "--test", "memory.address,memory.march")
                run = sim.run([gpu(channels=8), broken], *options)
                self.assertEqual(finding(run)["kind"], "bad-range")

    def test_a_few_places_in_one_stack_are_not_all_channels(self):
        noise = [fault("noise", per_mib=4, channel=c, seed=c) for c in range(16)]
        run = sim.run([gpu(channels=94), *noise], "--size", "4M", *STANDARD[2:4])
        self.assertIn("wrong words", finding(run)["evidence"])
        self.assertNotIn("all channels", finding(run)["evidence"])


class BadCore(unittest.TestCase):
    WHERE = {"core": 3, "invocation": 5, "turn": 7}
    PRODUCT = fault("result", op="IMul", xor=4, **WHERE)
    LOAD = fault("buffer", access="load", xor=32, component=0, **WHERE)

    def run_with(self, broken, *options):
        return sim.run(
            [gpu(cores=8, channels=8), broken], "--size", "4M", *SEED, *options
        )

    def test_its_errors_in_memory_tests_are_not_the_memorys(self):
        for broken, tests in (
            (self.PRODUCT, "stress.*"),
            (self.LOAD, "memory.address,memory.march,logic.signature,chip.cache"),
        ):
            with self.subTest(tests):
                run = self.run_with(broken, "--test", tests)
                self.assertEqual(finding(run)["kind"], "compute-unit")
                self.assertIn("core 3", finding(run)["summary"])
                self.assertNotIn("hidden", finding(run)["advice"])

    def test_one_that_keeps_other_tests_from_running_says_so(self):
        tests = ("--test", "memory.address,logic.signature")
        run = self.run_with(fault("result", op="IMul", xor=128, core=3), *tests)
        self.assertEqual(finding(run)["kind"], "compute-unit")
        self.assertIn("another fault may be hidden", finding(run)["advice"])

    def test_a_run_that_tested_no_core_says_that_it_may_be_one(self):
        for broken in (self.PRODUCT, self.LOAD):
            with self.subTest(broken):
                run = self.run_with(broken, "--test", "memory.address")
                self.assertTrue(run.device["diagnosis"])
                for found in run.device["diagnosis"]:
                    self.assertRegex(found["summary"], "a core|no pattern")


class RefusedMemory(unittest.TestCase):
    def run_with(self, total, **settings):
        items = [gpu(heap="32M", **settings), fault("refuse", total=total)]
        return sim.run(items, "--test", "memory.address")

    def test_far_less_than_the_budget_is_a_false_size(self):
        for total, status in (("8M", 3), ("20M", 0)):
            with self.subTest(total):
                run = self.run_with(total)
                self.assertEqual(run.status, status)
                self.assertEqual(finding(run)["kind"], "false-size")
                self.assertIn("of its 32 MiB", finding(run)["summary"])

    def test_the_host_running_out_is_not(self):
        shortage = fault("fail", call="vkAllocateMemory", result=-1, from_=20)
        items = [gpu(heap="64M", max_allocation="4M"), shortage]
        run = sim.run(items, "--test", "memory.address")
        self.assertIn("could be allocated", run.device["reason"])
        self.assertEqual(run.device["diagnosis"], [])

    def test_what_a_driver_or_another_program_may_keep_is_not(self):
        for total, settings in (
            ("27M", {}),
            ("20M", {"budget": 0}),
            ("20M", {"free": "22M"}),
            ("4M", {"model": "integrated"}),
        ):
            with self.subTest(total, **settings):
                self.assertEqual(
                    self.run_with(total, **settings).device["diagnosis"], []
                )


if __name__ == "__main__":
    unittest.main()
