"""shader.cooperative-matrix.* passes on sound matrix units, and catches wrong ones."""

import unittest
from fnmatch import fnmatchcase

from support import sim
from support.sim import fault

PREFIX = "shader.cooperative-matrix."
SIZE = "2x4x3"
FLOAT8 = ("e4m3", "e5m2")

# The types of A, B, C and the result, of every column in the KHR form.
KHR_TYPES = [
    *(f"f16:f16:{c}:{result}" for c in ("f16", "f32") for result in ("f16", "f32")),
    *("f32:f32:f32:f32", "bf16:bf16:bf16:bf16", "bf16:bf16:f32:f32"),
    *(f"{a}:{b}:{c}:{c}" for a in FLOAT8 for b in FLOAT8 for c in ("f16", "f32")),
    *(
        f"{a}:{b}:{c}:{c}{saturates}"
        for a in ("i8", "u8")
        for b in ("i8", "u8")
        for c in ("i32", "u32")
        for saturates in ("", ":sat")
    ),
]


def emulated(form, *types, size=SIZE):
    return sim.gpu(matrix=form, shapes=",".join(f"{size}:{each}" for each in types))


def run(globs, *items):
    return sim.run(
        items,
        *("--test", ",".join(PREFIX + glob for glob in globs.split()), "--seed", "1"),
        # lavapipe compiles in the first submission: for seconds, with these shaders.
        *("--hang-timeout", "60s"),
        env={"LP_NATIVE_VECTOR_WIDTH": "256"},
    )


class Case(unittest.TestCase):
    def assert_only(self, done, count, failing=""):
        """That many tests ran, and those that match the globs failed."""
        ran = {n: x for n, x in done.tests.items() if x["status"] != "skip"}
        reason = next(iter(done.tests.values())).get("reason", "")
        if not ran and ("was built with" in reason or "of VK_KHR" in reason):
            self.skipTest(reason)
        self.assertEqual(len(ran), count)
        for name, test in ran.items():
            fails = any(fnmatchcase(name, PREFIX + glob) for glob in failing.split())
            wanted = "fail" if fails else "pass"
            self.assertEqual(test["status"], wanted, (name, test.get("errors")))


class EmulatedUnits(Case):
    def test_sound_units_pass(self):
        done = run("nv-*", emulated("nv", "f16:f32", "i8:i32", size="2x4x2"))
        self.assert_only(done, 12 + 12 + 1)

    def test_every_operation_is_checked(self):
        wrong = fault("result", op="BitwiseOr", function="store_c", set=0x8000)
        done = run("nv-*", emulated("nv", "f16:f16", size="4x2x1"), wrong)
        self.assert_only(done, 12, "*")

    def test_a_wrong_operation_fails_only_its_own_tests(self):
        faults = [
            fault("replace", op="UDiv", with_="SDiv", function="operate_c"),
            fault("swap", op="ISub", function="operate_b"),
            fault("shared", variable="staged_a", access="load", index=16, set=1),
        ]
        done = run("nv-*", emulated("nv", "u8:u32", size="4x2x1"), *faults)
        self.assert_only(done, 12, "*.div *.sub *.shared")
        for name, pattern in {
            "sub": r"shape 4x2x1, subgroup size 8, row 0, column \d of b; from 0x",
            "multiply-add.shared": r"in padded shared memory, with a by \w+, b by",
        }.items():
            error = done.tests[f"{PREFIX}nv-u8-u32.{name}"]["errors"][0]
            self.assertRegex(error["inputs"], pattern)

    def test_conversions_need_both_accumulators_and_take_each_size_once(self):
        shapes = "4x2x1:f16:f32,4x2x2:f16:f32,4x2x1:f16:f16,4x2x2:f16:f16,"
        shapes += "4x2x1:u8:u32,2x4x1:i8:i32"
        wrong = fault("replace", op="ConvertUToF", with_="ConvertSToF")
        done = run("nv-*.convert", sim.gpu(matrix="nv", shapes=shapes), wrong)
        self.assert_only(done, 2, "nv-u32-*")
        self.assertEqual(done.tests[PREFIX + "nv-f16-f32.convert"]["cases"], 8 * 2 * 8)

    def test_what_the_device_lacks_is_skipped_with_its_reason(self):
        for gpu, reason in (
            (sim.gpu(matrix="none"), "lacks cooperativeMatrix of VK_NV"),
            (emulated("nv", "i8:i32"), "lists no matrices of these types"),
            (emulated("nv", "f16:f32", size="512x8x8"), "too large"),
        ):
            (test,) = run("nv-f16-f32.add", gpu).tests.values()
            self.assertEqual(test["status"], "skip")
            self.assertIn(reason, test["reason"])


class EmulatedKhrUnits(Case):
    """These need new headers and glslang."""

    def test_every_combination_of_types_has_a_test(self):
        gpu = emulated("khr", *KHR_TYPES, size="4x2x2")
        self.assert_only(run("*.multiply-add", gpu), len(KHR_TYPES))
        signs = [
            fault("result", op="FunctionCall", function="multiply_add", **settings)
            for settings in ({"type": "f32", "xor": 1 << 31}, {"type": "i32", "xor": 1})
        ]
        self.assert_only(run("*x*.multiply-add", gpu, *signs), 12, "*")

    def test_a_sum_that_wraps_where_it_should_saturate(self):
        types = [each for each in KHR_TYPES if each.endswith(":sat")]
        wraps = fault("remove", op="LogicalNotEqual", function="add_to")
        self.assert_only(run("*-sat.*", emulated("khr", *types), wraps), 8, "*")


class LavapipesUnits(Case):
    """The shaders as they ship. These need a new lavapipe as well."""

    def test_they_pass_until_a_product_is_wrong(self):
        self.assert_only(run("*"), 4 * 13 + 3)
        wrong = fault("result", op="CooperativeMatrixMulAddKHR", xor=1, invocation=15)
        self.assert_only(run("i8-i32.*", wrong), 13, "*.multiply-add* *.accumulate")


if __name__ == "__main__":
    unittest.main()
