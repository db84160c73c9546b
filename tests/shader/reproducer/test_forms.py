"""A failure gets the smallest reproducer that fails, and that passes elsewhere."""

import shlex
import unittest
from dataclasses import dataclass
from pathlib import Path

from saved import NOT_TESTED, Case
from support import product, sim
from support.sim import fault

INSTRUCTION = "applies that one instruction"
REDUCED = "cut down to this one operation"
WHOLE = "no smaller one failed"


@dataclass
class Failure:
    test: str
    fault: str
    form: str
    holds: str  # in the listing
    lacks: str = "OpSpec"
    has_amber: bool = True


def replace(op, with_, **filters):
    return fault("replace", op=op, with_=with_, **filters)


def flip(op, bits, **filters):
    return fault("result", op=op, xor=bits, **filters)


# fmt: off
FAILURES = [
    Failure("shader.int.u64.div.w8", replace("UDiv", "SDiv"), INSTRUCTION,
            "OpUDiv %u64x4", "OpIMul|OpIAdd"),
    Failure("shader.int.i8.rem.w1", fault("swap", op="ISub"), INSTRUCTION,
            "OpISub %i8", "OpSDiv|OpSMod"),
    Failure("shader.int.i8.add.w1", replace("SConvert", "UConvert"), INSTRUCTION,
            "OpSConvert %u32 %result"),
    Failure("exhaustive.int.u16.xor", flip("BitwiseXor", 256, type="u16"), INSTRUCTION,
            "OpBitwiseXor %u16x2"),
    Failure("shader.geometry.f16.cross.w4", fault("swap", op="GLSL.Cross"), INSTRUCTION,
            "Cross %a %b"),
    Failure("shader.int.u32.and.w3", flip("BitwiseAnd", 4, invocation=5), REDUCED,
            "OpBitwiseAnd", "OpBitwiseOr|OpSpec"),
    Failure("shader.int.u32.or.w1", flip("BitwiseOr", 4, constant="1:1"), WHOLE,
            "OpSpecConstant", "^$"),
    Failure("shader.subgroup.all", replace("GroupNonUniformAll", "GroupNonUniformAny"),
            REDUCED, "OpGroupNonUniformAll ", "AllEqual|OpGroupNonUniformAny"),
    Failure("shader.cross-lane.f16.reduce-add", flip("GroupNonUniformFAdd", 1 << 14),
            REDUCED, "OpGroupNonUniformFAdd", "OpGroupNonUniformFMul"),
    Failure("shader.workgroup.offset.basic", fault("remove", op="AtomicIAdd"), REDUCED,
            "OpAtomicIAdd", "OpControlBarrier"),
    Failure("shader.image.r32f.store", fault("image", xor=1 << 22), REDUCED,
            "OpImageWrite"),
    Failure("shader.image.rg16.linear", flip("ImageSampleExplicitLod", 1 << 22),
            REDUCED, "OpImageSampleExplicitLod"),
    Failure("shader.image.rgba8.load.cube", flip("ImageRead", 1 << 22), REDUCED,
            "OpImageRead", has_amber=False),
    Failure("shader.image.rgba8.size", flip("ImageQuerySizeLod", 1), REDUCED,
            "OpImageQuerySizeLod", has_amber=False),
    Failure("shader.image.rgba8.size.buffer", flip("ImageQuerySize", 1), REDUCED,
            "OpImageQuerySize"),
    Failure("shader.atomic.u32.add.buffer",
            fault("bypass", op="BitwiseAnd", function="main", site=1), REDUCED,
            "OpAtomicIAdd", "OpAtomicXor"),
    Failure("shader.storage.uniform-load.std140-column-major", flip("Bitcast", 2),
            REDUCED, "OpTypePointer Uniform "),
    Failure("shader.storage.pointer.array-length", flip("ArrayLength", 1), REDUCED,
            "OpArrayLength"),
    Failure("shader.storage.address.select",
            flip("INotEqual", 1, function="main"), REDUCED,
            "PhysicalStorageBuffer", has_amber=False),
]
# fmt: on


class Forms(Case):
    def check(self, failure):
        faulty = [failure.fault]
        done = self.save(faulty, failure.test, "--stop-on-error")
        self.assertEqual(done.status, 1, done.output)
        folder = Path(done.tests[failure.test]["reproducer"])
        self.assertEqual(folder, self.folder / failure.test)
        self.assertIn(failure.form, (folder / "note.md").read_text())
        listing = self.check_shader(folder)
        self.assertIn(failure.holds, listing)
        self.assertNotRegex(listing, failure.lacks)
        if failure.form == INSTRUCTION:
            self.assertLessEqual(listing.count("\n"), 150)
        self.assertEqual(self.reproduce(faulty, folder).status, 1)
        sound = self.reproduce([], folder, validate=True)
        self.assertEqual(sound.status, 0, sound.output)
        self.assertEqual((folder / "test.amber").exists(), failure.has_amber)
        if failure.has_amber:
            self.check_amber([], folder, False)
            if "Image" not in listing:  # the simulated GPU lacks calls that Amber makes
                self.check_amber(faulty, folder, True)

    def test_each_failure_gets_its_form(self):
        for failure in FAILURES:
            with self.subTest(failure.test):
                self.check(failure)

    def test_a_random_program_is_saved_shrunk_with_its_text(self):
        wrong = [replace("BitwiseXor", "BitwiseOr")]
        done = self.save(wrong, "shader.program.19")
        folder = Path(done.tests["shader.program.19"]["reproducer"])
        self.assertIn("^", (folder / "source.txt").read_text())
        self.assertLess(self.check_shader(folder).count("\n"), 300)
        self.assertEqual(self.reproduce(wrong, folder).status, 1)
        self.assertEqual(self.reproduce([], folder).status, 0)

    def test_a_fault_that_does_not_repeat_gets_none_and_says_so(self):
        done = self.save([flip("BitwiseOr", 4, nth=1)], "shader.int.u32.or.w1")
        test = done.tests["shader.int.u32.or.w1"]
        self.assertEqual(test["status"], "fail")
        self.assertNotIn("reproducer", test)
        self.assertIn("did not come back", test["no_reproducer"])
        self.assertIn(test["no_reproducer"], done.stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def assert_blames_driver(self, done):
        kinds = [finding["kind"] for finding in done.device["diagnosis"]]
        self.assertEqual((done.status, kinds), (4, ["driver"]), done.output)

    def test_a_refused_pipeline_is_saved(self):
        refusal = [fault("fail", call="vkCreateComputePipelines", named="operate")]
        done = self.save(refusal, "shader.int.u32.or.w2")
        folder = Path(done.tests["shader.int.u32.or.w2"]["reproducer"])
        self.assertIn("SpecId 0 = 64", (folder / "note.md").read_text())
        self.check_shader(folder)
        self.assert_blames_driver(self.reproduce(refusal, folder))
        self.assertEqual(self.reproduce([], folder).status, 0)
        self.check_amber([], folder, False)

    def test_a_shader_that_crashes_the_driver_as_it_runs_is_saved(self):
        crash = [fault("crash", named="operate")]
        done = self.save(crash, "shader.int.u32.or.w2")
        folder = Path(done.tests["shader.int.u32.or.w2"]["reproducer"])
        self.assert_blames_driver(self.reproduce(crash, folder))
        self.assertEqual(self.reproduce([], folder, validate=True).status, 0)

    def test_a_known_defect_is_saved_and_not_excused_again(self):
        arguments = ("--allow-software", "--reproducers", str(self.folder))
        done = product.run(*arguments, "-t", "shader.subgroup.count")
        test = done.tests["shader.subgroup.count"]
        if test["status"] == "pass":
            self.skipTest("this lavapipe counts subgroups rightly")
        self.assertEqual((done.status, test["status"]), (0, "warn"))
        self.assertIn("known defect", Path(test["reproducer"], "note.md").read_text())
        again = product.run("--allow-software", "--reproduce", test["reproducer"])
        self.assertEqual(again.status, 1)

    def test_other_subgroups_give_no_verdict(self):
        wrong = replace("GroupNonUniformIAdd", "GroupNonUniformIMul")
        test = "shader.subgroup.reduce-add"
        narrow = {"LP_NATIVE_VECTOR_WIDTH": "128", "MESA_SHADER_CACHE_DISABLE": "true"}
        self.save([wrong], test, env=narrow)
        done = self.reproduce([], self.folder / test)
        if done.status == 0:
            self.skipTest("this lavapipe has only subgroups of 4")
        self.assertEqual(done.status, NOT_TESTED)
        self.assertIn("chose other subgroups", done.output)

    def test_a_device_is_told_what_it_lacks_and_skipped_work_is_no_pass(self):
        test = "shader.int.u8.or.w1"
        self.save([flip("BitwiseOr", 4)], test)
        done = self.reproduce([sim.gpu(model="minimum")], self.folder / test)
        self.assertEqual(done.status, NOT_TESTED)
        self.assertIn("the device lacks shaderInt8", done.output)
        done = self.reproduce([fault("drop")], self.folder / test)
        self.assertEqual(done.device["cause"], "work-not-done")


class Replay(Case):
    def test_the_line_finds_the_same_case_on_another_machine(self):
        wrong = flip("BitwiseOr", 4, match="0xff00:0x1200")
        test = "shader.int.u32.or.w1"
        here = [sim.gpu(), sim.gpu(type="integrated"), wrong]
        first = self.save(here, test, "--device", "1")
        elsewhere = [sim.gpu(pci="0000:42:00.0", uuid="ab" * 16), wrong]
        printed = first.stdout.split("replay: ")[1].split("\n")[0]
        note = (self.folder / test / "note.md").read_text()
        self.assertEqual(note.splitlines()[-1].strip(), printed)
        for machine, line in ((elsewhere, first.device["replay"]), (here, printed)):
            again = sim.run(machine, *shlex.split(line)[1:])
            self.assertEqual(
                again.report["devices"][-1]["tests"][0]["errors"][0]["inputs"],
                first.tests[test]["errors"][0]["inputs"],
            )

    def test_a_software_device_is_not_named_by_its_version(self):
        done = product.run("--allow-software", "-t", "shader.int.u32.or.w1")
        self.assertRegex(done.device["replay"], r"^gpuvet --allow-software --seed ")


if __name__ == "__main__":
    unittest.main()
