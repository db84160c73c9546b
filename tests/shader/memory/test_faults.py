"""Each test of atomics and storage catches a fault, and a fault fails only its own."""

import unittest

from support import sim
from support.sim import fault


def run(items, prefix, globs):
    names = ",".join(f"shader.{prefix}{glob}" for glob in globs.split())
    return sim.run(items, "--seed", "1", "--test", names)


def flip(op, bits=1, **filters):
    return fault("result", op=op, xor=bits, **filters)


def replace(op, with_):
    return fault("replace", op=op, with_=with_)


class FaultTest(unittest.TestCase):
    PREFIX = ""

    def assert_fails_only(self, item, affected, unaffected=""):
        """Gives the run, and the first error of the first affected test."""
        done = run([item], self.PREFIX, f"{affected} {unaffected}")
        self.assertTrue(done.faults())
        failing, passing = (
            [f"shader.{self.PREFIX}{name}" for name in names.split()]
            for names in (affected, unaffected)
        )
        self.assertCountEqual(done.with_status("fail"), failing)
        self.assertCountEqual(done.with_status("pass"), passing)
        return done, done.tests[failing[0]]["errors"][0]

    def assert_all_fail(self, items, least):
        done = run(items, self.PREFIX, "*")
        failing = done.with_status("fail")
        self.assertGreaterEqual(len(failing), least)
        self.assertCountEqual(done.tests, failing + done.with_status("skip"))

    def assert_blames_the_driver(self, done):
        findings = done.report["devices"][0]["diagnosis"]
        self.assertEqual({finding["kind"] for finding in findings}, {"driver"})


class Atomics(FaultTest):
    PREFIX = "atomic."

    def test_a_lost_fill_is_no_wrong_result(self):
        for nth in 13, 14:  # those of the last pattern, whose cell must start as 0
            done = run(
                [fault("drop", on="fill", nth=nth)], self.PREFIX, "u32.add.buffer"
            )
            self.assertEqual(done.with_status("error"), list(done.tests), nth)

    def test_every_test_catches_a_lost_operation(self):
        self.assert_all_fail([fault("remove", op="Atomic*")], 116)

    def test_an_operation_that_is_not_atomic(self):
        operations = "add sub min max and or xor".split()
        done, error = self.assert_fails_only(
            fault(
                "plain-atomic", op="AtomicIAdd,AtomicISub,AtomicU*,AtomicAnd,*cOr,*cXor"
            ),
            " ".join(
                f"u32.{op}.{at}" for op in operations for at in ("shared", "buffer")
            ),
            "u32.exchange.shared",
        )
        self.assertRegex(error["inputs"], "^divergent address: ")
        self.assert_blames_the_driver(done)

    def test_a_wrong_returned_value_beside_a_right_total(self):
        done, error = self.assert_fails_only(
            flip("AtomicIAdd", group=0, invocation=100),
            "u64.add.shared",
            "u64.sub.shared",
        )
        self.assertRegex(error["actual"], "^returned ")
        errors = done.tests["shader.atomic.u64.add.shared"]["errors"]
        self.assertIn("no order explains them", [error["actual"] for error in errors])

    def test_a_minimum_of_the_wrong_sign(self):
        self.assert_fails_only(
            replace("AtomicSMin", "AtomicUMin"), "i32.min.buffer", "i32.max.buffer"
        )

    def test_a_comparator_and_a_value_that_change_places(self):
        self.assert_fails_only(
            fault("swap", op="AtomicCompareExchange", first=4, second=5),
            "u32.compare-exchange.shared",
            "u32.exchange.shared",
        )

    def test_a_maximum_of_floats_for_their_minimum(self):
        self.assert_fails_only(
            replace("AtomicFMinEXT", "AtomicFMaxEXT"),
            "f32.min.shared",
            "f32.max.shared",
        )


class Storage(FaultTest):
    PREFIX = "storage."

    def test_every_test_catches_a_wrong_word(self):
        faults = [
            fault("buffer", access="load", function="load_input", xor=5),
            flip("Select", function="put_word"),
            flip("ArrayLength"),
        ]
        self.assert_all_fail(faults, 195)

    def test_a_narrow_load_of_the_wrong_sign(self):
        _, error = self.assert_fails_only(
            replace("SConvert", "UConvert"),
            "push-load.i8 uniform-gather.i16",
            "push-load.u8",
        )
        self.assertEqual(error["expected"][-2:], error["actual"][-2:])

    def test_a_lost_copy(self):
        self.assert_fails_only(
            fault("remove", op="CopyMemory,CopyLogical"),
            "buffer-copy.scalar-nested logical-load.std140-row-major",
            "buffer-store.u16",
        )

    def test_a_lost_barrier(self):
        done, _ = self.assert_fails_only(
            fault("remove", op="ControlBarrier,MemoryBarrier"),
            "barrier.shared barrier.buffer barrier.group barrier.acquire-release "
            "shared.u32 pointer.shared-select",
        )
        self.assert_blames_the_driver(done)

    def test_shared_memory_that_is_not_zeroed(self):
        done, error = self.assert_fails_only(
            fault("uninitialized"),
            "initial.shared-array initial.shared-structs",
            "initial.private-zeros",
        )
        self.assertIn("at the start", error["inputs"])
        self.assert_blames_the_driver(done)

    def test_wrong_comparisons_of_pointers(self):
        for item in flip("PtrEqual"), flip("PtrNotEqual"), flip("PtrDiff"):
            self.assert_fails_only(item, "pointer.shared-compare")

    def test_a_pointer_that_stays_where_it_was(self):
        self.assert_fails_only(
            fault("bypass", op="PtrAccessChain"),
            "pointer.shared-offset",
            "pointer.shared-select",
        )

    def test_the_least_device_skips_what_it_lacks(self):
        globs = "*.u8 *.f64 address.* pointer.* initial.* uniform-*.std140-nested"
        done = run([sim.gpu(model="minimum")], self.PREFIX, globs)
        self.assertEqual(done.status, 0, done.stdout)
        self.assertEqual(len(done.with_status("pass")), 9)


if __name__ == "__main__":
    unittest.main()
