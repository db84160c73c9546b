"""unit.ray passes on a sound GPU and catches faults.

GPUVET_LAVAPIPE must name the manifest of a lavapipe that has ray queries.
"""

import unittest

from graphics_case import CORES, ONCE, GraphicsCase
from support.sim import fault

GET = "RayQueryGetIntersection"


class Ray(GraphicsCase):
    name = "unit.ray"

    def test_a_sound_gpu_passes_on_every_core(self):
        result = self.passed(self.run_on(validate=True))
        self.assertEqual(result["cores_seen"], CORES)

    def test_it_needs_no_graphics_queue(self):
        self.passed(self.run_on(graphics=0, validate=True))

    def test_a_device_without_ray_queries_is_skipped(self):
        self.assert_skipped(self.run_on(model="minimum"), "rayQuery")

    def test_one_wrong_last_bit_names_its_core(self):
        for what in ("T", "Barycentrics", "PrimitiveIndex", "InstanceId"):
            with self.subTest(what):
                self.assert_caught_on_core_3(
                    fault("result", op=f"{GET}{what}KHR", **ONCE)
                )

    def test_results_that_are_wrong_on_all_cores(self):
        for what, change in (
            ("T", {"xor": 1 << 18}),
            ("Barycentrics", {"xor": 1 << 21}),
            ("PrimitiveIndex", {"xor": 1}),
            ("InstanceId", {"xor": 1}),
            ("Type", {"clear": 1}),
        ):
            with self.subTest(what):
                item = fault("result", op=f"{GET}{what}KHR", **change)
                self.assert_caught_by_host(item, "^triangle ")


if __name__ == "__main__":
    unittest.main()
