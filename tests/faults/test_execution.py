"""Work that was not done is a device error: never a pass, and never wrong data."""

import unittest

from matrix import DEVICE_ERROR, FAIL, PASS, SMALL, STEADY, Case, in_parallel, spread
from support import sim
from support.sim import fault

# Between them they use every shader that sweeps the region.
SWEEPS = (
    *SMALL,
    *("--test", "bandwidth.copy,memory.modulo,memory.scatter,logic.lcg-short"),
    *("--shifts", "1"),
)
EVERY_SWEEPING_TEST = "bandwidth.*,memory.*,logic.lcg-*,stress.memory"


class UnfinishedWork(Case):
    @classmethod
    def setUpClass(cls):
        cls.clean = sim.run([STEADY, fault("trace", commands=1)], *SWEEPS)

    def assert_not_done(self, run):
        self.assertTrue(run.faults())
        self.assert_outcome(run, DEVICE_ERROR, "work-not-done")
        self.assertEqual(run.with_status("fail"), [])
        self.assert_released(run)

    def test_the_clean_run_passes(self):
        self.assert_outcome(self.clean, PASS)

    def test_no_test_passes_when_every_dispatch_is_spoilt(self):
        for kind in ("drop", "cut"):
            with self.subTest(kind):
                options = ("--test", EVERY_SWEEPING_TEST, "--retention", "0.01s")
                run = sim.run([fault(kind)], *SMALL, *options)
                self.assert_not_done(run)
                self.assertEqual(run.with_status("pass"), [])

    def test_every_test_notices_that_it_was_not_verified(self):
        options = ("--test", EVERY_SWEEPING_TEST, "--retention", "0.01s")
        run = sim.run([fault("drop", shader="sweep_verify*")], *SMALL, *options)
        self.assert_not_done(run)
        self.assertEqual(run.with_status("error"), list(run.tests))

    def test_one_spoilt_dispatch_of_any_shader_is_noticed(self):
        shaders = [event["shader"] for event in self.clean.events("command")]
        cases = [
            fault(kind, shader=shader, nth=nth, **settings)
            for kind, settings in (("drop", {}), ("cut", {"keep": 1}))
            for shader in sorted(set(filter(None, shaders)))
            for nth in spread(shaders.count(shader), 2)
        ]
        self.assertGreater(len(cases), 20)
        for case, run in in_parallel(
            lambda case: sim.run([STEADY, case], *SWEEPS), cases
        ):
            with self.subTest(case):
                self.assert_not_done(run)
                self.assertEqual(run.device["passes"], 0)
                self.assertLessEqual(len(run.with_status("error")), 1)

    def test_dropped_downloads_are_not_taken_for_wrong_data(self):
        self.assert_not_done(sim.run([fault("drop", on="download")], *SWEEPS))

    def test_a_verifier_that_sees_no_errors_is_not_trusted(self):
        blind = fault("remove", op="BitCount", shader="sweep_verify*,sweep_invert*")
        self.assert_not_done(sim.run([blind], *SWEEPS))

    def test_the_host_notices_when_writer_and_verifier_are_wrong_alike(self):
        # Both halves of the region get the same data, and the verifier expects that.
        index = {"op": "ShiftLeftLogical", "function": "plain_pattern"}
        alike = fault("result", **index, match="0xffff0000:0x10000", clear=0x10000)
        run = sim.run([alike], *SMALL, "--test", "memory.address")
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assertGreater(run.tests["memory.address"]["host_word_errors"], 0)

    def test_wrong_data_outranks_unfinished_work(self):
        items = [
            fault("stuck", offset=64, bit=3, value=1),
            fault("drop", shader="sweep_lcg*"),
        ]
        run = sim.run(items, *SMALL, "--test", "memory.ones-zeros,logic.lcg-short")
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assertEqual(run.with_status("error"), ["logic.lcg-short"])


if __name__ == "__main__":
    unittest.main()
