"""unit.matrix.* passes on sound units, and catches one wrong bit of one product."""

import unittest

from support import sim
from support.sim import fault

CORES = 4
# The first gets seven chains at once, and the second one.
AMD, INTEL = 0x1002, 0x8086

# The form, the factors' type and the sums'. Each has a shader of its own.
PRODUCTS = [
    ("nv", "f16", "f32"),
    ("nv", "i8", "i32"),
    ("nv", "u8", "u32"),
    ("khr", "f16", "f32"),
    ("khr", "f16", "f16"),
    ("khr", "bf16", "f32"),
    ("khr", "i8", "i32"),
    ("khr", "u8", "u32"),
    ("khr", "e4m3", "f32"),
    ("khr", "e5m2", "f32"),
    ("khr", "f32", "f32"),
]

# An element of a product, in the plain build of a shader and in the real one.
PLAIN_PRODUCT = {"op": "FunctionCall", "function": "multiply_add"}
REAL_PRODUCT = {"op": "CooperativeMatrixMulAddKHR"}

# The last bit, in the second round, on core 2.
ONCE = {"xor": 1, "nth": 2, "group": 2, "invocation": 77, "turn": 101}


def run(factor, *faults, vendor=AMD, **gpu):
    return sim.run(
        [sim.gpu(cores=CORES, vendor=vendor, **gpu), *faults],
        *("--test", f"unit.matrix.{factor}", "--seed", "1"),
        # lavapipe compiles in the first submission: for seconds, with these shaders.
        *("--hang-timeout", "60s"),
        env={"LP_NATIVE_VECTOR_WIDTH": "256"},
    )


def result_of(done):
    (result,) = done.tests.values()
    return result


class Case(unittest.TestCase):
    def assert_passed(self, done):
        self.assertEqual(result_of(done)["status"], "pass", done.output)
        self.assertEqual(result_of(done)["cores_seen"], CORES)
        self.assertGreater(result_of(done)["operations_per_second"], 0)

    def assert_caught_once(self, done):
        self.assertEqual(len(done.faults("result")), 1)
        self.assertEqual(done.report["cause"], "wrong-data", done.output)
        self.assertEqual(result_of(done)["wrong_cases"], 1)
        self.assertEqual(result_of(done)["faulty_cores"], [{"core": 2, "errors": 1}])


class EmulatedUnits(Case):
    def check_each_product(self, check, *faults):
        for form, factor, total in PRODUCTS:
            with self.subTest(form=form, factor=factor, sum=total):
                shape = f"4x8x2:{factor}:{total}"
                done = run(factor, *faults, matrix=form, shapes=shape)
                reason = result_of(done).get("reason", "")
                if form == "khr" and "was built with" in reason:
                    self.skipTest(reason)
                check(done)

    def test_sound_units_pass(self):
        self.check_each_product(self.assert_passed)

    def test_one_wrong_last_bit_is_caught_on_its_core(self):
        wrong = fault("result", **PLAIN_PRODUCT, **ONCE)
        self.check_each_product(self.assert_caught_once, wrong)

    def test_a_later_rounding_never_hides_more_than_the_last_bit(self):
        """A tie that is rounded to even can hide that one, as it does at turn 100."""
        for turn in range(100, 160, 12):
            with self.subTest(turn):
                wrong = fault(
                    "result", **PLAIN_PRODUCT, **{**ONCE, "xor": 2, "turn": turn}
                )
                done = run("f16", wrong, matrix="nv", shapes="4x8x2:f16:f32")
                self.assert_caught_once(done)

    def test_an_exact_chain_hides_nothing(self):
        for turn in range(100, 160, 6):
            wrong = fault("result", **PLAIN_PRODUCT, **{**ONCE, "turn": turn})
            done = run("bf16", wrong, matrix="khr", shapes="4x8x2:bf16:f32")
            if result_of(done)["status"] == "skip":
                self.skipTest(result_of(done)["reason"])
            with self.subTest(turn):
                self.assert_caught_once(done)

    def test_the_host_catches_units_that_are_all_wrong_alike(self):
        def check(done):
            self.assertEqual(done.report["cause"], "wrong-data", done.output)
            self.assertGreater(result_of(done)["unanimous_wrong_cases"], 0)

        # The top bit of every element of every product.
        signs = [
            fault("result", **PLAIN_PRODUCT, type="f16", xor=1 << 15),
            fault("result", **PLAIN_PRODUCT, type="f32,int", xor=1 << 31),
        ]
        self.check_each_product(check, *signs)

    def test_a_device_with_few_registers_gets_one_chain(self):
        wrong = fault("result", **PLAIN_PRODUCT, **{**ONCE, "turn": 96})
        for factor, total in (("f16", "f32"), ("i8", "i32")):
            with self.subTest(factor):
                gpu = {
                    "vendor": INTEL,
                    "matrix": "nv",
                    "shapes": f"4x8x2:{factor}:{total}",
                }
                self.assert_passed(run(factor, **gpu))
                self.assert_caught_once(run(factor, wrong, **gpu))

    def test_a_matrix_may_have_more_elements_than_a_group_has_lanes(self):
        for factor, total in (("f16", "f32"), ("i8", "i32")):
            with self.subTest(factor):
                shape = f"16x16x1:{factor}:{total}"
                self.assert_passed(run(factor, matrix="nv", shapes=shape))

    def test_what_the_device_lacks_is_skipped_with_its_reason(self):
        for gpu in (
            {"matrix": "none"},
            {"matrix": "nv", "shapes": "4x8x2:i8:i32"},
            {"matrix": "nv", "shapes": "64x64x16:f16:f32"},
        ):
            with self.subTest(**gpu):
                result = result_of(run("f16", **gpu))
                self.assertEqual(result["status"], "skip")
                self.assertRegex(result["reason"], "cooperativeMatrix|f16 matrices")


class LavapipesUnits(Case):
    """The shaders as they ship. These need a new lavapipe, headers and glslang."""

    def test_they_pass_until_one_last_bit_is_wrong(self):
        for factor in ("f16", "i8", "u8"):
            sound = run(factor)
            if result_of(sound)["status"] == "skip":
                self.skipTest(result_of(sound)["reason"])
            with self.subTest(factor):
                self.assert_passed(sound)
                wrong = fault("result", **REAL_PRODUCT, **ONCE)
                self.assert_caught_once(run(factor, wrong))


if __name__ == "__main__":
    unittest.main()
