"""The text of a run on several GPUs."""

import re
import unittest

import saved
from saved import broken, card, node
from support import sim

COPY = ("--size", "2M", "--test", "bandwidth.copy")
FAST = sim.gpu(speed="400G")
SLOW = sim.gpu(speed="40G")


def table(text):
    return re.findall(r"^ +(\d+)  0000:\S+ +(\S+(?: warned| early)?)", text, re.M)


class Live(unittest.TestCase):
    def test_eight_gpus_fit_one_screen_and_say_each_caveat_once(self):
        run = sim.run([FAST] * 8, *COPY, "--strict")
        self.assertEqual(run.status, 0)
        self.assertEqual(table(run.stdout), [(str(i), "PASS") for i in range(8)])
        self.assertLessEqual(len(run.stdout.splitlines()), 32)
        for caveat in "Cannot show", "Not checked", "caches may have answered":
            self.assertEqual(run.stdout.count(caveat), 1)

    def test_a_slow_sibling_is_warned_of_and_fails_strict(self):
        run = sim.run([FAST, SLOW], "--size=64M", "--test=bandwidth.copy", "--strict")
        self.assertEqual(run.status, 1)
        devices = run.report["devices"]
        self.assertEqual([d["verdict"] for d in devices], ["pass", "fail"])
        self.assertRegex(devices[1]["warnings"][0], r"Slow memory: 8\d\.\d GB/s")


class Saved(saved.Case):
    def text(self, *devices, options=()):
        return self.report(*options, self.save("a.json", node("a", *devices))).stdout

    def test_a_gpu_with_a_warning_keeps_its_readings(self):
        hot = card(1, celsius=70, warnings=["it was throttled"])
        self.assertRegex(self.text(card(0), hot), "Sensors: +up to 70 C")

    def test_the_table_has_trouble_first_and_fits_80_columns(self):
        lost = card(3, verdict="device-error", cause="lost", reason="it was lost")
        cards = [card(0), card(1, gbs=500), card(2, ended_early=True), lost, broken(4)]
        for device in cards:
            device["memory"]["tested_bytes"] = int(139.4 * 2**30)
        text = self.text(*cards)
        self.assertEqual(
            [word for _, word in table(text)],
            ["FAIL", "DEVICE-ERROR", "PASS, warned", "PASS, early", "PASS"],
        )
        self.assertRegex(text, r"warned +139.\d GiB +500\* +40.0 +25.0 +80 +60\n")
        lines = text[text.index("GPU  PCI address") :].split("\n\n")[0].splitlines()
        self.assertLessEqual(max(map(len, lines)), 80)
        self.assertIn("the run ended early", text)

    def test_a_line_stands_under_the_gpus_that_have_it(self):
        cards = [card(i, notes=["a narrow link"] * (i != 3)) for i in range(5)]
        self.assertIn("GPUs 0-2, 4\n  Note:        A narrow link.\n", self.text(*cards))

    def test_equal_trouble_is_told_once_and_other_trouble_apart(self):
        def busy(index, reason):
            return card(index, verdict="not-tested", cause="busy", reason=reason)

        text = self.text(busy(0, "in use"), busy(1, "in use"), busy(2, "all but full"))
        self.assertRegex(text, r"GPUs 0-1\n  NOT-TESTED.*\n  Reason: +In use")
        self.assertRegex(text, r"GPU 2: .*\n  NOT-TESTED.*\n  Reason: +All but full")
        self.assertEqual(text.count("In use."), 1)

    def test_details_of_healthy_equals_take_verbose(self):
        cards = card(0, celsius=61), card(1, celsius=62)
        self.assertNotIn("62 C", self.text(*cards))
        self.assertIn("62 C", self.text(*cards, options=["-v"]))
        self.assertIn("62 C", self.text(cards[0], {**cards[1], "name": "Model B"}))

    def test_each_table_of_clock_steps_stays_whole(self):
        steps = [{"core_mhz": mhz, "seconds": 10, "errors": 0} for mhz in (1500, 1600)]
        text = self.text(card(0, clock_steps=steps), card(1, clock_steps=steps))
        tables = re.findall(r"GPU (\d): .*\n.*core MHz.*\n.*1500.*\n.*1600", text)
        self.assertEqual(tables, ["0", "1"])

    def test_a_card_with_remapped_rows_says_so(self):
        worn = card(1, card={"repairs": {"remapped_rows": 2}})
        self.assertRegex(self.text(card(0), worn), r"GPU 1: .*\n.*2 remapped rows")

    def test_stress_tests_that_differ_by_a_moment_are_one_line(self):
        cards = card(0), card(1)
        for device, seconds in zip(cards, (10.1, 10.3)):
            stress = {"name": "stress.memory", "kind": "memory", "status": "pass"}
            device["tests"].append({**stress, "seconds": seconds})
        self.assertEqual(self.text(*cards).count("sustained load for 10."), 1)


if __name__ == "__main__":
    unittest.main()
