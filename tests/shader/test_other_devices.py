"""All the shader tests on the other software devices, which takes minutes."""

import unittest

from support import product
from test_devices import DeviceTest, lavapipe_with_subgroups_of, on_software
from test_instruction_set import InstructionSetTest, run_families


class OtherDevices(DeviceTest, InstructionSetTest):
    def test_lavapipe_with_subgroups_of_4_and_16(self):
        for size in (4, 16):
            with self.subTest(size=size):
                env = lavapipe_with_subgroups_of(size)
                self.assert_sound_on_lavapipe(on_software(env=env))
                lanes = "shader.cross-lane.*,shader.atomic.*"
                self.assert_all_settled(run_families(lanes, env=env), at_least=300)

    def test_swiftshader(self):
        env = {"VK_ICD_FILENAMES": product.swiftshader_manifest()}
        run = on_software(env=env)
        self.assertIn("SwiftShader", run.device["name"])
        self.assert_sound(run, ["*.?8.*", "*.?16.*", "*.?64.*"])
        self.assert_all_settled(run_families(env=env), at_least=900)


if __name__ == "__main__":
    unittest.main()
