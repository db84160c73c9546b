"""The standard profile leaves no data unchecked, and overlaps waits and compiling."""

import unittest

from matrix import ABANDONS, DEVICE_ERROR, FAIL, PASS, SEED, STEADY, Case, in_parallel
from support import sim
from support.sim import MIB, fault

SIZE = 2 * MIB  # four slices
SPAN = 128 * sim.KIB
FIRST_WORD, LAST_WORD = 8, SIZE - 8
BRIEF = ("--size", "2M", *SEED, "--shifts", "2", "--retention", "0.02s")
TRACE = fault("trace", commands=1)
RETENTION, LOAD, COPY = "memory.retention", "stress.compute", "bandwidth.copy"


def standard(items, *tests):
    return sim.run(
        [STEADY, *items], *BRIEF, "--profile", "standard", "-t", ",".join(tests)
    )


def upset(shader, nth=1, offset=LAST_WORD):
    return fault("upset", offset=offset, size=4, shader=shader, nth=nth)


def wrong_words(run):
    tests = run.device["tests"]
    return {t["name"]: t["word_errors"] for t in tests if t.get("word_errors")}


def kinds(run):
    return [finding["kind"] for finding in run.device["diagnosis"]]


class DataThatWaits(Case):
    def test_a_flip_during_another_test_is_found_once_by_the_next(self):
        cases = [
            ("signature", "logic.signature", "memory.random-blocks"),
            ("unit_f32", "unit.f32", "memory.random-blocks"),
            ("link_transfer", "link.transfer", "memory.random-inversions"),
            ("subgroup_*", "shader.subgroup.elect", "memory.idle-burst"),
        ]

        def run_case(case):
            shader, other, finder = case
            return standard([upset(shader)], "memory.address", other, finder)

        for (_, other, finder), run in in_parallel(run_case, cases):
            with self.subTest(other):
                self.assert_outcome(run, FAIL, "wrong-data")
                self.assertEqual(wrong_words(run), {finder: 1})
                (word,) = run.tests[finder]["errors"]
                self.assertEqual(
                    (word["offset"], word["after_pause"]), (LAST_WORD, True)
                )
                self.assertEqual(kinds(run), ["transient"])

    def test_in_both_profiles_a_memory_test_follows_all_others(self):
        for profile in ("standard", "soak"):
            listed = sim.run(
                [], "--profile", profile, "--list-tests", report=False
            ).stdout
            areas = [line.split(".")[0] for line in listed.splitlines()]
            for area, following in zip(areas, [*areas[1:], "nothing"]):
                if area in ("unit", "chip", "link", "shader", "exhaustive"):
                    self.assertNotIn(following, ("bandwidth", "logic", "nothing"))
            self.assertIn("shader", areas)

    def test_tests_that_are_only_named_do_not_check_each_others_data(self):
        tests = "memory.address,logic.signature,memory.random-blocks"
        run = sim.run([upset("signature")], *BRIEF, "--test", tests)
        self.assert_outcome(run, PASS)
        self.assertEqual(len(run.faults("upset")), 1)

    def test_the_region_is_watched_again_after_an_error(self):
        flips = [upset("signature"), upset("link_transfer", offset=FIRST_WORD)]
        finders = ("memory.random-blocks", "memory.random-inversions")
        others = ("memory.address", "logic.signature", "link.transfer")
        run = standard(flips, *others, *finders, "memory.walk8-ones")
        self.assertEqual(wrong_words(run), dict.fromkeys(finders, 1))

    def test_earlier_data_is_not_checked_once_a_core_has_erred(self):
        wrong = fault("result", op="IMul", shader="signature", function="main", xor=64)
        tests = ("memory.address", "logic.signature", "memory.ones-zeros")
        for items, failed, sweeps in (([], [], 3), ([wrong], ["logic.signature"], 2)):
            run = standard(items, *tests)
            self.assertEqual(run.with_status("fail"), failed)
            self.assertEqual(run.tests[tests[2]]["bytes_verified"], sweeps * SIZE)

    def test_addresses_that_alias_are_the_only_finding(self):
        for bad, size, kind in (
            (fault("address-line", bit=20), "4M", "address-fault"),
            (fault("wrap", size="1M"), "2M", "false-size"),
        ):
            options = ("--profile", "standard", "--test", "memory.*", "--size", size)
            run = sim.run([bad], *BRIEF, *options)
            self.assertEqual(kinds(run), [kind])
            self.assertIn("memory.walk32-ones", run.with_status("pass"))

    def test_a_second_pass_expects_nothing_of_the_first(self):
        run = sim.run(
            [], *BRIEF, "--profile", "soak", "-t", "memory.modulo", "--passes", "2"
        )
        self.assert_outcome(run, PASS)


class DataThatIsOverwritten(Case):
    def test_a_flip_ahead_of_any_write_is_found_once(self):
        """Each strikes the last slice, as the writes of the first one begin."""
        cases = [
            ("memory.walk32-ones", "sweep_write", -4),
            ("memory.modulo", "sweep_write_others", -4),
            ("memory.modulo", "sweep_write_others", -8),
            ("memory.modulo", "sweep_write_others", -16),
            ("memory.modulo", "sweep_write_kept", -4),
        ]

        def run_case(case):
            test, shader, from_end = case
            commands = standard([TRACE], test).events("command", shader=shader)
            # Whole writes at the end are those that time the memory.
            nth = max(i for i, c in enumerate(commands, 1) if c["bytes"] == SIZE // 4)
            return standard([upset(shader, nth + 1 + from_end)], test)

        for case, run in in_parallel(run_case, cases):
            with self.subTest(case):
                self.assertEqual(wrong_words(run), {case[0]: 1}, run.output)

    def test_each_write_of_the_long_tests_follows_a_check_of_the_same_bytes(self):
        tests = ("memory.ones-zeros", "stress.memory", "memory.walk*", "memory.modulo")
        commands = standard([TRACE], *tests).events("command")
        sweeps = [c for c in commands if c["offset"] >= 0 and c["on"] == "dispatch"]
        checks = [i for i, c in enumerate(sweeps) if "verify" in c["shader"]]
        checked, writes = set(), 0
        for i in range(checks[0], checks[-1]):
            begin = sweeps[i]["offset"]
            spans = set(range(begin, begin + sweeps[i]["bytes"], SPAN))
            if i in checks:
                checked = spans | (checked if i - 1 in checks else set())
            elif sweeps[i]["shader"].startswith("sweep_write"):
                self.assertLessEqual(spans, checked, sweeps[i])
                writes += 1
        self.assertGreater(writes, 100)

    def test_a_copy_that_is_wrong_once_is_found_though_others_overwrite_it(self):
        wrong = fault("flip", offset=LAST_WORD, bit=3, shader="sweep_copy", count=1)
        self.assertEqual(wrong_words(standard([wrong], COPY)), {COPY: 1})

    def test_what_the_first_copy_overwrites_is_checked(self):
        for test in (COPY, "memory.block-move"):
            # The only verify before that of the second half is the kernel's self-check.
            run = standard([upset("sweep_verify*", 2)], test)
            self.assertEqual(wrong_words(run), {test: 1})

    def test_an_injected_bit_is_found_in_a_kept_word_and_in_another(self):
        for offset in (SIZE - SIZE % 80, LAST_WORD):
            options = (
                "--profile",
                "standard",
                "-t",
                "memory.modulo",
                f"--inject={offset}:5",
            )
            run = sim.run([], *BRIEF, *options)
            words = run.tests["memory.modulo"]["errors"]
            self.assertEqual({word["offset"] for word in words}, {offset})


def fade(value):
    return fault("fade", offset=LAST_WORD, bit=4, value=value, idle=0.15)


def retain(items, *options):
    tests = ("--test", f"{RETENTION},{LOAD}", "--retention", "0.3s")
    return sim.run(items, "--size", "2M", *SEED, *tests, *options)


class RetentionUnderLoad(Case):
    def test_each_wait_is_whole_and_under_load(self):
        run = retain([TRACE])
        self.assert_outcome(run, PASS)
        self.assert_released(run)
        self.assertEqual(run.tests[RETENTION]["bytes_verified"], 4 * SIZE)
        waits, left_at, loaded = [], None, False
        for command in run.events("command"):
            if command["shader"].startswith("sweep_") and command["offset"] >= 0:
                checks = "verify" in command["shader"]
                if loaded and checks and left_at:
                    waits.append(command["at"] - left_at)
                left_at, loaded = command["at"] if checks else None, False
            loaded |= command["shader"] == "stress_compute"
        self.assertEqual(len(waits), 2)
        self.assertGreaterEqual(min(waits), 0.3)

    def test_a_cell_that_fades_either_way_is_found(self):
        for value, run in in_parallel(lambda value: retain([fade(value)]), (0, 1)):
            with self.subTest(value):
                self.assertEqual(wrong_words(run), {RETENTION: 1})
                self.assertEqual(run.with_status("pass"), [LOAD])
                self.assertEqual(kinds(run), ["retention"])
                self.assertRegex(run.output, rf"FAIL +{RETENTION} ")

    def test_a_stop_at_the_first_error_still_looks_again(self):
        def run_case(value):
            return retain([fade(value)], "--stop-on-error")

        for value, run in in_parallel(run_case, (0, 1)):
            with self.subTest(value):
                self.assertEqual(kinds(run), ["retention"])

    def test_a_wrong_word_is_rechecked_before_the_wait_and_not_found_again(self):
        # The first verify is the kernel's self-check.
        run = retain([upset("sweep_verify*", 2), TRACE])
        self.assertEqual(wrong_words(run), {RETENTION: 1})
        commands = run.events("command")
        recheck = max(
            c["at"] for c in commands if c["on"] == "fill" and c["offset"] >= 0
        )
        loaded = max(c["at"] for c in commands if c["shader"] == "stress_compute")
        self.assertLess(recheck, loaded)

    def test_it_waits_alone_if_the_load_cannot_run(self):
        for value in (0, 1):
            run = retain([fault("drop", shader="stress_compute"), fade(value)])
            self.assertEqual(run.with_status("error"), [LOAD])
            self.assertEqual(wrong_words(run), {RETENTION: 1})

    def test_the_load_goes_on_if_its_sweeps_cannot_run(self):
        run = retain([fault("drop", shader="sweep_verify*")])
        self.assert_outcome(run, DEVICE_ERROR, "work-not-done")
        self.assertIn(f"during {RETENTION}", run.device["reason"])
        self.assertEqual(run.with_status("error"), [RETENTION])
        self.assertEqual(run.with_status("pass"), [LOAD])

    def test_a_loss_in_its_sweeps_is_put_on_the_waiting_test(self):
        run = retain([fault("lost", shader="sweep_verify*", nth=3)])
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        self.assertEqual(run.with_status("pass"), [])
        self.assertIn(f"during {RETENTION}", run.device["reason"])
        self.assertNotIn("idle", run.device["diagnosis"][0]["summary"])


class CompilingAhead(Case):
    COMPILE = {"call": "vkCreateComputePipelines", "shader": "workgroup*"}
    OTHERS = "unit.*,stress.*,logic.*,chip.*,link.*,shader.int.*,shader.geometry.*"
    OPTIONS = (*BRIEF, "--skip", f"{OTHERS},shader.subgroup.*")

    def test_a_crash_is_put_on_its_shader_and_costs_one_memory_test(self):
        held_up = fault("delay", shader="sweep_write_kept", seconds=600)
        items = [held_up, fault("crash", **self.COMPILE)]
        run = sim.run(items, *self.OPTIONS, "--hang-timeout=1h", env=ABANDONS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        self.assertRegex(
            run.device["reason"], "compiled shader workgroup.*during memory"
        )
        self.assertEqual(kinds(run), ["driver"])
        self.assertIn("memory.walk32-ones", run.with_status("pass"))

    def test_a_refused_pipeline_is_compiled_once_and_costs_only_its_tests(self):
        refusal = fault("fail", **self.COMPILE, result=-13, nth=1)
        run = sim.run([refusal], *self.OPTIONS)
        self.assert_outcome(run, PASS)
        self.assert_released(run)
        warned = run.with_status("warn")
        self.assertTrue(warned and all("workgroup" in name for name in warned), warned)

    def test_a_lack_of_memory_ahead_of_time_costs_nothing(self):
        held_up = fault("delay", shader="sweep_write_kept", nth=1, seconds=1)
        lack = fault("fail", **self.COMPILE, result=-2, nth=1)
        run = sim.run([held_up, lack, TRACE], *self.OPTIONS)
        modulo = run.events("command", shader="sweep_write_others")
        if run.faults("fail")[0]["at"] > modulo[-1]["at"]:
            self.skipTest("the machine was too busy to compile ahead")
        self.assert_outcome(run, PASS)
        self.assertEqual(run.with_status("warn"), [])

    def test_a_run_without_a_region_still_goes_on_after_a_crash(self):
        others = "memory.*,bandwidth.*,stress.*,logic.*,unit.*,chip.*"
        skip = f"{others},shader.int.*,shader.geometry.*,shader.workgroup.*"
        crash = fault("crash", call="vkCreateComputePipelines", shader="subgroup_vote")
        run = sim.run([crash], "--skip", skip, env=ABANDONS)
        self.assertGreater(run.device["restarts"], 0)
        self.assertEqual(run.with_status("not-run"), [])

    def test_a_run_that_stops_early_releases_what_was_not_used(self):
        stuck = fault("stuck", offset=64, bit=3, value=1)
        run = sim.run([stuck], *self.OPTIONS, "--stop-on-error")
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assert_released(run)


class Budget(Case):
    def run_on(self, model, speed):
        others = "shader.*,chip.*,link.*,stress.compute,logic.*,unit.*,memory.retention"
        gpu = sim.gpu(model=model, speed=speed)
        run = sim.run([gpu], "--size", "1M", "--skip", f"{others},memory.idle-burst")
        self.assert_outcome(run, PASS)
        self.copied = run.tests[COPY]["bytes_written"] - MIB
        return [note for note in run.device["notes"] if "reasonable time" in note]

    def test_an_integrated_gpu_is_shortened_sooner_than_a_card(self):
        self.assertEqual(self.run_on("discrete", "4M"), [])
        (note,) = self.run_on("integrated", "4M")
        self.assertIn("at most 8 of their shifts", note)
        self.assertNotIn("--retention", note)

    def test_the_slowest_get_shorter_loads_and_waits_too(self):
        (note,) = self.run_on("integrated", "256K")
        self.assertIn("at most 1 of their shifts", note)
        self.assertIn("--retention is 2", note)
        self.assertIn("only 2 copies", note)
        self.assertEqual(self.copied, 2 * MIB // 2)


if __name__ == "__main__":
    unittest.main()
