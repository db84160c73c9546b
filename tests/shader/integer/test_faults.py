"""Wrong compilers for shader.builtin, constant, composite, convert and pack."""

import unittest
from fnmatch import fnmatchcase

from support import sim
from support.sim import fault


def replace(op, with_, **filters):
    return fault("replace", op=op, with_=with_, **filters)


def flip(op, bits=1, **filters):
    return fault("result", op=op, xor=bits, **filters)


def run(items, prefix, globs):
    tests = ",".join(f"shader.{prefix}{glob}" for glob in globs.split())
    return sim.run(items, "--test", tests)


FLUSHED_DOUBLES = {"match": f"{0x7FF << 52}:0", "clear": 2**63 - 1}

# The faults, a prefix, and the globs after it of the tests that fail and that pass.
# fmt: off
WRONG_COMPILERS = {
    "signed for unsigned extended products": (
        [replace("UMulExtended", "SMulExtended")],
        "builtin.", "u32.mul-extended.* u64.mul-extended.*", "u32.add-carry.*"),
    "wrong upper halves, carries and borrows": (
        [flip("SMulExtended,IAddCarry,ISubBorrow", member=1)],
        "builtin.", "i8.mul-extended.* u16.add-carry.* u16.sub-borrow.*", "u16.mul-*"),
    "unsigned for signed functions": (
        [replace(f"GLSL.S{name}", f"GLSL.U{name}") for name in ("Min", "Max", "Clamp")]
        + [replace("GLSL.FindSMsb", "GLSL.FindUMsb"),
           replace("BitFieldSExtract", "BitFieldUExtract")],
        "builtin.i32.", "min.* max.* clamp.* find-msb.* bit-extract.*", "find-lsb.*"),
    "a wrong bit in the other functions": (
        [flip("SNegate,GLSL.SAbs,GLSL.SSign,SRem,SMod,GLSL.FindILsb"),
         flip("BitFieldInsert,BitReverse,BitCount")],
        "builtin.i32.",
        "negate.* abs.* sign.* rem.* mod.* find-lsb.* bit-i* bit-r* bit-c*", "min.*"),
    "abs is wrong only for MIN": (
        [flip("GLSL.SAbs", match=f"{2**64 - 1}:{2**63}")],
        "builtin.i64.", "abs.*", "negate.*"),
    "mixed dot products are signed": (
        [replace("SUDot", "SDot"), replace("SUDotAccSat", "SDotAccSat")],
        "builtin.i32.", "dot-packed-mixed*", "dot-packed dot-packed-sat"),
    "a wrong bit in dot products": (
        [flip("SDot*,UDot*,SUDot*")], "builtin.", "?8.dot*", "u8.min.w1"),

    "one of the divisors is wrong": (
        [flip("UDiv", site=7)], "constant.u32.", "div", "mod left-div"),
    "a wrong bit in operators with literals": (
        [flip("SDiv,SMod,SRem,BitwiseOr,BitwiseXor,Shift*,ISub,GLSL.SMin,GLSL.SMax"),
         flip("IAdd,IMul,BitwiseAnd", type="i16")],
        "constant.i16.",
        "div mod rem mul add and or xor sh? min max left-* spec-*", "lt eq"),
    "reversed comparisons": (
        [fault("swap", op="ULessThan*,UGreaterThan*"), replace("INotEqual", "IEqual")],
        "constant.u64.", "lt le gt ge ne", "eq"),
    "offset and count change places": (
        [fault("swap", op="BitFieldUExtract", first=1, second=2),
         fault("swap", op="BitFieldInsert", first=2, second=3)],
        "constant.u32.", "bit-*", "and"),
    "folded constants are stored with a wrong bit": (
        [flip("Bitcast", type="u32")], "constant.i32.", "fold-* eq", ""),

    "a wrong bit in moves": (
        [flip("Vector*,CopyObject,CompositeInsert,Select", type="u16")],
        "composite.u16.",
        "shuffle.* *-dynamic.* copy insert fill-undefined select.*", "extract array-*"),
    "a wrong bit in local arrays": (
        [flip("CompositeExtract", type="u64"),
         fault("register", xor=2, variable="list")],
        "composite.u64.", "extract array struct null", "copy"),
    "a wrong bit in the vectors that are built": (
        [flip("CompositeConstruct", lanes=4, function="operate"),
         flip("CompositeConstruct", lanes=4, function="load")],
        "composite.u8.", "array-load array-store extract", "table"),
    "wrong logic": (
        [fault("bypass", op="Logical*"), replace("Any", "All", function="operate")],
        "composite.bool.", "and.* or.* not.* eq.* ne.* any.*", "all.* select.*"),
    "selection of the wrong whole": (
        [fault("swap", op="Select", first=1, second=2)],
        "composite.u32.", "select*", "copy"),

    "unsigned for signed conversions": (
        [replace("ConvertSToF", "ConvertUToF"), replace("ConvertFToS", "ConvertFToU")],
        "convert.", "i32.f32.* f32.i32.*", "u32.f32.* f32.u32.*"),
    "conversions that are a last bit off": (
        [flip("FConvert,ConvertUToF,ConvertFToU")],
        "convert.", "f64.f32.* f32.f64.* u32.f64.* f64.u32.*", "i32.f64.*"),
    "zero for sign extension": (
        [replace("SConvert", "UConvert", type="i64")],
        "convert.", "i32.i64.* i32.u64.*", "u32.u64.* i64.i32.*"),
    "wrong conversions of booleans": (
        [flip("Select", type="i32,f32"), replace("FUnordNotEqual", "FOrdEqual")],
        "convert.", "bool.i32.* bool.f32.* f32.bool.*", "f32.i32.*"),

    "a wrong high byte of a 16-bit value": (
        [flip("Bitcast", 0x80, lanes=2, component=1)],
        "pack.", "?16-as-?8x2 swap-bytes", "u8x2-as-u16 u16x2-as-u8x4"),
    "packing is two steps off, and unpacking 8 ULP": (
        [flip("GLSL.Pack*", 2), flip("GLSL.Unpack*", 8)],
        "pack.", "*pack-?norm* *pack-half*", "u32-as-f32"),
    "a wrong bit in unpacked doubles": (
        [flip("GLSL.UnpackDouble2x32")], "pack.", "unpack-double*", "pack-double*"),
    "a wrong bit in packed doubles": (
        [flip("GLSL.PackDouble2x32")], "pack.", "pack-double2x32", "f64-as-u32x2"),
    "a selection flushes denormal doubles": (
        [fault("result", op="Select", type="f64", **FLUSHED_DOUBLES)],
        "composite.f64.", "select.w1", "copy"),
}
# fmt: on


class WrongCompilers(unittest.TestCase):
    def test_each_fails_the_tests_that_it_affects(self):
        for name, (items, prefix, affected, unaffected) in WRONG_COMPILERS.items():
            with self.subTest(name):
                done = run(items, prefix, f"{affected} {unaffected}")
                globs = [f"shader.{prefix}{glob}" for glob in affected.split()]
                expected = {
                    test: "fail" if any(fnmatchcase(test, x) for x in globs) else "pass"
                    for test in done.tests
                }
                statuses = {test: done.tests[test]["status"] for test in done.tests}
                self.assertEqual(statuses, expected)
                self.assertEqual(done.status, 1)

    def test_a_failure_names_its_constant(self):
        done = run([flip("UDiv", site=7)], "constant.", "u32.div")
        for error in done.tests["shader.constant.u32.div"]["errors"]:
            self.assertTrue(error["inputs"].endswith(" b=0x00000007"), error)


class PermittedCompilers(unittest.TestCase):
    def assert_all(self, status, item, globs):
        done = run([item], "", globs)
        self.assertTrue(done.faults())
        self.assertEqual(done.with_status(status), list(done.tests), done.stdout)
        self.assertEqual(done.status, 0)

    def test_junk_for_undefined_results(self):
        globs = "builtin.i32.rem.* builtin.i32.mod.* constant.i8.* constant.i32.spec-*"
        self.assert_all("pass", fault("undefined"), globs)

    def test_denormal_halves_flushed_to_zero(self):
        flush = fault(
            "result", op="FConvert", type="f16", match="0x7c00:0", clear=0xFFFF
        )
        self.assert_all("pass", flush, "convert.f32.f16.*")

    def test_packed_doubles_flushed_to_zero(self):
        flush = fault("result", op="GLSL.PackDouble2x32", **FLUSHED_DOUBLES)
        self.assert_all("pass", flush, "pack.pack-double2x32")

    def test_only_its_own_test_relies_on_packing_doubles(self):
        globs = (
            "atomic.f64.exchange.* cross-lane.f64.reduce-m*.specials float.f64.add.w1"
        )
        done = run([flip("GLSL.*ackDouble2x32")], "", globs)
        self.assertTrue(done.with_status("pass"))
        self.assertEqual(done.status, 0, done.stdout)

    def test_packing_one_step_off_is_a_warning(self):
        self.assert_all("warn", flip("GLSL.PackUnorm4x8"), "pack.pack-unorm4x8")


class MissingFeatures(unittest.TestCase):
    def test_the_least_device_runs_32_bits_and_skips_the_rest(self):
        globs = "convert.f32.* pack.u32-* builtin.u32.dot* composite.u32.select*"
        tests = run([sim.gpu(model="minimum")], "", globs).tests
        for name, lacks in {
            "convert.f32.i8.w1": "shaderInt8",
            "pack.u32-as-f16x2": "shaderFloat16",
            "builtin.u32.dot-packed": "shaderIntegerDotProduct",
            "composite.u32.select-vector": "Vulkan 1.2",
        }.items():
            self.assertEqual(tests[f"shader.{name}"]["status"], "skip")
            self.assertIn(lacks, tests[f"shader.{name}"]["reason"])
        for name in (
            "convert.f32.u32.w4",
            "pack.u32-as-f32",
            "composite.u32.select.w3",
        ):
            self.assertEqual(tests[f"shader.{name}"]["status"], "pass")


if __name__ == "__main__":
    unittest.main()
