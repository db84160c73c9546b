"""shader.cross-lane.* passes on a sound driver, and catches wrong ones.

Debian 12's lavapipe has no clustered operations or rotations: see GPUVET_LAVAPIPE.
"""

import unittest
from fnmatch import fnmatchcase

from support import sim
from support.sim import fault

PREFIX = "shader.cross-lane."
# The simulated GPU has these from lavapipe.
LAVAPIPES_DEFECTS = "f16.*.nan *.all-equal.nan"


def matches(name, globs):
    return any(fnmatchcase(name, PREFIX + glob) for glob in globs.split())


def run(globs, *items, width=256, **options):
    return sim.run(
        items,
        *("--test", ",".join(PREFIX + glob for glob in globs.split()), "--seed", "1"),
        env={"LP_NATIVE_VECTOR_WIDTH": str(width), "MESA_SHADER_CACHE_DISABLE": "true"},
        **options,
    )


def replace(op, with_, **filters):
    prefix = "GroupNonUniform"
    return fault("replace", op=prefix + op, with_=prefix + with_, **filters)


def change(op, **settings):
    return fault("result", op="GroupNonUniform" + op, **settings)


class Case(unittest.TestCase):
    def assert_only(self, done, globs, status="fail"):
        """Of the tests that ran, those that match have the status, and others pass."""
        for name, test in done.tests.items():
            if test["status"] != "skip":
                wanted = status if matches(name, globs) else "pass"
                self.assertEqual(test["status"], wanted, (name, test.get("errors")))
                self.assertGreater(test["cases"], 1000, name)

    def check(self, faults, affected, unaffected, status="fail"):
        done = run(f"{affected} {unaffected}", *faults)
        self.assertTrue(done.with_status(status), done.stdout)
        self.assert_only(done, affected, status)
        return done


class SoundDrivers(Case):
    def test_every_test_passes(self):
        done = run("*", validate=True)
        self.assertEqual(len(done.tests), 567)
        self.assertGreater(len(done.with_status("pass")), 380)
        failed = [x for x in done.with_status("fail") if matches(x, LAVAPIPES_DEFECTS)]
        self.assert_only(done, " ".join(x.removeprefix(PREFIX) for x in failed))

    def test_other_subgroup_sizes(self):
        for width in (128, 512):
            with self.subTest(width):
                done = run("u32.* untyped.ids untyped.ballot", width=width)
                self.assertEqual(done.status, 0, done.stdout)

    def test_the_minimum_device_skips_what_it_lacks(self):
        done = run("*", sim.gpu(model="minimum"), validate=True)
        basic = [f"{PREFIX}untyped.{name}" for name in ("ids", "count", "elect")]
        self.assertEqual(done.with_status("pass"), basic)
        self.assertEqual(len(done.with_status("skip")), len(done.tests) - len(basic))
        for name, feature in {
            "i8.shuffle": "shaderInt8",
            "u32.reduce-add": "ARITHMETIC",
            "bool.clustered-or": "CLUSTERED",
            "f32.rotate": "shaderSubgroupRotate",
            "f32.reduce-min.specials": "float_controls",
        }.items():
            self.assertIn(feature, done.tests[PREFIX + name]["reason"])

    def test_a_last_bit_may_be_rounded_either_way(self):
        """Only where a sum is inexact, as it is if that bit is set."""
        done = run("f64.reduce-add", change("FAdd", site=1, match="1:1", clear=1))
        self.assertTrue(done.faults())
        self.assertEqual(done.status, 0, done.stdout)


class WrongDrivers(Case):
    def test_every_operation_is_checked(self):
        faults = [
            change("*", type="int,bool", xor=1, group=3),
            change("*", type="f32", xor=1 << 31, group=3),
        ]
        affected = "bool.* u16.* f32.* untyped.a* untyped.*ballot* untyped.elect"
        self.check(faults, affected, "untyped.ids untyped.count untyped.mask-*")

    def test_wrong_instructions(self):
        faults = [
            replace("SMin", "UMin"),
            replace("UMax", "SMax"),
            replace("ShuffleUp", "ShuffleDown"),
            replace("LogicalXor", "LogicalOr"),
            change("IAdd", type="u64", clear=1 << 32),
        ]
        self.check(
            faults,
            "i8.*-min u64.*-max u64.*-add i8.shuffle-up bool.*ive-xor*",
            "i8.*-max u64.*-min i8.shuffle-down bool.*-or",
        )

    def test_a_sum_that_leaves_out_the_other_lanes(self):
        own_value = fault("bypass", op="GroupNonUniformFAdd", operand=2)
        done = self.check([own_value], "f16.*-add", "f16.*-mul")
        error = done.tests[PREFIX + "f16.reduce-add"]["errors"][0]
        self.assertRegex(error["inputs"], r"subgroup size 8, lane \d+;.* \d+=0x")

    def test_each_operand_is_checked_and_named(self):
        for site, text in enumerate(("component 1", "a uniform scalar", "a scalar"), 1):
            with self.subTest(text):
                part = 1 if site == 1 else None
                wrong = change("BroadcastFirst", site=site, component=part, xor=4)
                done = self.check([wrong], "i32.broadcast-first", "i32.broadcast")
                test = done.tests[PREFIX + "i32.broadcast-first"]
                self.assertIn(text, test["errors"][0]["inputs"])

    def test_an_identity_that_is_only_large(self):
        finite = change("FMin", match="0xffffffff:0x7f800000", xor=0xFFFFFF)
        self.check([finite], "f32.*-min.specials", "f32.*-min f32.*-max.specials")

    def test_a_nan_that_counts_as_an_infinity(self):
        nan = {"type": "f32", "match": "0x7fc00000:0x7fc00000"}
        wrong = fault("result", op="Bitcast", **nan, clear=0x400000)
        affected = "f32.*-m??.nan f32.broadcast-first.specials f32.quad*.specials"
        self.check([wrong], affected, "f32.*-m??.specials f32.all-equal.specials")

    def test_doubles_with_the_precision_of_floats_are_a_warning(self):
        coarse = change("FMul", type="f64", clear=2**29 - 1)
        self.check([coarse], "f64.*-mul", "f64.*-add", status="warn")

    def test_denormal_controls(self):
        """lavapipe keeps denormals whatever a shader asks."""
        gpu = sim.gpu(denormal_controls=1)
        self.check([gpu], "*.flushed", "*.denormals")
        flush = change("*", type="f32", match="0x7f800000:0", clear=2**23 - 1)
        kept = "f32.*-m??.denormals f32.broadcast-first* f32.quad*"
        self.check([gpu, flush], kept, "f32.*.flushed f32.reduce-min")

    def test_a_required_size_that_is_ignored(self):
        gpu = sim.gpu(min_subgroup=8, max_subgroup=16)
        done = self.check([gpu], "u32.shuffle untyped.ids untyped.ballot", "")
        for test in done.tests.values():
            self.assertEqual(test["wrong_cases"] * 2 // test["cases"], 1)
            self.assertIn("required subgroup size 16", test["errors"][0]["inputs"])
            self.assertIn("of 8 in subgroup", test["errors"][0]["actual"])

    def test_wrong_built_in_values(self):
        stored_word = {"op": "Load", "function": "store_output", "site": 4}
        wrong = fault("result", **stored_word, xor=1, invocation=5)
        self.check([wrong], "untyped.count untyped.ids untyped.mask-* u32.shuffle", "")


if __name__ == "__main__":
    unittest.main()
