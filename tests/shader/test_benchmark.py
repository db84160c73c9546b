"""bench/instructions.py: its targets hold, and a sample of its faults is caught."""

import sys
import unittest
from unittest import mock

from support import product

sys.path.insert(0, str(product.SOURCE_DIR / "bench"))

import instructions  # noqa: E402
from instruction_set import catalog, corruption  # noqa: E402

# Of each family, and each kind of fault.
SAMPLE = """GLSL.Tanh GLSL.MatrixInverse GLSL.PackHalf2x16 GLSL.FindSMsb FUnordLessThan
ConvertFToS UMulExtended VectorInsertDynamic AtomicSMax AtomicStore ArrayLength
ImageGather ImageTexelPointer GroupNonUniformQuadSwap Switch""".split()


class Benchmark(unittest.TestCase):
    def test_the_targets_hold_and_each_exception_has_a_reason(self):
        glsl, core = instructions.instruction_sets()
        self.assertEqual(len(glsl.usable), 77)
        self.assertTrue(instructions.count(glsl) and instructions.count(core))
        with mock.patch.dict(catalog.LEFT_OUT, clear=True):
            self.assertFalse(instructions.count(core))

    def test_a_corrupted_instruction_fails_a_test(self):
        for name in SAMPLE:
            with self.subTest(name):
                self.assertEqual(corruption.corrupt(name)[0], "fail")

    def test_a_change_that_vulkan_allows_counts_as_missed(self):
        allowed = ["result op=GLSL.Atan type=f32 xor=1"]
        with mock.patch.object(corruption, "faults_of", return_value=allowed):
            with mock.patch.dict(catalog.holders(), {"GLSL.Atan": holders_of_atan()}):
                self.assertEqual(corruption.corrupt("GLSL.Atan")[0], "missed")


def holders_of_atan():
    return [name for name in catalog.holders()["GLSL.Atan"] if "f32" in name][:1]


if __name__ == "__main__":
    unittest.main()
