"""One GPU's trouble neither stops nor hides the others."""

import re
import unittest

from matrix import ABANDONS, ADDRESS, DEVICE_ERROR, FAIL, NOT_TESTED, PASS, Case
from matrix import compile_shaders
from support import sim
from support.sim import fault, gpu

THREE_CARDS = [gpu(name=f"Card {letter}") for letter in "ABC"]
HANG_TIMEOUT = ("--hang-timeout", "3s")


def setUpModule():
    compile_shaders(*ADDRESS)


def stuck(card):
    return fault("stuck", gpu=card, offset=64, bit=3, value=1)


def outcomes(run):
    return [device["cause"] or device["verdict"] for device in run.report["devices"]]


class SeveralGpus(Case):
    def test_healthy_cards_are_tested_at_the_same_time(self):
        run = sim.run([*THREE_CARDS, fault("delay", seconds=1, nth=1, gpu=0)], *ADDRESS)
        self.assert_outcome(run, PASS)
        self.assertEqual(outcomes(run), ["pass"] * 3)
        last_open = max(event["at"] for event in run.events("open"))
        self.assertLess(last_open, run.events("close", gpu=0)[0]["at"])
        self.assert_released(run)

    def test_trouble_on_the_middle_card(self):
        troubles = [
            (stuck(1), FAIL, "wrong-data"),
            (fault("drop", gpu=1), DEVICE_ERROR, "work-not-done"),
            (fault("lost", gpu=1), DEVICE_ERROR, "lost"),
            (fault("hang", gpu=1), DEVICE_ERROR, "hung"),
            (fault("hang", gpu=1, call="vkDestroyDevice"), DEVICE_ERROR, "hung"),
            (fault("fail", gpu=1, call="vkCreateDevice"), NOT_TESTED, "out-of-memory"),
        ]
        for trouble, status, cause in troubles:
            with self.subTest(trouble):
                env = ABANDONS if cause == "hung" else None
                run = sim.run([*THREE_CARDS, trouble], *ADDRESS, *HANG_TIMEOUT, env=env)
                self.assert_outcome(run, status, cause)
                self.assertEqual(outcomes(run), ["pass", cause, "pass"])

    def test_a_hang_while_one_card_opens_is_not_blamed_on_the_others(self):
        # The loader opens one device at a time, so the others may never get their turn.
        hang = fault("hang", gpu=1, call="vkCreateDevice")
        run = sim.run([*THREE_CARDS, hang], *ADDRESS, *HANG_TIMEOUT, env=ABANDONS)
        self.assert_outcome(run, DEVICE_ERROR, "hung")
        first, hung, last = (device["verdict"] for device in run.report["devices"])
        self.assertEqual(hung, "device-error")
        self.assertLessEqual({first, last}, {"pass", "not-tested"})

    def blamed_for_crash(self, *faults):
        run = sim.run([*THREE_CARDS, *faults], *ADDRESS, "-q", env=ABANDONS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        blamed = [d for d in run.report["devices"] if d["verdict"] == "device-error"]
        names = [device["name"] for device in blamed]
        self.assertLessEqual(set(re.findall("Card .", run.stderr)), set(names))
        self.assertEqual("problems" in run.report, not blamed)
        return names

    def test_a_crash_is_blamed_on_its_own_card(self):
        compiling = fault("delay", gpu=0, call="vkCreateComputePipelines", seconds=5)
        waiting = fault("delay", gpu=2, seconds=5)
        in_call = fault("crash", gpu=1, call="vkQueueSubmit", nth=2)
        for faults in (
            [fault("crash", gpu=1, call="vkDestroyDevice")],
            [fault("crash", gpu=1, call="vkCreateDevice")],
            [fault("crash", gpu=1, call="vkCreateComputePipelines"), compiling],
            [in_call, compiling, waiting],
            [fault("crash", gpu=1, nth=2), compiling],
        ):
            with self.subTest(faults):
                self.assertEqual(self.blamed_for_crash(*faults), ["Card B"])

    def test_a_crash_that_cannot_be_traced_is_blamed_on_no_card(self):
        # On the driver's own thread, while another card is as silent.
        late = fault("delay", gpu=1, seconds=2, nth=1)
        faults = [late, fault("crash", gpu=1, nth=2), fault("hang", gpu=2)]
        self.assertEqual(self.blamed_for_crash(*faults), [])

    def test_the_worst_outcome_decides_and_each_card_has_its_line(self):
        troubles = [fault("lost", gpu=0), stuck(2)]
        run = sim.run([*THREE_CARDS, *troubles], *ADDRESS, "-q")
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assertEqual(outcomes(run), ["lost", "pass", "wrong-data"])
        self.assertEqual(len(run.stdout.splitlines()), 3, run.stdout)

    def test_a_card_that_cannot_be_tested_is_not_passed_over(self):
        for card, cause in (
            (gpu(heap="16M", free="2M"), "busy"),
            (gpu(api="1.0"), "unsupported"),
        ):
            with self.subTest(cause):
                run = sim.run([gpu(heap="16M"), card], "--test", "memory.address")
                self.assert_outcome(run, NOT_TESTED, cause)
                self.assertEqual(outcomes(run), ["pass", cause])

    def test_a_card_that_has_gone_is_missed_and_the_rest_are_tested(self):
        run = sim.run(THREE_CARDS[:2], *ADDRESS, "--expect-devices", "3")
        self.assert_outcome(run, DEVICE_ERROR, "missing-device")
        self.assertEqual(outcomes(run), ["pass", "pass"])

    def test_only_the_chosen_card_is_opened(self):
        run = sim.run([*THREE_CARDS, stuck(0)], *ADDRESS, "--device", "0000:02:00.0")
        self.assert_outcome(run, PASS)
        self.assertEqual([event["gpu"] for event in run.events("open")], [1])


if __name__ == "__main__":
    unittest.main()
