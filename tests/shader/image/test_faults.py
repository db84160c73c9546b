"""Every image test catches its fault, and a fault fails only the tests that use it."""

import unittest

from support import sim
from support.sim import fault

PREFIX = "shader.image."


def run(items, globs):
    names = ",".join(PREFIX + glob for glob in globs.split())
    done = sim.run(items, "--seed", "1", "--test", names)
    tests = done.report["devices"][0]["tests"]
    return {test["name"][len(PREFIX) :]: test for test in tests}


def named(tests, status):
    return {name for name, test in tests.items() if test["status"] == status}


class Faults(unittest.TestCase):
    def test_every_test_catches_a_wrong_result(self):
        reads = "ImageRead,ImageFetch,ImageSample*,Image*Gather,ImageQuery*"
        tests = run([fault("result", op=reads, xor=0x400000)], "*")
        self.assertGreater(len(named(tests, "fail")), 240)
        self.assertEqual(set(tests), named(tests, "fail") | named(tests, "skip"))

    def assert_fails_only(self, item, affected, unaffected):
        tests = run([item], f"{affected} {unaffected}")
        self.assertEqual(named(tests, "fail"), set(affected.split()))
        self.assertEqual(named(tests, "pass"), set(unaffected.split()))
        return tests

    def test_a_wrong_store_fails_no_load(self):
        self.assert_fails_only(
            fault("image", xor=1 << 16, component=0),
            "r16f.store r8.store rgba8.store.3d",
            "r16f.load r8.load",
        )

    def test_one_wrong_bit_of_one_texel(self):
        tests = self.assert_fails_only(
            fault("texel", xor=1, pixel="5:7", format="rgba8"),
            "rgba8.load rgba8.fetch",
            "rgba8.store",
        )
        self.assertEqual(tests["rgba8.load"]["wrong_cases"], 1)
        self.assertIn("at (5, 7, 0)", tests["rgba8.load"]["errors"][0]["inputs"])

    def test_a_lost_upload_is_no_wrong_result(self):
        globs = "r8.load rgba8.fetch.buffer rgba8.linear.levels r32ui.fetch d16.fetch"
        for name in globs.split():
            test = run([fault("drop", on="upload")], name)[name]
            self.assertEqual(test["status"], "error", name)
            self.assertIn("to the device never arrived", test["reason"])

    def test_right_results_need_no_download(self):
        self.assert_fails_only(fault("drop", on="download"), "", "rgba8.load")

    def test_an_atomic_of_the_wrong_sign(self):
        self.assert_fails_only(
            fault("replace", op="AtomicSMin", with_="AtomicUMin"),
            "r32i.atomic-min",
            "r32i.atomic-max r32ui.atomic-min",
        )

    def test_a_lost_addition(self):
        self.assert_fails_only(
            fault("remove", op="AtomicIAdd"),
            "r32ui.atomic-add r32ui.atomic-add.contended",
            "r32ui.atomic-or",
        )

    def test_a_projection_that_does_not_divide(self):
        self.assert_fails_only(
            fault(
                "replace",
                op="ImageSampleProjExplicitLod",
                with_="ImageSampleExplicitLod",
            ),
            "rgba8.nearest.projected",
            "rgba8.nearest",
        )

    def test_the_least_device_runs_or_skips(self):
        globs = "r8.load rgba8.load rgba8.linear d16.fetch rgba8.gather.*offset*"
        tests = run([sim.gpu(model="minimum")], globs)
        self.assertEqual(named(tests, "pass"), {"rgba8.load", "rgba8.linear"})
        self.assertEqual(len(named(tests, "skip")), 5)
        self.assertIn("ExtendedFormats", tests["r8.load"]["reason"])


if __name__ == "__main__":
    unittest.main()
