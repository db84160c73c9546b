"""Bad memory behind a fault that spoils the memory tests, on the simulated GPU."""

import unittest

from support import mock_nvml, sim
from support.sim import MIB, fault, gpu

CARD = gpu(cores=8, channels=8, max_allocation=MIB)
# The first spoils every sweep's receipts, the second only the patterns with products.
WRONG_CORE = fault("result", op="IMul", xor=128, core=3)
MULTIPLIER = fault("result", op="IMul", xor=512, core=2, match="0xffc00000:0x50c00000")
READS = fault("transfer", shaders="read", bit=7, at=3192, stride="4K")
STUCK = fault("stuck", offset=0x123450, bit=13, value=1)
MEMORY = "memory.address,memory.march,memory.ones-zeros,memory.retention"


def run_with(*items, tests=f"{MEMORY},logic.signature,link.*", options=(), **keywords):
    fixed = ("--size", "2M", "--seed", "1", "--retention", "0.2s", "--test", tests)
    return sim.run(list(items), *fixed, *options, **keywords)


def findings(run):
    return {found["kind"]: found for found in run.device["diagnosis"]}


class Retest(unittest.TestCase):
    def test_each_route_names_each_fault_of_memory(self):
        coupling = fault("coupling", offset=0x1C1234, bit=3, victim=0x2000)
        cases = (
            (STUCK, "stuck-bit", "bit 13 of the word at offset 0x123450"),
            (coupling, "coupled-cells", "0x1c1234 changes bit 3"),
            (fault("fade", offset=64, bit=1, value=0, idle=0.03), "retention", "wait"),
            (fault("address-line", bit=14), "address-fault", "0x4000"),
            (fault("dead", channel=3, size="2M"), "memory-channel", "1 of 8 channels"),
        )
        routes = (
            (WRONG_CORE, "compute-unit", "by copies"),
            (READS, "link", "without the self-checks"),
        )
        for hiding, its_kind, route in routes:
            for broken, kind, words in cases:
                with self.subTest(kind, route=route):
                    found = findings(run_with(CARD, hiding, broken))
                    self.assertEqual(set(found), {its_kind, kind})
                    self.assertIn(words, found[kind]["summary"])
                    self.assertIn(route, found[kind]["evidence"])

    def test_its_own_buffers_do_not_spoil_memory_that_wraps(self):
        found = findings(
            run_with(gpu(cores=8), WRONG_CORE, fault("wrap", size="1536K"))
        )
        self.assertEqual(set(found), {"compute-unit", "false-size"})
        self.assertIn("only 1.5 MiB", found["false-size"]["summary"])

    def test_sound_memory_is_not_blamed(self):
        for hiding, kind in (
            (WRONG_CORE, "compute-unit"),
            (MULTIPLIER, "compute-unit"),
            (READS, "link"),
        ):
            with self.subTest(hiding):
                self.assertEqual(set(findings(run_with(CARD, hiding))), {kind})

    def test_errors_that_a_core_could_explain_are_settled(self):
        noise = fault("noise", per_mib=20, size="2M")
        found = findings(run_with(CARD, MULTIPLIER, noise))
        self.assertEqual(set(found), {"compute-unit", "unstable-memory"})

    def test_a_link_that_no_test_covers_is_not_taken_for_memory(self):
        once = [{"on": "download", "min": "1M", "nth": n} for n in range(1, 7)]
        for when in ({"on": "upload"}, {"on": "download"}, *once):
            with self.subTest(when):
                link = fault("transfer", bit=5, at=64, stride="4K", **when)
                tests = f"{MEMORY},logic.signature"
                run = run_with(CARD, WRONG_CORE, link, tests=tests)
                self.assertTrue(run.faults("transfer"))
                self.assertEqual(set(findings(run)), {"compute-unit"})

    def test_the_tests_keep_their_own_results(self):
        run = run_with(CARD, READS, STUCK)
        self.assertIn("stuck-bit", findings(run))
        for test in run.device["tests"]:
            if test["name"].startswith("memory."):
                self.assertEqual((test["status"], test["word_errors"]), ("error", 0))

    def test_none_is_taken_without_need_or_after_a_stop(self):
        for items, options in (
            ((STUCK,), ()),
            ((WRONG_CORE, STUCK), ("--stop-on-error",)),
        ):
            with self.subTest(items):
                run = run_with(CARD, *items, options=options)
                (found,) = run.device["diagnosis"]
                self.assertNotIn("tested again", found["evidence"])

    def test_a_device_that_is_lost_meanwhile_is_reported(self):
        loss = fault("lost", shader="channel_probe")
        run = run_with(CARD, WRONG_CORE, STUCK, loss)
        self.assertEqual(run.status, 1)
        self.assertEqual(
            set(findings(run)), {"compute-unit", "stuck-bit", "lost-device"}
        )
        self.assertIn("during the retest of memory", run.device["reason"])


class FailedStartUp(unittest.TestCase):
    def test_ecc_counters_are_still_read(self):
        card = gpu(cores=8, **mock_nvml.CARD)
        counters = mock_nvml.environment(corrected="3 9", uncorrected="0")
        run = run_with(card, WRONG_CORE, env=counters)
        self.assertEqual(set(findings(run)), {"compute-unit", "ecc"})

    def test_shader_tests_run_only_once_a_fault_has_shown(self):
        name = "shader.int.u8.add.w1"
        for broken, has_run in (
            (WRONG_CORE, True),
            (fault("drop", shader="sweep_write"), False),
        ):
            with self.subTest(broken):
                run = run_with(CARD, broken, tests=f"{MEMORY},logic.signature,{name}")
                self.assertEqual(run.tests[name]["status"] != "not-run", has_run)


if __name__ == "__main__":
    unittest.main()
