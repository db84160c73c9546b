"""The profiles pass, and find a bad cell, with real devices' memory and limits."""

import unittest

from support import sim
from support.sim import fault

MODELS = (
    "radv-navi31",
    "radv-polaris10",
    "radv-renoir",
    "anv-dg2",
    "anv-tgl",
    "turnip-a740",
)
SMALL = ("--size", "1M", "--shifts", "1", "--retention", "0.01s")
# Memory types and limits bear on all of these alike, so a few of each family will do.
ALIKE = "shader.int.*.w2,shader.int.*.w3,shader.int.*.w4,shader.int.*.w8,"
ALIKE += "shader.int.*.w16,shader.int.u*,shader.int.i8.*,shader.int.i16.*,"
ALIKE += "shader.int.i64.*,shader.geometry.*.w1,shader.geometry.*.w2,"
ALIKE += "shader.geometry.*.w4,shader.geometry.*-*,shader.subgroup.*-*"
PROFILES = {
    "quick": (),
    "classic": ("--lcg-repeats", "1"),
    "standard": ("--skip", ALIKE),
    "stress": ("--duration", "0.5s"),
    "soak": ("--duration", "0.5s", "--skip", "shader.*,exhaustive.*"),
}


class RealModels(unittest.TestCase):
    def test_every_profile_passes(self):
        for model in MODELS:
            for profile, options in PROFILES.items():
                with self.subTest(model=model, profile=profile):
                    run = sim.run(
                        [sim.gpu(model=model, heap="64M")],
                        "--profile",
                        profile,
                        *SMALL,
                        *options
                    )
                    self.assertEqual(run.status, 0, run.output)
                    self.assertEqual(run.device["diagnosis"], [])
                    self.assertEqual(run.events("close")[0]["leaked"], 0)
                    for name in run.with_status("skip"):
                        self.assertRegex(
                            run.tests[name]["reason"],
                            "lacks? (shader|cooperativeMatrix|rayQuery)",
                        )

    def test_a_bad_cell_is_found_and_vulkan_is_used_rightly(self):
        # Where all memory is alike, the first 13 MiB go to buffers for results.
        for model in MODELS:
            with self.subTest(model):
                card = sim.gpu(model=model, heap="128M")
                cell = fault("stuck", offset="31M", bit=7, value=1)
                run = sim.run(
                    [card, cell],
                    "--size",
                    "32M",
                    "--test",
                    "memory.address",
                    validate=True,
                )
                self.assertEqual(run.status, 1, run.output)
                self.assertEqual(run.device["diagnosis"][0]["kind"], "stuck-bit")


if __name__ == "__main__":
    unittest.main()
