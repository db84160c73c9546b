"""The compute units pass when sound, and each catches one wrong last bit."""

import unittest

from support import product, sim
from support.sim import fault

CORES = 4
LANES = 128

# For each unit, the kinds of value that it must check: a fault's kind and filters.
CONVERSIONS = "ConvertFToS ConvertFToU ConvertSToF ConvertUToF".split()
FLOAT_OPERATIONS = ("FAdd", "FMul", "GLSL.Fma", "GLSL.FMin", "FOrdLessThan")


def results(*operations, **filters):
    return [("result", {"op": name, **filters}) for name in operations]


# A turn counts in one invocation. These are a product alone, and the first and the
# last link of a chain.
FUSED_TURNS = [("result", {"op": "GLSL.Fma", "turn": n}) for n in (50, 137, 280)]

VALUES = {
    "int": [
        *results("UMulExtended", "SMulExtended", member=1),
        *results("IMul", "ShiftRightArithmetic", "BitReverse", function="run_turn"),
        *results("IMul", "ShiftLeftLogical", type="u64"),
    ],
    "f16": [*results(*FLOAT_OPERATIONS, function="run_step"), FUSED_TURNS[0]],
    "f32": [*results(*FLOAT_OPERATIONS, function="run_step"), *FUSED_TURNS],
    "f64": [*results(*FLOAT_OPERATIONS, function="run_step"), *FUSED_TURNS],
    "special": results(
        "FDiv", *(f"GLSL.{x}" for x in "Sqrt InverseSqrt Exp2 Log2 Sin Cos".split())
    ),
    "convert": [
        *results(*CONVERSIONS, "GLSL.PackUnorm4x8", shader="unit_convert_32*"),
        *results("FConvert", shader="unit_convert_f16*"),
        *results("FConvert", shader="unit_convert_f64*"),
        *results("ConvertFToS", shader="unit_convert_i8*"),
        *results("ConvertFToS", shader="unit_convert_i16*"),
        *results("ConvertSToF", shader="unit_convert_i64*"),
        *results("ConvertFToU", shader="unit_convert_64*"),
    ],
    "dot": results("SDot", "UDot", "SUDotAccSat"),
    "subgroup": [
        *results(*(f"GroupNonUniform{x}" for x in ("Shuffle", "ShuffleXor"))),
        *results("GroupNonUniformBroadcastFirst"),
        *results("GroupNonUniformBallot", turn=2),
    ],
    # The first of each is in shared memory, and the second in the device's.
    "atomic": [
        *results("AtomicIAdd", "AtomicCompareExchange", turn=1),
        *results("AtomicIAdd", "AtomicCompareExchange", turn=2),
    ],
    "registers": [("register", {"turn": turn}) for turn in (1, 40, 85)],
}
NAMES = [f"unit.{unit}" for unit in VALUES]

# In the second round, on core 2.
ONCE = {"xor": 1, "nth": 2, "group": 2, "invocation": 77, "turn": 1, "component": 0}


def run(tests, *faults, gpu=None, seed=1, **options):
    card = sim.gpu(**{"cores": CORES, **(gpu or {})})
    arguments = ("--test", tests, "--seed", str(seed), "--size", "1M")
    return sim.run([card, *faults], *arguments, **options)


def result_of(done):
    (result,) = done.tests.values()
    return result


class Sound(unittest.TestCase):
    def test_each_runs_on_every_core_and_has_a_rate(self):
        done = run(",".join(NAMES), gpu={"cores": 24}, validate=True)
        self.assertEqual(done.with_status("pass"), NAMES, done.output)
        for test in done.tests.values():
            self.assertEqual(test["core_ids"], list(range(24)))
            self.assertEqual(test["cases"], LANES * test["groups"])
            self.assertGreater(test["operations_per_second"], 0)
        self.assertRegex(done.stdout, r"unit\.f32 .* [\d.]+ \w?FLOP/s")
        self.assertIn("Right on all 24 cores: int, f16, f32", done.stdout)

    def test_the_least_device_runs_what_it_can_and_says_what_it_lacks(self):
        done = run("unit.*", gpu={"model": "minimum", "graphics": 0}, validate=True)
        self.assertEqual(done.status, 0, done.output)
        units = "int f32 special convert atomic registers texture".split()
        self.assertEqual(done.with_status("pass"), [f"unit.{x}" for x in units])
        for name in set(done.tests) - set(done.with_status("pass")):
            self.assertEqual(done.tests[name]["status"], "skip")
            self.assertRegex(done.tests[name]["reason"], r"lacks? \w+")

    def test_the_largest_register_file(self):
        done = run("unit.registers", gpu={"vendor": 0x1002})
        self.assertEqual(done.status, 0, done.output)

    def test_quick_has_every_compute_unit_and_standard_has_all(self):
        def units_of(*options):
            done = product.run("--list-tests", "-q", *options, report=False)
            return {name for name in done.stdout.split() if name.startswith("unit.")}

        every = units_of("--test", "*")
        self.assertEqual(units_of("--profile", "standard"), every)
        graphics = {"unit.texture", "unit.raster", "unit.ray"}
        self.assertEqual(every - units_of("--profile", "quick"), graphics)

    def test_the_map_has_every_unit(self):
        done = run("unit.*")
        lines = [line for line in done.stdout.splitlines() if "Units:" in line]
        for name in done.tests:
            self.assertRegex(" ".join(lines), rf" {name.removeprefix('unit.')}\b")


class Faulty(unittest.TestCase):
    def failed(self, done):
        self.assertTrue(done.faults())
        self.assertEqual(done.report["cause"], "wrong-data", done.output)
        return result_of(done)

    def test_one_wrong_last_bit_is_caught_on_its_core(self):
        for unit, values in VALUES.items():
            for kind, filters in values:
                with self.subTest(unit, **filters):
                    done = run(f"unit.{unit}", fault(kind, **{**ONCE, **filters}))
                    test = self.failed(done)
                    self.assertEqual(len(done.faults()), 1)
                    self.assertEqual(test["faulty_cores"], [{"core": 2, "errors": 1}])
                    self.assertEqual(test["errors"][0]["repeats"], "different")

    def test_the_host_catches_a_unit_that_is_wrong_everywhere(self):
        """Each is wrong by a little more than Vulkan allows, so no vote can tell."""
        cases = [
            ("f16", "FMul", 2, r"multiply\(-?0x"),
            ("f32", "FAdd", 2, r"add\(-?0x"),
            ("f64", "GLSL.Fma", 8, r"fma\(-?0x"),
            ("special", "GLSL.InverseSqrt", 4, r"inversesqrt\(0x"),
            ("special", "GLSL.Sin", 1 << 14, r"sin\(-?0x"),
            ("convert", "ConvertFToS", 1, r"the f32 with the bits 0x\w+ as i32"),
            ("convert", "ConvertUToF", 2, r"the u32 with the bits 0x\w+ as f32"),
            ("dot", "SDot", 1, "checksum of"),
        ]
        for unit, operation, bit, inputs in cases:
            with self.subTest(operation):
                done = run(f"unit.{unit}", fault("result", op=operation, xor=bit))
                test = self.failed(done)
                self.assertEqual(test["unanimous_wrong_cases"], test["wrong_cases"])
                self.assertRegex(test["errors"][0]["inputs"], inputs)
                self.assertEqual(done.device["diagnosis"][0]["kind"], "driver")

    def test_a_sign_that_is_always_wrong_does_not_cancel(self):
        wrong = fault("result", op="GLSL.Fma", function="check_products", xor=1 << 15)
        self.failed(run("unit.f16", f"{wrong} core=1"))

    def test_a_bad_lane_is_outvoted_on_a_device_with_one_core(self):
        wrong = fault("result", op="GLSL.Sin", xor=1, invocation=9)
        test = self.failed(run("unit.special", wrong, gpu={"cores": 1}))
        self.assertEqual(test["wrong_cases"], test["groups"])

    def test_of_two_cores_that_disagree_the_sound_one_is_never_blamed(self):
        for core in (0, 1):
            for bit in (1, 1 << 22):
                with self.subTest(core=core, bit=bit):
                    wrong = fault("result", op="GLSL.Sin", xor=bit, core=core)
                    test = self.failed(run("unit.special", wrong, gpu={"cores": 2}))
                    blamed = {entry["core"] for entry in test.get("faulty_cores", [])}
                    self.assertLessEqual(blamed, {core})

    def test_without_ids_the_share_of_groups_is_given(self):
        wrong = fault("result", op="GLSL.Fma", xor=1, core=1)
        done = run("unit.f32", wrong, gpu={"core_ids": "hidden"})
        test = self.failed(done)
        self.assertAlmostEqual(test["wrong_groups"] / test["groups"], 0.25, delta=0.05)
        self.assertRegex(done.stdout, r"2\d\.\d% of the work groups")

    def test_atomics_that_are_not_atomic(self):
        self.failed(run("unit.atomic", fault("plain-atomic", op="AtomicIAdd")))

    def test_a_shuffle_that_moves_nothing(self):
        wrong = fault("bypass", op="GroupNonUniformShuffle", operand=1)
        self.failed(run("unit.subgroup", wrong))

    def test_work_that_is_dropped_or_cut_short_is_no_pass(self):
        for kind in ("drop", "cut"):
            with self.subTest(kind):
                done = run("unit.f32", fault(kind, nth=3))
                self.assertEqual(done.report["cause"], "work-not-done", done.output)


class Refused(unittest.TestCase):
    REFUSAL = fault("fail", call="vkCreateComputePipelines", shader="unit_special*")

    def test_a_profile_warns_and_does_not_call_the_unit_checked(self):
        done = sim.run([self.REFUSAL], "--profile", "quick", "--size", "1M")
        self.assertEqual(done.status, 0, done.output)
        self.assertEqual(done.with_status("warn"), ["unit.special"])
        self.assertRegex(done.stdout, r"Units: +Not finished \(.*\): special\.")

    def test_the_other_parts_of_its_unit_are_still_checked_to_their_end(self):
        skip = ("--skip", "logic.*,unit.f*,unit.s*")
        for refused, wrong in (
            ("unit_int64*", {"op": "BitReverse", "shader": "unit_int32*"}),
            ("unit_convert_32*", {"op": "FConvert", "shader": "unit_convert_f64*"}),
        ):
            items = [
                sim.gpu(cores=16),
                fault("fail", call="vkCreateComputePipelines", shader=refused),
            ]
            with self.subTest(refused):
                done = sim.run(items, "--profile", "quick", "--size", "1M", *skip)
                (name,) = done.with_status("warn")
                self.assertRegex(done.stdout, rf"Not finished \(.*\): {name[5:]}\.")
                # Only the last round is sure to reach that core.
                items.append(fault("result", **wrong, xor=1, core=15))
                done = sim.run(items, "--profile", "quick", "--size", "1M", *skip)
                self.assertEqual(done.with_status("fail"), [name], done.output)

    def test_the_test_that_was_asked_for_is_in_error(self):
        done = run("unit.special", self.REFUSAL)
        self.assertEqual(done.with_status("error"), ["unit.special"], done.output)

    def test_the_stress_test_goes_on_without_it(self):
        done = run("stress.compute", self.REFUSAL)
        self.assertEqual(done.status, 0, done.output)
        self.assertNotIn("unit.special", result_of(done)["blend"])
        self.assertIn("unit.f32", result_of(done)["blend"])


class Stress(unittest.TestCase):
    PRODUCT = {"op": "GLSL.Fma", "xor": 1 << 12, "shader": "stress_*", "group": 1}

    def failed(self, *faults, size="1M"):
        arguments = ("--test", "stress.compute", "--seed", "1", "--size", size)
        done = sim.run([sim.gpu(cores=CORES), *faults], *arguments)
        self.assertEqual(done.report["cause"], "wrong-data", done.output)
        return result_of(done)

    def test_the_blend_has_every_unit_that_the_device_has(self):
        done = run("unit.*,stress.compute", gpu={"matrix": "nv"})
        units = [x for x in done.with_status("pass") if x.startswith("unit.")]
        self.assertIn("unit.matrix.f16", units)
        self.assertEqual(done.tests["stress.compute"]["blend"], units)

    def test_it_goes_on_without_the_units_that_find_no_memory(self):
        done = run("stress.compute", fault("refuse", total="300K"), validate=True)
        self.assertEqual(done.status, 0, done.output)
        self.assertIn("unit.f32", result_of(done)["blend"])
        self.assertNotIn("unit.raster", result_of(done)["blend"])

    def test_a_drivers_bug_in_one_unit_is_not_put_on_the_card(self):
        """With no core ids, where the unit has few of the blend's groups."""
        for unit, bug in (
            ("subgroup", fault("bypass", op="GroupNonUniformShuffleXor", operand=1)),
            ("atomic", fault("plain-atomic", op="AtomicIAdd")),
            ("special", fault("replace", op="GLSL.Sin", with_="GLSL.Cos")),
        ):
            for tests in ("stress.compute", f"unit.{unit},stress.compute"):
                with self.subTest(unit, tests=tests):
                    done = run(tests, bug, gpu={"core_ids": "hidden"})
                    (finding,) = done.device["diagnosis"]
                    self.assertEqual(finding["kind"], "driver", done.output)

    def test_an_error_names_its_unit_and_its_core(self):
        test = self.failed(fault("result", op="GLSL.Fma", type="f64", xor=1, core=3))
        self.assertEqual([entry["core"] for entry in test["faulty_cores"]], [3])
        for error in test["errors"]:
            self.assertRegex(error["inputs"], r"^unit\.f64, group")

    def test_units_run_with_memory_traffic(self):
        for shader in ("unit_int32*", "unit_special*"):
            with self.subTest(shader):
                wrong = fault("buffer", access="load", xor=1, core=1, shader=shader)
                self.failed(wrong)

    def test_an_error_says_under_which_load_it_came(self):
        always = fault("result", op="GLSL.Fma", xor=1, core=1)
        for size in ("1M", "16M"):
            counts = self.failed(always, size=size)["wrong_cases_by_load"]
            self.assertEqual(
                {x for x in counts if counts[x]}, {"steady", "ramped", "pulsed"}
            )

    def test_an_error_on_waking_is_put_on_the_pulses(self):
        """Other loads may have some too: the machine can hold the program up."""
        test = self.failed(fault("result", **self.PRODUCT, idle=0.002))
        self.assertGreater(test["wrong_cases_by_load"]["pulsed"], 0)
        self.assertIn("pulsed", [error.get("load") for error in test["errors"]])

    def test_an_error_during_set_up_is_put_on_no_load(self):
        done = run("stress.compute", fault("result", **self.PRODUCT, count=2))
        test = result_of(done)
        self.assertEqual(test["status"], "fail", done.output)
        self.assertNotIn("wrong_cases_by_load", test)
        self.assertEqual({error.get("load") for error in test["errors"]}, {None})
        self.assertNotIn("only under", done.stdout)


if __name__ == "__main__":
    unittest.main()
