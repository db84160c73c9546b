"""Errors by address bit, burst, lane and channel, in the JSON and on the page."""

import functools
import re
import unittest

import saved
from support import sim
from support.sim import KIB, MIB

# Bit 9 of word 5 of each 256 bytes, in a range that begins and ends inside spans.
START, SIZE = MIB + 36 * KIB, 300 * KIB
WRONG = range(START + 20, START + SIZE, 256)
LANE = sim.fault("lane", bit=5 * 32 + 9, value=1, burst=256, offset=START, size=SIZE)


@functools.cache
def run_with_lane():
    card = sim.gpu(max_allocation="512K")
    tests = "memory.ones-zeros,memory.scatter,memory.modulo"
    return sim.run([card, LANE], "--size=3M", "--shifts=2", "--test", tests)


def with_channels(report, **fields):
    memory = report["devices"][0]["memory"]
    for key in [key for key in memory if "channel" in key]:
        del memory[key]
    memory.update(fields)
    return report


def bars(page, chart):
    """(title, is bold, height of the bar, height of the mark for chance) of each."""
    section = re.search(f"<section class='spread {chart}'>.*?</section>", page, re.S)[0]
    pattern = r"<div( data-wrong)? title='(.*?)'><p>(?:.*height:(.*?)%)?.*bottom:(.*?)%"
    return [
        (title, bool(bold), float(height or 0), float(chance))
        for bold, title, height, chance in re.findall(pattern, section)
    ]


class Counts(saved.Case):
    def test_they_are_those_of_the_broken_words(self):
        test = run_with_lane().tests["memory.ones-zeros"]
        self.assertEqual(test["word_errors"], len(WRONG))
        self.assertEqual(
            test["evidence"]["words_by_address_bit"],
            [sum(offset >> bit & 1 for offset in WRONG) for bit in range(48)],
        )

    def test_every_test_puts_them_in_one_word_of_the_burst(self):
        for name, test in run_with_lane().tests.items():
            with self.subTest(name):
                words, evidence = test["word_errors"], test["evidence"]
                self.assertGreater(words, 0)
                self.assertEqual(
                    evidence["words_by_burst_word"], [0] * 5 + [words] + [0] * 10
                )
                self.assertEqual(evidence["words_by_burst_position"], [0, words, 0, 0])

    def test_a_shader_that_miscounts_addresses_fails_its_self_check(self):
        fault = sim.fault("remove", op="BitwiseXor", function="line_from_first")
        run = sim.run([fault], "--size=1M", "--test=memory.ones-zeros")
        self.assertEqual((run.status, run.report["cause"]), (4, "work-not-done"))


class Page(saved.Case):
    def page(self, report):
        return self.render("html", self.save("r.json", report))

    def test_address_bits_are_drawn_against_chance(self):
        run = run_with_lane()
        report = {**run.report, "devices": [{**run.device}]}
        report["devices"][0]["tests"] = [run.tests["memory.ones-zeros"]]
        page = self.page(report)
        drawn = bars(page, "address-bits")
        self.assertEqual(len(drawn), 20)
        for bit, (title, bold, height, chance) in zip(range(21, 1, -1), drawn):
            count = sum(offset >> bit & 1 for offset in WRONG)
            self.assertEqual(title, f"bit {bit}: {count:,} of 1,200 wrong words")
            self.assertEqual(bold, count in (0, len(WRONG)))
            self.assertAlmostEqual(height, 100 * count / len(WRONG), delta=0.06)
            self.assertEqual(chance, 33.3 if bit >= 20 else 50)
        self.assertEqual(
            [title for title, bold, _, _ in bars(page, "burst") if bold],
            ["word 5: 1,200 of 1,200 wrong words"],
        )
        self.assertRegex(page, "byte 2: none.*'1,200 wrong bits'>byte 1: 100")

    def test_an_earlier_report_gains_no_counts(self):
        page = self.page(saved.failing())
        self.assertIn("Wrong bits by position", page)
        self.assertNotIn("<section class='spread", page)
        self.assertNotIn("address_bit", self.render("json", self.folder / "r.json"))

    def test_channels_are_drawn(self):
        places = [0, 0, 60, 0, 4, 0]
        report = with_channels(
            saved.failing(), channels=6, failing_places_by_channel=places
        )
        page = self.page(report)
        self.assertIn("lies in 2 of 6 channels", page)
        self.assertIn("name no chip", page)
        self.assertEqual(
            [bar[:2] for bar in bars(page, "channels")],
            [
                (f"channel {n}: {count} of 64 failing places", count > 0)
                for n, count in enumerate(places)
            ],
        )


class Channels(saved.Case):
    def test_the_count_or_the_reason_is_shown_and_is_no_warning(self):
        for fields, words in [
            ({"channels": 94}, "94 memory channels"),
            ({"channels_reason": "no clear gap"}, "Cannot be measured: no clear gap."),
        ]:
            path = self.save("r.json", with_channels(saved.passing(), **fields))
            text = self.report(path).stdout
            self.assertRegex(text, f"Coverage: .*\n  Channels: +{words}")
            self.assertNotIn("Warning", text)
            self.assertIn(f"<dt>Channels</dt><dd>{words}", self.render("html", path))
            memory = self.as_json(path)["devices"][0]["memory"]
            self.assertEqual(memory["channels"], fields.get("channels"))

    def test_nothing_is_said_where_nothing_was_tried(self):
        path = self.save("r.json", with_channels(saved.passing()))
        self.assertNotIn("Channels", self.report(path).stdout)

    def test_places_in_channels_that_are_not_there_are_refused(self):
        report = with_channels(
            saved.failing(), channels=1, failing_places_by_channel=[1, 2]
        )
        run = self.report(self.save("r.json", report))
        self.assertEqual(run.status, 3)
        self.assertIn("failing_places_by_channel", run.output)


if __name__ == "__main__":
    unittest.main()
