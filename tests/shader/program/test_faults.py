"""A miscompiled program is caught and shrunk, and a passing fault is not lost."""

import re
import tempfile
import unittest
from pathlib import Path

from support import sim
from support.sim import fault


def run(items, *arguments):
    done = sim.run(items, "--seed", "1", "--test", "shader.program.00", *arguments)
    return done, done.report["devices"][0]["tests"][0]


def compiles(done):
    return len(done.events("call", call="vkCreateComputePipelines"))


TRACE = fault("trace", calls=1)


class Miscompilations(unittest.TestCase):
    def assert_shrunk_to(self, item, pattern, *arguments):
        done, test = run([item, TRACE], *arguments)
        self.assertEqual(test["status"], "fail")
        shown = test["errors"][0]["inputs"]
        self.assertIn(shown, done.stdout)
        text = shown.partition("the program, shrunk:")[2]
        self.assertRegex(text, pattern, shown)
        statements = re.sub(r"(uint|bool|uvec4) \w+(\[\d+\])? =[^;]*;", "", text)
        self.assertLessEqual(statements.count(";"), 5, shown)
        self.assertLess(compiles(done), 150)
        return text

    def test_a_comparison(self):
        self.assert_shrunk_to(fault("replace", op="IEqual", with_="ULessThan"), "==")

    def test_a_branch(self):
        self.assert_shrunk_to(
            fault("operand", op="BranchConditional", operand=0, xor=1, invocation=5),
            r"if \(|while \(|for \(|&&|\|\|",
        )

    def test_a_switch_and_its_reproducer(self):
        item = fault("operand", op="Switch", operand=0, xor=2)
        with tempfile.TemporaryDirectory() as folder:
            options = ["--reproducers", folder, "--stop-on-error"]
            text = self.assert_shrunk_to(item, "switch", *options)
            (source,) = Path(folder).glob("*/source.*")
            self.assertIn(text.strip(), " ".join(source.read_text().split()))

    def test_an_array_store(self):
        self.assert_shrunk_to(fault("register", access="store", xor=4), r"a\d+\[.*\] =")


class OtherFaults(unittest.TestCase):
    def test_a_fault_that_strikes_once_is_kept_and_not_shrunk(self):
        done, test = run([fault("result", op="BitwiseXor", xor=4, nth=3), TRACE])
        self.assertEqual(test["status"], "fail")
        self.assertRegex(test["errors"][0]["inputs"], r"a program of \d+ statements$")
        self.assertEqual(compiles(done), 2)

    def test_a_device_that_is_lost_while_shrinking_keeps_its_wrong_results(self):
        lost = fault("lost", call="vkCreateComputePipelines", nth=4)
        done, test = run([fault("replace", op="IEqual", with_="ULessThan"), lost])
        self.assertTrue(done.faults("lost"))
        self.assertGreater(test["wrong_cases"], 0)
        self.assertNotEqual(done.status, 0)

    def test_work_that_is_skipped_while_shrinking_is_reported(self):
        wrong = fault("replace", op="IEqual", with_="ULessThan")
        done, _ = run([wrong, fault("trace", commands=1)])
        late = len(done.events("command", on="dispatch")) - 10
        for when in {"nth": late}, {"from_": late}:
            done, _ = run([wrong, fault("drop", **when)])
            self.assertIn("did not confirm", done.device["reason"], when)

    def test_each_pass_compiles_once_and_leaves_nothing(self):
        items = [sim.gpu(model="minimum"), TRACE]
        done, test = run(items, "--passes", "3")
        self.assertEqual((test["status"], test["cases"]), ("pass", 3 * 2048))
        self.assertEqual(compiles(done), 3)
        self.assertEqual(done.events("close")[0]["leaked"], 0)


if __name__ == "__main__":
    unittest.main()
