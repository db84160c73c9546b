"""gpuvet under Mesa's drivers for real GPUs. .ci/steps/drivers.sh sets them up."""

import dataclasses
import json
import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from drivers import checks, mesa
from support import product, sim

XE = [mesa.intel("anv", "tgl", "9a49"), mesa.intel("anv", "dg2", "56a0")]
# The slowest come first.
GPUS = [
    mesa.panvk("g610", "a867"),
    mesa.turnip("660"),
    mesa.turnip("740"),
    *XE,
    mesa.intel("anv", "kbl", "5916"),
    mesa.intel("hasvk", "bdw", "1616"),
    *map(mesa.radv, ("polaris10", "renoir", "navi21", "navi31")),
    *map(mesa.system_radv, ("polaris10", "navi21")),
]
SOFTWARE = [
    *map(mesa.system_lavapipe, (256, 512)),
    mesa.BACKPORTED_LAVAPIPE,
    *map(mesa.new_lavapipe, (256, 512)),
    mesa.swiftshader(),
]
# Under qemu each takes up to half a minute, so f32 stands for the other types.
TOO_SLOW_TO_EMULATE = re.compile(r"lanes_(?!f32)\w+_(arithmetic|clustered)$")
REPRODUCERS = product.SOURCE_DIR / "tests/shader/defects"


def kinds(problems):
    return {problem.partition(":")[0] for problem in problems}


def problems_of_set_up(chip, *options):
    """Nothing executes, so gpuvet must get as far as a receipt, and miss it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        done = chip.run("gpuvet", "--json", path, *options)
        if done.returncode != 4:
            return [f"status: {done.returncode}\n{done.stdout}"]
        device = json.loads(path.read_bytes())["devices"][0]
    if device["cause"] != "work-not-done" or "did not confirm" not in device["reason"]:
        return [f"cause: {device['cause']}\n{done.stdout}"]
    return [f"pass: {x['name']}" for x in device["tests"] if x["status"] == "pass"]


def compile_flawed(chip, flaw, action="inspect"):
    with tempfile.TemporaryDirectory() as folder:
        spirv = Path(folder, "flawed.spv")
        command = ["glslangValidator", "--quiet", "--target-env", "vulkan1.1"]
        source = Path(__file__).with_name("flawed.comp")
        subprocess.run([*command, f"-D{flaw}", "-o", spirv, source], check=True)
        return chip.compile(chip.pipelines[:1], action, spirv)[0]


class DriverTest(unittest.TestCase):
    maxDiff = None

    def on_each(self, chips, *parts):
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            jobs = [(chip, pool.submit(part, chip)) for chip in chips for part in parts]
            for chip, job in jobs:
                with self.subTest(chip.name):
                    job.result()


class RealDrivers(DriverTest):
    def test_set_up_reaches_the_first_missing_receipt(self):
        def check(chip):
            self.assertEqual(problems_of_set_up(chip), [])
            without_region = "shader.subgroup.inverse-ballot,logic.signature"
            self.assertEqual(problems_of_set_up(chip, "--test", without_region), [])

        self.on_each(GPUS, check)

    def test_every_pipeline_compiles_to_sound_code(self):
        def check(chip):
            needed = [pipeline for pipeline in chip.pipelines if pipeline.needed]
            if chip.architecture == "arm64":
                needed = [x for x in needed if not TOO_SLOW_TO_EMULATE.match(x.shader)]
            read = [x for x in needed if checks.needed_in_a_loop(x) is not None]
            inspected = chip.compile(read, "inspect")
            results = inspected + chip.compile([x for x in needed if x not in read])
            limit = checks.XE_SECONDS if chip in XE else None
            for compiled in results:
                # Work on the other processors can only add to a time.
                for _ in range(3):
                    if limit and compiled.seconds > limit:
                        (again,) = chip.compile([compiled.pipeline])
                        compiled.seconds = min(compiled.seconds, again.seconds)
            found = [(x, checks.problems_of_compiling(x, limit)) for x in results]
            found += [
                (x, checks.problems_of_code(chip.instructions, x)) for x in inspected
            ]
            slowest = max(results, key=lambda compiled: compiled.seconds)
            print(
                f"\n{chip.name}: {len(results)} pipelines, {len(read)} read; "
                f"the slowest took {slowest.seconds:.2f} s: {slowest.pipeline}",
                end=" ",
                flush=True,
            )
            problems = [f"{x.pipeline}: {text}" for x, texts in found for text in texts]
            self.assertFalse(problems, "\n".join(problems))

        self.on_each(GPUS, check)

    def test_the_list_holds_all_that_a_run_builds(self):
        sample = "shader.*.f16.*,shader.*.i8.*,shader.storage.*,shader.image.*"
        with ThreadPoolExecutor() as pool:
            standard = pool.submit(mesa.LAVAPIPE.ask, "run")
            ran = mesa.LAVAPIPE.ask("run", sample) + standard.result()
        built = [x for x in ran if "shader" in x]
        listed = [(x.shader, x.constants) for x in mesa.LAVAPIPE.pipelines]
        self.assertGreater(len(built), len(listed) / 2)
        # These draw their constants from the seed.
        fixed = [x for x in built if not x["shader"].startswith("specialized_")]
        missed = [x for x in fixed if (x["shader"], x["constants"]) not in listed]
        self.assertEqual(missed, [])

    def test_the_list_holds_every_shader(self):
        """But for those that need NVIDIA's or Arm's extensions, or formats that these
        drivers lack."""
        lacking = (
            "_(nv|arm)$|_nv_matrix|_(bf16|float8|e4m3|e5m2|matrix_f32)$"
            "|^atomic_f(16|64)_add_"
            "|^cooperative_(nv_|bf16|e4m3|e5m2|f32_|f16_f16_f32|f16_f32_f16|.*u32_sat)"
        )
        embedded = {path.stem for path in product.BUILD_DIR.glob("spirv/*.spv")}
        listed = {pipeline.shader for chip in GPUS for pipeline in chip.pipelines}
        listed |= {"unit_raster_vertex"} if "unit_raster_fragment" in listed else set()
        missed = [x for x in embedded - listed if not re.search(lacking, x)]
        self.assertEqual(missed, [])
        self.assertEqual(listed - embedded, {"program"})  # which is made at run time


class KnownDefects(DriverTest):
    """A row that no longer holds would skip or excuse tests for nothing."""

    rows = mesa.LAVAPIPE.ask("defects")

    def reproduce(self, chip, row):
        path = REPRODUCERS / f"{row['reproducer']}.json"
        return chip.run("gpuvet", "--allow-software", "--reproduce", path)

    def is_seen_in_compiling(self, number):
        """In any pipeline, since a corrupted heap need not crash."""
        seen = False
        for chip in GPUS:
            affected = [x for x in chip.pipelines if x.defect == number]
            for compiled in chip.compile(affected):
                problems = kinds(checks.problems_of_compiling(compiled))
                seen = seen or bool(problems & {"crash", "complaint"})
        return seen

    def is_seen_in_running(self, row):
        """By every driver that it covers and that has the reproducer's subgroups."""
        runs = [self.reproduce(x, row) for x in SOFTWARE if x.is_covered_by(row)]
        runs = [x for x in runs if x.returncode != 3 or "subgroups" not in x.stdout]
        words = "The driver, not the card" if row["crashes"] else "still fails"
        for done in runs:
            self.assertEqual(done.returncode, 4 if row["crashes"] else 1, done.stdout)
            self.assertIn(words, done.stdout)
        return bool(runs)

    def test_each_row_still_holds(self):
        """But for NVIDIA's, which need a card, and arm64's, in test_ported.py."""
        for number, row in enumerate(self.rows):
            if row["driver"] != "NVIDIA" and "on arm64" not in row["description"]:
                with self.subTest(row["description"]):
                    self.assertTrue(
                        self.is_seen_in_compiling(number)
                        or self.is_seen_in_running(row),
                        "no driver here has this defect",
                    )

    def test_each_reproducer_is_a_rows(self):
        saved = {path.stem for path in REPRODUCERS.iterdir()}
        self.assertEqual(saved, {row["reproducer"] for row in self.rows})
        self.assertTrue(saved)

    def test_no_test_fails_on_a_newer_lavapipe(self):
        def check(chip, *selection):
            done = chip.run("gpuvet", "--allow-software", "--seed", 1, *selection)
            self.assertEqual(done.returncode, 0, done.stdout)

        # In two halves, since lavapipe compiles on one thread.
        half = "shader.cross-lane.*,shader.matrix.*,shader.storage.*"
        self.on_each(
            [mesa.BACKPORTED_LAVAPIPE, mesa.new_lavapipe(256)],
            lambda chip: check(chip, "--shader-test", "--skip", f"int.*,{half}"),
            lambda chip: check(chip, f"--shader-test={half}"),
        )


class EachCheckCanFail(DriverTest):
    def test_a_pass(self):
        options = ("--allow-software", "--test", "logic.signature")
        self.assertEqual(kinds(problems_of_set_up(mesa.LAVAPIPE, *options)), {"status"})

    def test_another_device_error_than_a_missing_receipt(self):
        lost = simulated(sim.fault("fail", call="vkQueueSubmit", result=-4))
        problems = problems_of_set_up(lost, "--test", "logic.signature")
        self.assertEqual(kinds(problems), {"cause"})

    def test_a_refusal(self):
        chip = simulated(sim.fault("fail", call="vkCreateComputePipelines"))
        (compiled,) = chip.compile(chip.pipelines[:1])
        self.assertEqual(kinds(checks.problems_of_compiling(compiled)), {"refusal"})

    def test_a_crash_and_a_complaint(self):
        """The pipeline after a crash is still compiled."""
        for name, expected in ("navi31", "crash"), ("polaris10", "complaint"):
            chip = mesa.radv(name)
            bad = next(x for x in chip.pipelines if not x.needed)
            first, second = chip.compile([bad, chip.pipelines[0]])
            self.assertIn(expected, kinds(checks.problems_of_compiling(first)))
            self.assertEqual(list(checks.problems_of_compiling(second)), [])

    def test_a_slow_shader(self):
        """It grows until it is too slow for this machine."""
        compiled = (
            compile_flawed(XE[0], f"DIVISIONS={16 << n}", "compile") for n in range(6)
        )
        found = (
            kinds(checks.problems_of_compiling(x, checks.XE_SECONDS)) for x in compiled
        )
        self.assertIn({"slow"}, found)

    def assert_found(self, flaw, kind, shaders):
        """The flawed code stands in for that of each shader that matches."""

        def check(chip):
            flawed = compile_flawed(chip, flaw)
            self.assertEqual(list(checks.problems_of_compiling(flawed)), [])
            pipelines = {
                x.shader: x for x in chip.pipelines if re.match(shaders, x.shader)
            }
            self.assertTrue(pipelines)
            for pipeline in pipelines.values():
                compiled = dataclasses.replace(flawed, pipeline=pipeline)
                problems = checks.problems_of_code(chip.instructions, compiled)
                self.assertIn(kind, kinds(problems), pipeline)

        self.on_each(GPUS, check)

    def test_narrow_accesses(self):
        self.assert_found("NARROW", "narrow", "sweep_(?!flip|.*kept)|cache|stress")

    def test_a_folded_loop(self):
        self.assert_found(
            "FOLDED", "folded", "sweep_lcg|signature|stress|shared_memory"
        )

    def test_a_spill(self):
        self.assert_found("SPILLING", "spill", "sweep_")


def simulated(fault):
    return mesa.Chip("simulated", "", sim.environment([fault]))


if __name__ == "__main__":
    unittest.main()
