"""Each wrong compiler fails the tests that it affects; a permitted one fails none."""

import unittest
from dataclasses import dataclass
from fnmatch import fnmatchcase

from support import sim
from support.sim import fault


@dataclass
class Compiler:
    """`affected` and `unaffected` are globs, parted by spaces, that follow `prefix`."""

    name: str
    fault: str
    prefix: str
    affected: str
    unaffected: str
    status: str = "fail"

    def globs(self, which):
        return [f"shader.{self.prefix}{glob}" for glob in which.split()]


def replace(op, with_, **filters):
    return fault("replace", op=op, with_=with_, **filters)


def flip(op, bits, **filters):
    return fault("result", op=op, xor=bits, **filters)


# fmt: off
WRONG_COMPILERS = [
    Compiler("signed for unsigned division", replace("UDiv", "SDiv"),
             "int.", "u32.div.w1 u8.div.w1", "i32.div.w1 u32.rem.w1"),
    Compiler("signed for unsigned division of 64 bits", replace("UDiv", "SDiv"),
             "int.", "u64.div.w1 u64.div.w16", "i64.div.w16 u64.rem.w16 u64.mul.w16"),
    Compiler("unsigned for signed comparison", replace("SLessThan", "ULessThan"),
             "int.i16.", "lt.w2 select.w2", "gt.w2 le.w2"),
    Compiler("arithmetic for logical shift",
             replace("ShiftRightLogical", "ShiftRightArithmetic"),
             "int.", "u32.shr*.w1", "u32.shl.w1 i32.shr.w1"),
    Compiler("logical for arithmetic shift",
             replace("ShiftRightArithmetic", "ShiftRightLogical"),
             "int.i64.", "shr*.w2", "shl*.w2"),
    Compiler("swapped subtraction", fault("swap", op="ISub"),
             "int.i8.", "sub.w1 rem.w1", "add.w1 div.w1"),
    Compiler("swapped choices", fault("swap", op="Select", first=1, second=2),
             "int.u32.", "eq.w1 lnot.w1 land.w1", "add.w1 not.w1"),
    Compiler("less for less or equal", replace("ULessThanEqual", "ULessThan"),
             "int.u64.", "le.w1", "lt.w1 ge.w1"),
    Compiler("or for xor", replace("BitwiseXor", "BitwiseOr"),
             "int.u16.", "xor.w1", "or.w1 and.w1"),
    Compiler("negation for complement", replace("Not", "SNegate"),
             "int.i32.", "not.w1", "lnot.w1"),
    Compiler("and for or", replace("LogicalOr", "LogicalAnd"),
             "int.u8.", "lor.w2", "land.w2"),
    Compiler("zero for sign extension", replace("SConvert", "UConvert"),
             "int.", "i8.add.w1 i8.shr.w1", "i8.eq.w1 u8.add.w1"),
    Compiler("a lost carry", fault("result", op="IAdd", type="u64", clear=2**32),
             "int.u64.", "add.w1", "sub.w1 mul.w1"),
    Compiler("one wrong product in 65,536",
             flip("IMul", 1, type="u16", match="0xffff:0x8000"),
             "int.u16.", "mul.w1", "add.w1"),
    Compiler("wrong for three lanes only", flip("BitwiseAnd", 4, lanes=3),
             "int.u32.", "and.w3", "and.w2 or.w3"),
    Compiler("wrong for the widest vectors only",
             fault("swap", op="UMod", constant="1:4"),
             "int.u8.", "rem.w16", "rem.w4"),

    Compiler("doubles computed as floats", fault("as-float", op="Dot,GLSL.Length"),
             "geometry.", "f64.dot.w2 f64.length.w2", "f64.distance.w2"),
    Compiler("doubles with a float's precision",
             fault("result", op="GLSL.Length", type="f64", clear=2**29 - 1),
             "geometry.f64.", "length.w2", "dot.w2", status="warn"),
    Compiler("a NaN result", fault("result", op="GLSL.Normalize", set=0x7FC00000),
             "geometry.f32.", "normalize.w2", "length.w2"),
    Compiler("a swapped cross product", fault("swap", op="GLSL.Cross"),
             "geometry.f32.", "cross.*", "dot.w3"),
    Compiler("a distance 16 ULP off", flip("GLSL.Distance", 16),
             "geometry.f32.", "distance.w1", "length.w1"),
    Compiler("normalize left out", fault("bypass", op="GLSL.Normalize"),
             "geometry.f64.", "normalize.w1", "normalize-fullrange.w1"),
    Compiler("sqrt for inversesqrt", replace("GLSL.InverseSqrt", "GLSL.Sqrt"),
             "geometry.f64.", "*-fullrange.w2", "length.w2"),

    Compiler("no barriers", fault("remove", op="ControlBarrier"),
             "workgroup.1d.", "barriers atomics", "basic"),
    Compiler("no barrier for the buffer",
             fault("remove", op="ControlBarrier", function="exchange_values", site=2)
             + ";" + fault("remove", op="MemoryBarrier"),
             "workgroup.1d.", "barriers", "atomics"),
    Compiler("a dropped atomic", fault("remove", op="AtomicIAdd"),
             "workgroup.1d.", "basic atomics", "barriers"),
    Compiler("a plain update for an atomic one",
             fault("plain-atomic", op="AtomicIAdd", function="count_items", site=2),
             "workgroup.1d.", "atomics", "basic"),
    Compiler("atomics that all return 0",
             fault("result", op="AtomicIAdd", clear=2**32 - 1),
             "workgroup.1d.", "atomics", "basic"),
    Compiler("wrong ids in a remainder",
             replace("IAdd", "ISub", lanes=3, constant="0:11"),
             "workgroup.1d.", "basic", "barriers"),

    Compiler("any for all", replace("GroupNonUniformAll", "GroupNonUniformAny"),
             "subgroup.", "all", "any all-equal"),
    Compiler("no lane elected", fault("remove", op="GroupNonUniformElect"),
             "subgroup.", "elect", "ids count"),
    Compiler("a ballot that loses a lane",
             fault("result", op="GroupNonUniformBallot", clear=2),
             "subgroup.", "ballot", "inverse-ballot"),
    Compiler("a wrong bit count", flip("GroupNonUniformBallotBitCount", 1),
             "subgroup.", "*bit-count", "ballot-bit-extract"),
    Compiler("highest for lowest bit",
             replace("GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB"),
             "subgroup.", "ballot-find-lsb", "ballot-find-msb"),
    Compiler("a wrong per-lane count", flip("GroupNonUniformBallotBitCount", 1),
             "per-lane.", "*bit-count", "ballot-bit-extract"),
    Compiler("highest for lowest bit of a per-lane mask",
             replace("GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB"),
             "per-lane.", "ballot-find-lsb", "ballot-find-msb"),
    Compiler("lowest for highest bit of a per-lane mask",
             replace("GroupNonUniformBallotFindMSB", "GroupNonUniformBallotFindLSB"),
             "per-lane.", "ballot-find-msb", "ballot-find-lsb"),
    Compiler("no bit of a per-lane mask",
             fault("remove", op="GroupNonUniformBallotBitExtract"),
             "per-lane.", "ballot-bit-extract", "inverse-ballot"),
    Compiler("no inverse of a per-lane mask",
             fault("remove", op="GroupNonUniformInverseBallot"),
             "per-lane.", "inverse-ballot", "ballot-bit-extract"),
    Compiler("a broadcast that does nothing",
             fault("bypass", op="GroupNonUniformBroadcast", operand=1),
             "subgroup.", "broadcast", "broadcast-first"),
    Compiler("unsigned for signed minimum",
             replace("GroupNonUniformSMin", "GroupNonUniformUMin"),
             "subgroup.", "*-min", "reduce-max"),
    Compiler("float products for sums",
             replace("GroupNonUniformFAdd", "GroupNonUniformFMul"),
             "subgroup.", "*-add", "reduce-mul"),
    Compiler("shuffle for shuffle-xor",
             replace("GroupNonUniformShuffleXor", "GroupNonUniformShuffle"),
             "subgroup.", "shuffle-xor", "shuffle"),
    Compiler("down for up",
             replace("GroupNonUniformShuffleUp", "GroupNonUniformShuffleDown"),
             "subgroup.", "shuffle-up", "shuffle-down"),
    Compiler("a subgroup count rounded down on a GPU",
             fault("bypass", op="IAdd", function="main", site=1),
             "subgroup.", "count", "ids elect"),
]
# fmt: on

# A software device takes fewer floating-point vectors.
SOFTWARE = sim.gpu(model="software")


def run_shader_tests(items, globs):
    return sim.run(items, "--allow-software", "--test", ",".join(globs))


class WrongCompilers(unittest.TestCase):
    def check(self, compiler):
        affected = compiler.globs(compiler.affected)
        gpu = SOFTWARE if compiler.prefix.startswith("geometry") else sim.gpu()
        run = run_shader_tests(
            [gpu, compiler.fault], affected + compiler.globs(compiler.unaffected)
        )
        self.assertTrue(run.faults())
        self.assertEqual(run.status, 1 if compiler.status == "fail" else 0, run.stdout)
        for name, test in run.tests.items():
            if any(fnmatchcase(name, glob) for glob in affected):
                self.assertEqual(test["status"], compiler.status, name)
                self.assertIn(name.split(".", 3)[-1], run.stdout)
                error = test["errors"][0]
                self.assertTrue(error["inputs"])
                self.assertNotEqual(error["expected"], error["actual"])
            else:
                self.assertEqual(test["status"], "pass", name)

    def test_each_is_reported_with_the_tests_that_it_affects(self):
        for compiler in WRONG_COMPILERS:
            with self.subTest(compiler.name):
                self.check(compiler)


class PermittedCompilers(unittest.TestCase):
    def assert_passes(self, item, *globs):
        run = run_shader_tests([SOFTWARE, item], [f"shader.{glob}" for glob in globs])
        self.assertTrue(run.faults())
        self.assertEqual(run.with_status("pass"), list(run.tests), run.stdout)

    def test_junk_for_undefined_results(self):
        operators = ("div", "rem", "sh*")
        self.assert_passes(
            fault("undefined"),
            *(f"int.*.{op}.w{width}" for op in operators for width in (1, 2)),
        )

    def test_the_junk_would_show_without_the_shaders_guards(self):
        for name, unguard in {
            "i32.rem.w1": fault("bypass", op="Select", operand=1),
            "u32.shl.w1": fault("bypass", op="BitwiseAnd"),
        }.items():
            with self.subTest(name):
                run = run_shader_tests(
                    [unguard, fault("undefined")], [f"shader.int.{name}"]
                )
                error = run.tests[f"shader.int.{name}"]["errors"][0]
                self.assertEqual(error["actual"], "0x5a5a5a5a")

    def test_either_remainder_instruction(self):
        self.assert_passes(replace("SMod", "SRem"), "int.i32.rem.w1", "int.i8.rem.w2")

    def test_a_last_bit_rounded_the_other_way(self):
        self.assert_passes(
            fault("result", op="GLSL.Length,GLSL.Distance,GLSL.Normalize", clear=1),
            *(f"geometry.*.{name}.w3" for name in ("length", "distance", "normalize")),
        )

    def test_a_coarse_inversesqrt_for_doubles(self):
        coarse = fault("result", op="GLSL.InverseSqrt", clear=2**30 - 1)
        self.assert_passes(coarse, "geometry.*-fullrange.w4")


if __name__ == "__main__":
    unittest.main()
