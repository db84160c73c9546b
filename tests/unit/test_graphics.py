"""unit.texture and unit.raster pass on sound GPUs and catch faults."""

import unittest

from graphics_case import ARGUMENTS, CORES, ONCE, GraphicsCase
from support import product, sim
from support.sim import fault

FRAGMENTS = "unit_raster_fragment"
PIXEL = "24:4"  # the middle of tile 1
DEPTH_STENCIL = 4
RESOLVED = 5


class Texture(GraphicsCase):
    name = "unit.texture"

    def test_a_sound_gpu_passes_on_every_core(self):
        result = self.passed(self.run_on(validate=True))
        self.assertEqual(result["cores_seen"], CORES)

    def test_the_least_that_vulkan_allows_is_enough(self):
        self.passed(self.run_on(model="minimum", validate=True))

    def test_one_wrong_last_bit_names_its_core(self):
        for op in ("ImageFetch", "ImageSampleExplicitLod", "ImageRead"):
            with self.subTest(op):
                self.assert_caught_on_core_3(
                    fault("result", op=op, component=2, **ONCE)
                )

    def test_one_wrong_last_bit_in_a_store_names_its_core(self):
        self.assert_caught_on_core_3(fault("image", component=1, **ONCE))

    def test_one_wrong_texel_in_one_upload(self):
        for name, text, bits in (
            ("rgba8", "RGBA8", 1),
            ("rgba16f", "RGBA16F", 1),
            ("srgb", "sRGB", 0x80),
            ("bc1", "BC1", 0x80008000),
            ("bc7", "BC7", 1 << 13 | 1 << 20),
        ):
            with self.subTest(name):
                item = fault(
                    "texel", format=name, xor=bits, level=2, pixel="5:6", nth=1
                )
                result = self.assert_caught_by_host(item, " from ")
                self.assertIn(f"{text} texture", result["errors"][0]["inputs"])

    def test_a_filter_that_is_wrong_on_all_cores(self):
        item = fault("result", op="ImageSampleExplicitLod", xor=1 << 20, component=1)
        result = self.assert_caught_by_host(item, "^green from ")
        self.assertIn("filtered at", result["errors"][0]["inputs"])

    def test_a_store_that_is_wrong_on_all_cores(self):
        self.assert_caught_by_host(fault("image", set=1, component=3), "^0x[0-9a-f]+$")

    def test_a_lost_upload(self):
        self.assert_caught_by_host(fault("drop", on="upload", nth=2), " from ")


class Raster(GraphicsCase):
    name = "unit.raster"

    def test_a_sound_gpu_passes_and_no_core_is_credited(self):
        result = self.passed(self.run_on(validate=True))
        self.assertFalse(result.get("cores_seen"))

    def test_a_device_that_cannot_draw_is_skipped(self):
        self.assert_skipped(self.run_on(graphics=0), "a graphics queue")

    def test_it_makes_do_with_little_memory(self):
        done = self.run_on(fault("refuse", total="6M"), validate=True)
        self.passed(done)
        self.assertTrue(done.events("allocate", refused=True))

    def assert_one_pixel_is_wrong(self, item):
        result = self.failed(item)
        self.assertEqual((result["wrong_cases"], result["wrong_groups"]), (1, 1))
        (error,) = result["errors"]
        self.assertIn("group 1, lane 72,", error["inputs"])
        self.assertIsNone(error.get("core"))

    def test_one_wrong_last_bit_in_any_image_and_either_render(self):
        places = [(image, 1) for image in range(RESOLVED + 1)]
        for image, bit in [*places, (DEPTH_STENCIL, 1 << 32)]:
            for render in (1, 2):
                with self.subTest(image=image, bit=bit, render=render):
                    self.assert_one_pixel_is_wrong(
                        fault(
                            "texel",
                            on="draw",
                            nth=render,
                            attachment=image,
                            pixel=PIXEL,
                            sample=0 if image == RESOLVED else 2,
                            xor=bit,
                        )
                    )

    def test_one_wrong_last_bit_of_an_interpolated_value(self):
        self.assert_one_pixel_is_wrong(
            fault("result", op="Bitcast", shader=FRAGMENTS, pixel=PIXEL, xor=1, nth=1)
        )

    def test_a_pixel_that_is_wrong_in_every_render(self):
        for image, bit in ((0, 1), (3, 1 << 23), (DEPTH_STENCIL, 1 << 22), (5, 4)):
            with self.subTest(image):
                result = self.failed(
                    fault("texel", on="draw", attachment=image, pixel=PIXEL, xor=bit)
                )
                for error in result["errors"]:
                    self.assertIn("group 1, lane 72,", error["inputs"])

    def test_each_fixed_function(self):
        for part, expected in (
            ("depth", "^(stencil|opaque|added|blended)"),
            ("stencil", "^stencil"),
            ("blend", "^(added|blended)"),
            ("coverage", "^(stencil|opaque)"),
            ("resolve", "^the resolved color"),
        ):
            with self.subTest(part):
                self.assert_caught_by_host(fault("raster", break_=part), expected)

    def test_an_interpolator_that_is_wrong_everywhere(self):
        item = fault("result", op="Bitcast", shader=FRAGMENTS, xor=1 << 21)
        self.assert_caught_by_host(item, "^interpolated value from ")

    def test_one_render_cannot_pass_for_the_next(self):
        self.assert_caught_by_host(fault("drop", on="draw", nth=2), "^stencil")

    def test_a_render_that_was_not_read(self):
        item = fault("drop", on="dispatch", shader="unit_raster", nth=1)
        self.assert_caught_by_host(item, "^stencil")


class Stress(unittest.TestCase):
    def test_both_are_blended_in(self):
        done = sim.run([], "--test", "stress.compute", *ARGUMENTS, validate=True)
        self.assertEqual(done.status, 0, done.output)
        for name in (Texture.name, Raster.name):
            self.assertIn(name, done.tests["stress.compute"]["blend"])


class Blame(unittest.TestCase):
    TESTS = "memory.address,unit.texture,unit.raster,stress.compute,link.transfer"
    BAD_LINK = fault("transfer", on="upload", min="64K", stride=512, bit=30)

    def kinds(self, *faults):
        done = sim.run(
            [sim.gpu(cores=CORES), *faults], "--test", self.TESTS, *ARGUMENTS
        )
        failed = {"unit.raster", "stress.compute", "link.transfer"}
        self.assertLessEqual(failed, set(done.with_status("fail")), done.output)
        return [finding["kind"] for finding in done.device["diagnosis"]]

    def test_scenes_that_a_bad_link_spoilt_are_not_put_on_the_chip(self):
        self.assertEqual(self.kinds(self.BAD_LINK), ["link"])

    def test_a_bad_link_hides_no_bad_core(self):
        bad_core = fault("result", op="ImageSampleExplicitLod", xor=1, core=3)
        self.assertEqual(self.kinds(self.BAD_LINK, bad_core)[0], "compute-unit")


class Timing(unittest.TestCase):
    def test_work_is_still_timed_after_a_draw(self):
        """Rounds that seem to take no time grow until the device seems to hang."""
        tests = ("--test", "unit.raster,chip.shared-memory", "--size", "1M")
        done = product.run("--allow-software", *tests)
        self.assertEqual(done.status, 0, done.output)


if __name__ == "__main__":
    unittest.main()
