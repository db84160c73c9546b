"""The grammar is Khronos's, listings assemble, and reduced modules are valid."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import product

TOOL = product.BUILD_DIR / "tests/shader/reproducer/spirv_tool"
SHADERS = product.BUILD_DIR / "spirv"
GRAMMARS = Path("/usr/include/spirv/unified1")
LETTERS = {
    "IdResultType": "t",
    "IdResult": "r",
    "IdRef": "i",
    "IdScope": "i",
    "IdMemorySemantics": "i",
    "PairIdRefIdRef": "i",
    "PairLiteralIntegerIdRef": "ci",
    "LiteralInteger": "n",
    "LiteralString": "s",
    "LiteralContextDependentNumber": "c",
    "LiteralExtInstInteger": "x",
    "LiteralSpecConstantOpInteger": "o",
    "AccessQualifier": "",  # only kernels have one
}
# Debian 12's grammar and tools are older than these.
NEWER = re.compile(r"CooperativeMatrix\w*(KHR|Operands)|BFloat16|Float8|FPEncoding")


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True)
    assert done.returncode == 0, (command, done.stderr)
    return done.stdout.decode()


class Grammar(unittest.TestCase):
    def test_each_row_is_as_published(self):
        rows = [line.split(",") for line in run(TOOL).splitlines()]
        kinds = {name: letter for kind, name, _, letter in rows if kind == "Kind"}
        letters = {**LETTERS, **kinds}

        def spell(operands):
            return "".join(
                "*" * (operand.get("quantifier") == "*")
                + letters.get(operand["kind"], "?")
                for operand in operands
            )

        core = json.loads((GRAMMARS / "spirv.core.grammar.json").read_text())
        glsl = json.loads((GRAMMARS / "extinst.glsl.std.450.grammar.json").read_text())
        published = {
            ("GLSL", i["opname"], i["opcode"], "") for i in glsl["instructions"]
        } | {
            ("Op", i["opname"][2:], i["opcode"], spell(i.get("operands", [])))
            for i in core["instructions"]
        }
        published.add(("Op", "TypeFloat", 22, "rnN"))  # with the newer encoding
        for kind in core["operand_kinds"]:
            name = kind["kind"]
            published.add(
                ("Kind", name, kind["category"] == "BitEnum", kinds.get(name))
            )
            published |= {
                (
                    name,
                    row["enumerant"],
                    int(str(row["value"]), 0),
                    spell(row.get("parameters", [])),
                )
                for row in kind.get("enumerants", [])
            }
        ours = {(a, b, int(c), d) for a, b, c, d in rows if not NEWER.search(a + b)}
        self.assertGreater(len(ours), 550)
        self.assertEqual(ours - published, set())


class Modules(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def listing(self, module):
        return run(TOOL, "list", module, self.folder / "compact.spv")

    def reduce(self, name, *numbers):
        reduced = self.folder / "reduced.spv"
        run(TOOL, "reduce", SHADERS / f"{name}.spv", reduced, *numbers)
        run("spirv-val", "--target-env", "vulkan1.2", reduced)
        return self.listing(reduced)

    def test_the_shaders_of_cases_come_back_from_their_listings(self):
        """All must be in the grammar. Those with a word that is new get the trip."""
        seen = set()
        trips = 0
        for module in sorted(SHADERS.glob("*.spv")):
            words = module.read_bytes()
            if b"Receipts\0" not in words or b"arguments\0" not in words:
                continue
            with self.subTest(module.name):
                text = self.listing(module)
                bare = re.sub(r'%\w+|"[^"]*"|\b\d+\b', "", text)
                if set(bare.split()) <= seen or NEWER.search(bare):
                    continue
                seen |= set(bare.split())
                trips += 1
                source, again = self.folder / "a.spvasm", self.folder / "a.spv"
                source.write_text(text)
                run("spirv-as", "--target-env", f"spv1.{words[5]}", source, "-o", again)
                compact = (self.folder / "compact.spv").read_bytes()
                self.assertEqual(len(compact), len(words))
                self.assertEqual(again.read_bytes()[12:], compact[12:])
                if trips % 8 == 0:
                    self.reduce(module.stem, 1, 64)
        self.assertGreater(trips, 40)

    def test_every_kind_of_number_comes_back(self):
        numbers = {
            "Float 16": "-0 0x1p-24 0x1.ffcp+15 -0x1p+16 0x1.804p+16",
            "Float 32": "0.1 0x1.8p-140 0x1p+128 -0x1.000002p+128 999999 1e6",
            "Float 64": "0x1p-1074 -0x1.fffffffffffffp+1023 0x1.8p+1024",
            "Int 8 1": "-128 127",
            "Int 32 1": "-2147483648",
            "Int 32 0": "4294967295",
            "Int 64 1": "-9223372036854775808 -1 4294967296",
            "Int 64 0": "18446744073709551615",
        }
        lines = ['OpName %t0 "a \\"b\\" \\\\ \u00e9"', 'OpName %t1 "1"']
        for i, (kind, values) in enumerate(numbers.items()):
            lines.append(f"%t{i} = OpType{kind}")
            lines += [
                f"%c{i}_{n} = OpConstant %t{i} {value}"
                for n, value in enumerate(values.split())
            ]
        lines += ["OpSwitch %c6_0 %x -5 %y 4294967297 %z", "OpFunctionEnd"]
        source, first, second = (self.folder / n for n in ("s", "1.spv", "2.spv"))
        source.write_text("\n".join(lines))
        run("spirv-as", source, "-o", first)
        source.write_text(self.listing(first))
        run("spirv-as", source, "-o", second)
        self.assertEqual(first.read_bytes(), second.read_bytes())

    def test_an_operation_that_is_passed_to_a_function_keeps_its_case(self):
        text = self.reduce("int_u32_2", 3, 64, 1)
        self.assertIn("OpUDiv", text)
        self.assertNotRegex(text, "OpUMod|OpBitwiseXor|%either|OpSpec")

    def test_constants_choose_branches_and_size_arrays(self):
        text = self.reduce("int_u64_2", 0, 64, 2, 4)
        self.assertIn("OpUMod", text)
        self.assertNotRegex(text, "OpUDiv|%operate")
        text = self.reduce("workgroup", 1, 5, 3, 2)
        self.assertRegex(text, "(?s)LocalSize 5 3 2.*%array30_u32 = OpTypeArray")
        self.assertNotRegex(text, "OpAtomicIAdd|%counter")

    def test_phis_and_loops_survive_the_loss_of_blocks(self):
        source = Path(__file__).with_name("branches.spvasm")
        module = self.folder / "branches.spv"
        run("spirv-as", "--target-env", "vulkan1.1", source, "-o", module)
        run("spirv-val", "--target-env", "vulkan1.1", module)
        name = str(module.with_suffix(""))
        first, second = self.reduce(name, 0), self.reduce(name, 1)
        self.assertRegex(first, r"OpPhi %u32 %u32_7 %\w+\n")
        self.assertRegex(second, r"OpPhi %u32 %u32_9 %\w+\n")
        self.assertNotIn("OpIAdd", first)
        self.assertIn("OpIAdd", second)


if __name__ == "__main__":
    unittest.main()
