"""--errors and --follow-errors."""

import csv
import io
import json
import re
import shlex
import unittest

from running import ENDLESS, SMALL, STUCK_BIT, UNHURRIED, RunningTest
from support import product, sim
from support.sim import KIB, MIB

SPAN = 128 * KIB


def rows_of(text: str) -> list[dict[str, str]]:
    assert text.startswith("device,pci,test,"), text[:200]
    return list(csv.DictReader(io.StringIO(text), strict=True))


def offsets(rows: list[dict[str, str]]) -> list[int]:
    return [int(row["offset"], 0) for row in rows]


class Errors(RunningTest):
    def test_a_sound_card_gives_the_header_alone(self) -> None:
        run = sim.run([], *SMALL, "--errors=-")
        self.assertEqual((run.status, rows_of(run.stdout)), (0, []))
        self.assertNotIn("--errors", run.stderr)

    def test_scattered_errors_are_all_listed_for_every_device(self) -> None:
        cells = [(n * SPAN // 3 // 4 * 4, n % 32) for n in range(95)]
        items = [sim.gpu(pci="0000:01:00.0"), sim.gpu(pci="0000:02:00.0")]
        items += [
            sim.fault("dead", gpu=0, offset=4 * KIB, size=8),
            *(sim.fault("stuck", gpu=1, offset=o, bit=b, value=0) for o, b in cells),
        ]
        run = sim.run(items, "--size=4M", "--test=memory.ones-zeros", "--errors=-")
        rows = rows_of(run.stdout)
        self.assertEqual(sorted(offsets(rows[:2])), [4 * KIB, 4 * KIB + 4])
        self.assertEqual([row["device"] for row in rows], ["0"] * 2 + ["1"] * 95)
        rows = sorted(rows[2:], key=lambda row: row["offset"])
        for row, (offset, bit) in zip(rows, cells):
            self.assertLessEqual(float(row.pop("seconds")), run.report["seconds"])
            self.assertEqual(
                row,
                {
                    "device": "1",
                    "pci": "0000:02:00.0",
                    "test": "memory.ones-zeros",
                    "pass": "1",
                    "sweep": "2",
                    "place": "region",
                    "offset": f"0x{offset:010x}",
                    "expected": "0xffffffff",
                    "actual": f"0x{0xFFFFFFFF ^ 1 << bit:08x}",
                    "wrong_bits": f"0x{1 << bit:08x}",
                    "wrong_bit_count": "1",
                    "burst_word": str(offset // 4 % 16),
                    "after_pause": "0",
                    "source_offset": "",
                    "injected_run": "0",
                },
            )
        self.assertNotIn("leaves out", run.stderr)

    def test_a_flood_gives_16_words_of_each_span_and_says_so(self) -> None:
        dead = sim.fault("dead", size=MIB)
        run = sim.run([dead], "--size=2M", "--test=memory.ones-zeros", "--errors=-")
        listed = offsets(rows_of(run.stdout))
        self.assertEqual(len(set(listed)), 128)
        self.assertEqual(
            [offset // SPAN for offset in listed], sorted([*range(8)] * 16)
        )
        self.assertIn(
            "lists 128 of its 262,144 wrong words, and leaves out 262,016", run.stderr
        )

    def test_wrong_transfers_are_told_from_wrong_memory(self) -> None:
        fault = sim.fault("transfer", bit=5, at=4096, min=64 * KIB)
        run = sim.run([fault], "--size=1M", "--test=link.transfer", "--errors=-")
        rows = rows_of(run.stdout)
        self.assertEqual(len(rows), len(run.tests["link.transfer"]["errors"]))
        self.assertEqual({row["place"] for row in rows}, {"buffer"})

    def test_a_killed_run_leaves_its_list(self) -> None:
        path = self.folder / "errors.csv"
        process = self.start([STUCK_BIT, UNHURRIED], *ENDLESS, "--errors", path)
        self.wait_until(lambda: path.exists() and rows_of(path.read_text()))
        process.kill()
        self.assertEqual(set(offsets(rows_of(path.read_text()))), {64})

    def test_a_lost_list_never_passes(self) -> None:
        run = sim.run([], *SMALL, "--errors=/dev/full")
        self.assertEqual((run.status, run.report["cause"]), (3, "io"))

    def test_usage_errors(self) -> None:
        self.path.write_text("{}")
        for arguments, message in [
            ([f"--errors={self.folder}/no/such.csv"], "No such file"),
            (["--errors=-", "--html=-"], "cannot both write"),
            (["--errors=-", "--list-tests"], "a list has no wrong words"),
            (["report", "--errors=-", self.folder], "one saved report"),
            (["report", "--errors=-", self.path, self.path], "one saved report"),
            (["report", "--errors", self.path, self.path], "would overwrite"),
            (["--follow-errors", "--profile=soak"], "runs stress.memory alone"),
            (["--follow-errors", "--skip=memory.*"], "runs stress.memory alone"),
        ]:
            with self.subTest(arguments):
                run = product.run(*map(str, arguments), report=False)
                self.assertEqual((run.status, run.stdout), (2, ""))
                self.assertIn(message, run.stderr)

    def test_a_saved_report_gives_its_samples_and_its_names_stay_text(self) -> None:
        run = sim.run([sim.fault("dead", size=256 * KIB)], *SMALL)
        (test,) = run.device["tests"]
        test["name"] = '=1+1,"x"\n'
        self.path.write_text(json.dumps(run.report))
        saved = product.run("report", "--errors=-", str(self.path), report=False)
        rows = rows_of(saved.stdout)
        self.assertEqual(offsets(rows), [error["offset"] for error in test["errors"]])
        self.assertEqual({row["test"] for row in rows}, {'\'=1+1,"x"\\x0a'})
        self.assertIn("at most 64 wrong words", saved.stderr)

    def test_an_unreadable_report_gives_no_empty_list(self) -> None:
        self.path.write_text("{")
        run = product.run("report", "--errors=-", str(self.path), report=False)
        self.assertEqual((run.status, run.stdout), (3, ""))
        self.assertIn("one readable report", run.stderr)


class Following(RunningTest):
    OPTIONS = ("--follow-errors", "--size=4M", "--seed=1", "--passes=2")

    def test_it_finds_the_range_and_keeps_to_it(self) -> None:
        # Whatever is written, this word reads wrong.
        offset = 2 * MIB + SPAN + 64
        dead = sim.fault("dead", offset=offset, size=4, value=0x12345678)
        trace = sim.fault("trace", commands=1)
        run = sim.run([dead, trace], *self.OPTIONS, "--errors=-")
        followed, test = run.device["followed"], run.tests["stress.memory"]
        self.assertEqual((run.status, list(run.tests)), (1, ["stress.memory"]))
        self.assertEqual((followed["offset"], followed["bytes"]), (offset - 64, MIB))
        self.assertEqual(followed["wrong_words"] * MIB, followed["bytes_read"])
        self.assertGreater(followed["wrong_words_per_second"]["min"], 0)
        # The test's own counts are of one round over the whole region in each pass.
        self.assertEqual((test["word_errors"], test["bytes_verified"]), (6, 24 * MIB))
        swept = [0] * 32
        for event in run.events("command", on="dispatch"):
            if event["shader"].startswith("sweep_invert") and event["offset"] >= 0:
                for span in range(event["bytes"] // SPAN):
                    swept[event["offset"] // SPAN + span] += 1
        rounds = followed["wrong_words"] // 3
        self.assertGreaterEqual(rounds, 2)
        self.assertEqual(swept, [4] * 17 + [4 + 2 * rounds] * 8 + [4] * 7)
        self.assertEqual(offsets(rows_of(run.stdout)), [offset] * (6 + 3 * rounds))
        self.assertRegex(run.stderr, "Followed: +1 MiB from offset 0x220000: ")

        again = sim.run([dead], *shlex.split(run.device["replay"])[1:])
        self.assertEqual(again.device["passes"], 2)
        self.assertEqual(again.device["followed"]["offset"], followed["offset"])

    def test_it_stays_there_when_the_errors_end(self) -> None:
        flip = sim.fault("flip", offset=64, bit=3, shader="sweep_invert*", count=1)
        run = sim.run([flip], *self.OPTIONS)
        followed = run.device["followed"]
        self.assertEqual((run.status, followed["wrong_words"]), (1, 0))
        self.assertGreaterEqual(followed["bytes_read"], 2 * 3 * MIB)
        self.assertEqual(followed["wrong_words_per_second"]["max"], 0)

    def test_an_injected_error_is_followed(self) -> None:
        followed = sim.run([], *self.OPTIONS, "--inject=3M:7").device["followed"]
        self.assertEqual(followed["offset"], 3 * MIB)
        self.assertEqual(followed["wrong_words"] * MIB, followed["bytes_read"])

    def test_a_sound_card_passes_with_nothing_followed(self) -> None:
        run = sim.run([], "--follow-errors", "1", "1")
        self.assertEqual((run.status, "followed" in run.device), (0, False))

    def test_it_logs_the_rate_until_it_is_stopped(self) -> None:
        page = self.folder / "page.html"
        options = ("--follow-errors", "--size=1M", "--html", page)
        process = self.start([STUCK_BIT, UNHURRIED], *options)
        assert process.stdout
        line = r"[\d.,]+ wrong words/s, (steady|rising|falling), in 256 KiB from offset"
        self.assertTrue(any(re.search(line, text) for text in process.stdout))
        process.terminate()
        process.communicate(timeout=60)
        self.assertEqual(process.returncode, 1)
        self.assertIn("Error rate over time", page.read_text())


if __name__ == "__main__":
    unittest.main()
