"""The simulator's faults change what the manual says, and nothing else."""

import functools
import os
import unittest

from support import product, sim
from support.sim import fault

PROBE = sim.LAYER_DIR / "probe" / "sim_probe"
SIDE, SLOTS = 8, 16
LACKS_FEATURE = 3

# One invocation: the probe's shaders give it the pixel (5, 6).
ONE = {"group": 6, "invocation": 5}

# GCC 12's LeakSanitizer guesses where a driver's thread-local storage lies from its
# alignment, and crashes on a wrong guess.
ENV = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":intercept_tls_get_addr=0"}


def probe(scenario, *items, **options):
    return sim.run(items, scenario, program=PROBE, report=False, env=ENV, **options)


@functools.lru_cache(maxsize=None)
def words(scenario, *items):
    """The words that the scenario stored, by (x, y, slot)."""
    run = probe(scenario, *items)
    if run.status == LACKS_FEATURE:
        raise unittest.SkipTest(f"this lavapipe cannot run the scenario {scenario}")
    assert run.status == 0, run.stderr
    assert [event["leaked"] for event in run.events("close")] == [0]
    return {
        (i // SLOTS % SIDE, i // SLOTS // SIDE, i % SLOTS): int(line)
        for i, line in enumerate(run.stdout.split())
    }


def changes(scenario, *items):
    """The bits that differ from a healthy run's, by (x, y, slot)."""
    good, bad = words(scenario), words(scenario, *items)
    return {at: good[at] ^ bad[at] for at in good if good[at] != bad[at]}


class Case(unittest.TestCase):
    def assert_one_pixel_changes(self, scenario, cases):
        """Each case is a fault, and the bits that it flips at (5, 6), by slot."""
        for item, slots in cases:
            with self.subTest(item):
                expected = {(5, 6, slot): bits for slot, bits in slots.items()}
                self.assertEqual(changes(scenario, item), expected)


class WrongValues(Case):
    def test_a_result_of_any_type_can_be_wrong_once(self):
        cases = [
            ({"op": "IMul", "turn": 2}, 1),
            ({"op": "UMulExtended", "component": 0}, 3),
            ({"op": "UMulExtended", "component": 1}, 4),
            ({"op": "UMulExtended", "component": 1, "member": 1}, 5),
            ({"op": "ISub", "type": "u8"}, 6),
            ({"op": "FConvert", "type": "f16"}, 7),
            ({"op": "FDiv", "type": "f64", "xor": 1 << 32}, 8),
            ({"op": "UDot"}, 9),
            ({"op": "GroupNonUniformShuffle*"}, 10),
            ({"op": "GroupNonUniformBallot", "component": 0}, 11),
            ({"op": "Atomic*"}, 12),
        ]
        self.assert_one_pixel_changes(
            "values",
            [(fault("result", **{"xor": 1, **ONE, **s}), {n: 1}) for s, n in cases],
        )

    def test_an_operand_can_be_wrong_unless_it_is_a_constant(self):
        wrong = fault("operand", op="UDot", operand=0, xor=1 << 8, **ONE)
        constant = fault("operand", op="UDot", operand=1, xor=1 << 8, **ONE)
        self.assert_one_pixel_changes("values", [(wrong, {9: 20 ^ 23}), (constant, {})])

    def test_an_access_to_any_storage_can_be_wrong_once(self):
        cases = [
            ("buffer", {"turn": 3}, {2: 1}),
            ("buffer", {"index": 9}, {9: 1}),
            ("shared", {"access": "load"}, {13: 1}),
            ("register", {}, {14: 1, 15: 1}),
            ("register", {"variable": "held", "index": 1}, {15: 1}),
            ("register", {"variable": "cells"}, {}),
        ]
        self.assert_one_pixel_changes(
            "values", [(fault(k, xor=1, **ONE, **s), slots) for k, s, slots in cases]
        )

    def test_a_core_runs_the_groups_whose_coordinates_add_up_to_it(self):
        wrong = changes("values", fault("result", op="UDot", xor=1, core=2))
        self.assertEqual(wrong, {(x, y, 9): 1 for x in range(SIDE) for y in (3, 5, 6)})

    def test_each_member_of_a_struct_result_can_be_wrong(self):
        ops = ("UMulExtended", "SMulExtended", "IAddCarry", "ISubBorrow")
        cases = [
            (fault("result", op=op, member=member, xor=4, **ONE), {2 * i + member: 4})
            for i, op in enumerate((*ops, "GLSL.FrexpStruct"))
            for member in (0, 1)
        ]
        self.assert_one_pixel_changes("structs", cases)

    def test_with_rotation_a_rerun_lands_on_the_next_core(self):
        item = fault("result", op="BitReverse", xor=1, core=2)
        for rotate, groups in ((0, (3, 5, 6)), (1, (1, 2, 4))):
            with self.subTest(rotate=rotate):
                # The other slots hold the ids that the shader saw.
                wrong = changes("placement", sim.gpu(rotate=rotate), item)
                self.assertEqual(
                    wrong, {(x, y, 0): 1 for x in range(SIDE) for y in groups}
                )

    def test_rotation_moves_no_group(self):
        item = fault("result", op="BitReverse", xor=1, **ONE)
        self.assertEqual(changes("placement", sim.gpu(rotate=1), item), {(5, 6, 0): 1})


class UnitsOfOneCore(unittest.TestCase):
    def test_a_matrix_or_texture_unit_can_be_bad_on_one_core(self):
        cases = {
            "unit.matrix*": {"op": "FunctionCall", "function": "multiply_add"},
            "unit.texture*": {"op": "ImageSample*,ImageFetch"},
        }
        for tests, where in cases.items():
            with self.subTest(tests):
                run = sim.run(
                    [
                        sim.gpu(cores=4, rotate=1, matrix="nv", shapes="4x8x2:f16:f32"),
                        fault("result", xor=1 << 22, core=3, **where),
                    ],
                    *("--test", tests, "--seed", "1"),
                    env={"LP_NATIVE_VECTOR_WIDTH": "256"},
                )
                self.assertEqual(run.status, 1, run.output)
                cores = {
                    entry["core"]
                    for test in run.tests.values()
                    for entry in test.get("faulty_cores", [])
                }
                self.assertEqual(cores, {3})


class Images(Case):
    def test_a_healthy_gpu_uploads_samples_and_stores(self):
        for (x, y, slot), word in words("images").items():
            if slot < 3:
                self.assertEqual(word, y * SIDE + x)

    def test_a_texel_can_be_wrong_at_each_step(self):
        # The sign of red, which no format without signs survives.
        no_red = {"set": 1 << 31, "component": 0, **ONE}
        red = 6 * SIDE + 5
        cases = [
            (fault("result", op="ImageFetch", site=1, **no_red), {0: red, 2: red}),
            (fault("result", op="ImageSampleExplicitLod", **no_red), {1: red}),
            (fault("image", **no_red), {2: red}),
            (fault("result", op="ImageRead", **no_red), {2: red}),
            (fault("texel", pixel="5:6", xor=0x300), {0: 0x300, 1: 0x300, 2: 0x300}),
            (fault("texel", pixel="5:6", xor=1, format="bc*"), {}),
            (fault("texel", pixel="5:6", xor=1, level=2), {}),
            (fault("texel", pixel="13:5", xor=1), {}),
        ]
        self.assert_one_pixel_changes("images", cases)

    def test_a_texel_of_a_smaller_level_can_be_wrong(self):
        wrong = changes("images", fault("texel", pixel="2:3", level=1, xor=1))
        self.assertEqual(wrong, {(x, y, 3): 1 for x in (4, 5) for y in (6, 7)})

    def test_an_upload_can_be_dropped(self):
        self.assertEqual(len(changes("images", fault("drop", on="upload"))), 4 * 64)

    def test_image_memory_has_no_address(self):
        large = probe("drawing").events("allocate", heap=0, bytes=sim.MIB)
        self.assertEqual({event["offset"] for event in large}, {-1})


class Drawing(Case):
    COLOR, DEPTH, STENCIL, RESOLVED = 0, 4, 8, 12

    def test_a_healthy_gpu_draws_what_the_driver_does(self):
        direct = product.run("drawing", program=PROBE, report=False, env=ENV)
        self.assertEqual(direct.stdout, probe("drawing", validate=True).stdout)
        self.assertEqual(words("drawing")[5, 6, self.DEPTH], 0x3E800000)

    def test_some_gpus_cannot_draw(self):
        for gpu in (sim.gpu(graphics=0), sim.gpu(model="minimum")):
            self.assertEqual(probe("drawing", gpu).status, LACKS_FEATURE)
            self.assertEqual(probe("images", gpu).status, 0)

    def test_one_sample_of_any_attachment_can_be_wrong(self):
        cases = [
            ({"sample": 3}, self.COLOR + 3),
            ({"attachment": 4, "sample": 1}, self.DEPTH + 1),
            ({"attachment": 4, "sample": 2, "xor": 1 << 32}, self.STENCIL + 2),
            ({"attachment": 5}, self.RESOLVED),
        ]
        self.assert_one_pixel_changes(
            "drawing",
            [
                (fault("texel", pixel="5:6", **{"xor": 1, **s}), {n: 1})
                for s, n in cases
            ],
        )

    def test_a_fragment_shader_can_be_wrong_at_one_pixel(self):
        for item in (
            fault("result", op="GLSL.UnpackUnorm4x8", xor=1 << 22, pixel="5:6"),
            fault("output", variable="gl_SampleMask", clear=1, pixel="5:6", nth=1),
        ):
            with self.subTest(item):
                self.assertEqual({at[:2] for at in changes("drawing", item)}, {(5, 6)})

    def test_each_part_of_the_fixed_state_can_break(self):
        colors = {0, 1, 2, 3, self.RESOLVED}
        depths, stencils = {4, 5, 6, 7}, {8, 9, 10, 11}
        cases = {
            "depth": colors | depths | stencils,
            "stencil": stencils,
            "blend": {0, 1, self.RESOLVED},
            "coverage": {3, 7, 11, self.RESOLVED},
            "resolve": {self.RESOLVED},
        }
        for part, slots in cases.items():
            for nth in (None, 1, 2):
                with self.subTest(part, nth=nth):
                    wrong = changes("drawing", fault("raster", break_=part, nth=nth))
                    self.assertEqual(
                        {at[2] for at in wrong}, set() if nth == 2 else slots
                    )

    def test_a_draw_can_be_dropped_or_cut(self):
        for item, stencil in (
            (fault("drop", on="draw"), 0xA5),  # as the memory was
            (fault("cut", on="draw", keep=0), 1),  # as it was cleared
        ):
            with self.subTest(item):
                self.assertEqual(words("drawing", item)[5, 6, self.STENCIL], stencil)

    def test_a_draw_is_no_dispatch(self):
        run = probe("drawing", fault("drop", on="dispatch"))
        self.assertEqual([event["on"] for event in run.faults()], ["dispatch"])


class Rays(Case):
    def test_a_healthy_gpu_finds_the_triangle(self):
        self.assertEqual(words("rays")[5, 6, 0], 0x40000000)

    def test_a_distance_can_be_wrong_once(self):
        item = fault("result", op="RayQueryGetIntersection*", xor=1, turn=1, **ONE)
        words("rays")  # skips outside the subtest
        self.assert_one_pixel_changes("rays", [(item, {0: 1})])


class Refusals(Case):
    def test_each_call_for_drawing_can_fail_and_nothing_leaks(self):
        objects = "Image ImageView Sampler RenderPass Framebuffer GraphicsPipelines"
        for call in ("vkBindImageMemory", *(f"vkCreate{o}" for o in objects.split())):
            with self.subTest(call):
                run = probe("drawing", fault("fail", call=call, nth=1))
                self.assertEqual((run.status, len(run.faults())), (1, 1))
                self.assertEqual([e["leaked"] for e in run.events("close")], [0])

    def test_a_mistake_in_the_specification_is_named(self):
        for item, message in (
            (fault("raster", break_="fog"), 'cannot break "fog"'),
            (fault("result", op="Nothing*"), "unknown instruction"),
            (sim.gpu(matrix="nv", shapes="8x8:f16"), "MxNxK"),
            (sim.gpu(matrix="nv", shapes="8x8x8:f15:f32"), '"f15"'),
        ):
            with self.subTest(item), self.assertRaisesRegex(AssertionError, message):
                probe("drawing", item)


if __name__ == "__main__":
    unittest.main()
