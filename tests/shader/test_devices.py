"""The basic shader tests pass on sound devices, and the validation layer is silent."""

import collections
import unittest
from fnmatch import fnmatchcase

from support import product, sim

# lavapipe 22.3 rounds gl_NumSubgroups down: see docs/shader-tests.md#known-defects.
KNOWN_DEFECT = "shader.subgroup.count"
FAMILY_SIZES = {
    "int": 1104,
    "geometry": 66,
    "workgroup": 12,
    "subgroup": 46,
    "per-lane": 7,
}
BASIC_FAMILIES = ",".join(f"shader.{family}.*" for family in FAMILY_SIZES)


def lavapipe_with_subgroups_of(size):
    return {
        "LP_NATIVE_VECTOR_WIDTH": str(32 * size),
        "MESA_SHADER_CACHE_DISABLE": "true",
    }


def on_software(selection=BASIC_FAMILIES, env=None):
    return product.run("--allow-software", "-t", selection, env=env, validate=True)


class DeviceTest(unittest.TestCase):
    def assert_sound(self, run, skipped=(), warned=()):
        """Each test passed, but for those that match `skipped` and may be `warned`."""
        self.assertEqual(run.status, 0, run.stdout)
        for name, test in run.tests.items():
            if any(fnmatchcase(name, glob) for glob in skipped):
                self.assertEqual(test["status"], "skip", name)
            else:
                allowed = ("pass", "warn") if name in warned else ("pass",)
                self.assertIn(test["status"], allowed, test)
                self.assertGreater(test["cases"], 0, name)
                self.assertEqual(test["wrong_cases"], 0, name)

    def assert_sound_on_lavapipe(self, run):
        """lavapipe has f16 only on some processors."""
        no_f16 = "shader.geometry.f16.dot.w1" in run.with_status("skip")
        self.assert_sound(run, ["*.f16.*"] if no_f16 else [], [KNOWN_DEFECT])


class Devices(DeviceTest):
    def test_all_pass_on_lavapipe(self):
        run = on_software()
        self.assert_sound_on_lavapipe(run)
        families = collections.Counter(name.split(".")[1] for name in run.tests)
        self.assertEqual(families, FAMILY_SIZES)
        for name, test in run.tests.items():
            if name.startswith("shader.int."):
                self.assertEqual(test["cases"], 65536, name)
            elif name.startswith("shader.geometry.f32."):
                self.assertEqual(test["cases"], 2**17, name)
                self.assertLess(test["worst_ulp"], 8, name)
        self.assertGreater(run.tests["shader.geometry.f64.dot.w1"]["worst_ulp"], 0.49)
        self.assertEqual(
            run.tests["shader.workgroup.offset.basic"]["cases"],
            42967 + 42967 * 13 + 373 * 13 * 279,
        )

    def test_other_subgroup_sizes(self):
        for size in (4, 16):
            with self.subTest(size=size):
                env = lavapipe_with_subgroups_of(size)
                run = on_software(
                    "shader.subgroup.*,shader.per-lane.*,shader.workgroup.1d.*", env
                )
                self.assert_sound_on_lavapipe(run)

                fault = sim.fault("remove", op="GroupNonUniformElect")
                run = sim.run([fault], "-t", "shader.subgroup.elect", env=env)
                error = run.tests["shader.subgroup.elect"]["errors"][0]
                self.assertIn(f"of {size} in subgroup", error["inputs"])

    def test_the_minimum_device_skips_what_it_lacks(self):
        run = sim.run(
            [sim.gpu(model="minimum")],
            *(
                "-t",
                BASIC_FAMILIES,
                "--skip",
                "shader.int.?32.*.w8,shader.int.?32.*.w16",
            ),
            validate=True,
        )
        basic = [f"shader.subgroup.{name}" for name in ("ids", "count", "elect")]
        optional = [n for n in run.tests if ".subgroup." in n and n not in basic]
        self.assert_sound(
            run, ["*.?8.*", "*.?16.*", "*.?64.*", "*.per-lane.*", *optional]
        )
        self.assertEqual(run.tests["shader.geometry.f32.dot.w4"]["cases"], 2**20)
        for name, feature in {
            "int.u8.add.w1": "shaderInt8",
            "int.i16.add.w1": "shaderInt16",
            "int.i64.add.w1": "shaderInt64",
            "geometry.f16.dot.w1": "shaderFloat16",
            "geometry.f64.length-fullrange.w1": "shaderFloat64",
            "subgroup.any": "VOTE",
            "subgroup.broadcast": "BALLOT",
            "subgroup.exclusive-xor": "ARITHMETIC",
            "subgroup.shuffle-xor": "SHUFFLE_BIT",
            "subgroup.shuffle-up": "SHUFFLE_RELATIVE",
        }.items():
            self.assertIn(feature, run.tests[f"shader.{name}"]["reason"])

    def test_nothing_but_skips_is_not_a_pass(self):
        run = sim.run(
            [sim.gpu(model="minimum")], "-t", "exhaustive.int.*,shader.int.i8.*"
        )
        self.assertEqual((run.status, run.report["cause"]), (3, "unsupported"))
        self.assertEqual(len(run.with_status("skip")), 46 + 138)

    def test_an_exhaustive_test_checks_every_pair(self):
        run = on_software("exhaustive.int.i16.shr")
        self.assert_sound(run)
        self.assertEqual(run.tests["exhaustive.int.i16.shr"]["cases"], 2**32)

    def test_only_the_pipelines_that_are_needed_are_made(self):
        selection = "shader.int.u32.*.w2,shader.int.u16.add.w8"
        run = sim.run([sim.fault("trace", calls=1)], "-t", selection)
        self.assert_sound(run)
        self.assertEqual(len(run.events("call", call="vkCreateComputePipelines")), 2)


if __name__ == "__main__":
    unittest.main()
