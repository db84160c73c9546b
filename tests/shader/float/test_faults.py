"""The float families fail, or warn, where the simulated GPU's compiler is wrong."""

import unittest

from support import sim
from support.sim import fault

NAN = 0x7FC00000


def replace(op, with_, **filters):
    return fault("replace", op=op, with_=with_, **filters)


def statuses(items, tests, *options):
    run = sim.run(items, "--test", ",".join(tests), *options)
    return run, {name: test["status"] for name, test in run.tests.items()}


class WrongCompilers(unittest.TestCase):
    def check(self, faults, **tests_by_status):
        """Each keyword is a status, with names that follow "shader."."""
        expected = {
            f"shader.{name}": status.rstrip("_")
            for status, names in tests_by_status.items()
            for name in names.split()
        }
        run, found = statuses([sim.gpu(), *faults], expected)
        self.assertTrue(run.faults())
        self.assertEqual(found, expected, run.stdout)
        self.assertEqual(run.status, int("fail" in tests_by_status))
        return run

    def test_each_kind_of_result_is_judged(self):
        self.check(
            [
                fault("result", op="Dot,GLSL.Pow,GLSL.MatrixInverse", xor=0x800000),
                fault("result", op="GLSL.Refract", component=2, xor=0x800000),
                fault("result", op="GLSL.FrexpStruct", member=1, xor=1),
                fault("result", op="IsNan", xor=1),
            ],
            fail="float.f32.dot.w3 float.f32.pow.w3 float.f32.refract.w3"
            " float.f32.frexp-struct.w3 float.f32.is-nan.w3 matrix.f32.inverse.2x2",
            pass_="float.f32.frexp.w3 float.f32.is-inf.w3 matrix.f32.determinant.2x2",
        )

    def test_a_similar_instruction(self):
        self.check(
            [
                replace("FRem", "FMod"),
                replace("FOrdLessThanEqual", "FOrdLessThan"),
                replace("GLSL.Floor", "GLSL.Trunc"),
                fault("swap", op="GLSL.Step,MatrixTimesMatrix"),
            ],
            fail="float.f16.rem.w1 float.f16.ord-le.w1 float.f16.floor.w1"
            " float.f16.step.w1 matrix.f16.matrix-times-matrix.2x2",
            pass_="float.f16.mod.w1 float.f16.ord-lt.w1 float.f16.trunc.w1"
            " matrix.f16.transpose.2x2",
        )

    def test_tanh_that_is_nan_fails_with_its_operand(self):
        run = self.check(
            [fault("result", op="GLSL.Tanh", type="f32", set=NAN)],
            fail="float.f32.tanh.w1",
            pass_="float.f32.sinh.w1",
        )
        error = run.tests["shader.float.f32.tanh.w1"]["errors"][0]
        self.assertRegex(error["inputs"], "^a=0x")
        self.assertIn("NaN", error["actual"])

    def test_what_vulkan_permits_but_users_do_not_expect_is_a_warning(self):
        self.check(
            [
                fault("result", op="GLSL.Sqrt", match="0xffffffff:0", set=NAN),
                fault("result", op="FDiv", type="f64", clear=2**29 - 1),
            ],
            warn="float.f32.sqrt.w1 float.f64.div.w1",
            pass_="float.f64.mul.w1",
        )

    def test_only_a_mode_defines_nan_and_rounding(self):
        self.check(
            [
                replace("FOrdEqual", "FUnordEqual"),
                fault("result", op="FMul", match=f"{2**32 - 1}:{2**31}", clear=2**31),
                fault("result", op="FConvert,FAdd", clear=1),
            ],
            fail="float-controls.f32.ord-eq.specials float-controls.f32.mul.specials"
            " float-controls.f32.add.rte float-controls.f16.narrow.rte",
            pass_="float.f32.ord-eq.w3 float.f32.mul.w3 float-controls.f32.mul.rte",
        )

    def test_a_missing_type_or_mode_is_a_skip_that_names_it(self):
        reasons = {
            "shader.matrix.f64.inverse.2x2": "shaderFloat64",
            "shader.float-controls.f32.add.rte": "float_controls",
        }
        run, found = statuses(
            [sim.gpu(model="minimum")], [*reasons, "shader.float.f32.add.w1"]
        )
        self.assertEqual(found["shader.float.f32.add.w1"], "pass")
        for name, reason in reasons.items():
            self.assertEqual(found[name], "skip")
            self.assertIn(reason, run.tests[name]["reason"])

    def test_the_exhaustive_test_finds_one_wrong_result_in_a_million(self):
        name = "exhaustive.float.inverse-sqrt"
        rare = fault("result", op="GLSL.InverseSqrt", match="0xfffff:0x12345", xor=8)
        run, found = statuses([sim.gpu(), rare], [name], "--stop-on-error")
        self.assertEqual(found, {name: "fail"})
        self.assertIn("1234d ", run.tests[name]["errors"][0]["actual"])
        self.assertLess(run.tests[name]["wrong_cases"], 100)


if __name__ == "__main__":
    unittest.main()
