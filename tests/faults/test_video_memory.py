"""What is called video memory is video memory, and nearly all of it is tested."""

import tempfile
import unittest
from pathlib import Path

from support import sim
from support.sim import MIB, fault

CARD = {"heap": "64M", "max_allocation": "8M", "speed": "100G"}
ADDRESS = ("--test", "memory.address")
CONSTANTS = ("--size", "8M", "--test", "memory.ones-zeros")


def memory(run):
    return run.device["memory"]


def region(run):
    return [event for event in run.events("allocate") if event["offset"] >= 0]


def words(run):
    return " ".join(run.stdout.split())


class Placement(unittest.TestCase):
    # Before the first pass, one of 4 allocations is written twice, the others once.
    LATER = {"shader": "sweep_write", "from_": 3}

    def test_a_sound_card_has_all_its_memory_counted(self):
        run = sim.run([sim.gpu(**CARD)], "--size", "32M", *ADDRESS, "--strict")
        self.assertEqual(run.status, 0, run.output)
        self.assertEqual(
            set(memory(run)), {"heap_bytes", "tested_bytes", "allocations", "channels"}
        )

    def test_memory_that_moves_during_a_pass_is_found_and_not_counted(self):
        moved = fault("slow", offset="8M", size="8M", **self.LATER)
        run = sim.run([sim.gpu(**CARD), moved], "--size", "32M", *ADDRESS)
        self.assertEqual(run.status, 0, run.output)
        self.assertEqual(memory(run)["slow"]["first_offset"], 8 * MIB)
        self.assertEqual(memory(run)["host_bytes"], 8 * MIB)
        self.assertIn("Testing 32 MiB of 64 MiB (50.0%) Note", words(run))
        self.assertRegex(
            words(run), r"Coverage: 24 MiB of 64 MiB \(37.5%\), not counting 8"
        )
        self.assertIn("may not be on the GPU", run.device["warnings"][0])

    def test_memory_that_moves_after_a_whole_pass_warns_but_counts(self):
        moved = fault("slow", offset="8M", size="8M", shader="sweep_write", from_=6)
        run = sim.run(
            [sim.gpu(**CARD), moved], "--size", "32M", *ADDRESS, "--passes", "4"
        )
        self.assertEqual((run.status, len(run.device["warnings"])), (0, 1))
        self.assertNotIn("host_bytes", memory(run))

    def test_one_allocation_or_all_on_the_host_is_no_pass(self):
        for size, settings in (
            ("8M", {}),
            ("32M", {}),
            ("32M", {"shader": "sweep_write", "from_": 7}),
        ):
            with self.subTest(size=size, **settings):
                run = sim.run(
                    [sim.gpu(**CARD), fault("slow", **settings)],
                    "--size",
                    size,
                    *ADDRESS,
                )
                self.assertEqual(
                    (run.status, run.device["cause"]), (3, "busy"), run.output
                )
                self.assertEqual(memory(run)["host_bytes"], memory(run)["tested_bytes"])
                self.assertIn(
                    "no faster than the link", run.device["diagnosis"][0]["summary"]
                )

    def test_errors_on_the_host_do_not_condemn_the_card(self):
        moved = fault("slow", offset="8M", size="8M")
        for offset, is_cards in (9 * MIB, False), (MIB, True):
            cell = fault("stuck", offset=offset, bit=3, value=1)
            run = sim.run(
                [sim.gpu(**CARD), moved, cell], "--size", "16M", *CONSTANTS[2:]
            )
            self.assertEqual(run.status, 1)
            advice = run.device["diagnosis"][0]["advice"]
            self.assertEqual("Return the card" in advice, is_cards, advice)
            self.assertEqual("host's memory" in advice, not is_cards, advice)

    def test_slow_allocations_need_not_be_neighbours(self):
        moved = [fault("slow", offset=offset, size="8M") for offset in ("8M", "24M")]
        # The dead range has more wrong words than are sampled.
        crowd = fault("dead", offset="9M", size="64K")
        for offset, others, is_cards in (
            (17 * MIB, [], True),
            (25 * MIB, [], False),
            (25 * MIB, [crowd], False),
            (17 * MIB, [crowd], True),
        ):
            with self.subTest(offset=offset, crowded=bool(others)):
                faults = [
                    *moved,
                    *others,
                    fault("stuck", offset=offset, bit=3, value=1),
                ]
                run = sim.run(
                    [sim.gpu(**CARD), *faults], "--size", "32M", *CONSTANTS[2:]
                )
                self.assertEqual(run.status, 1)
                advice = run.device["diagnosis"][0]["advice"]
                self.assertEqual("host's memory" in advice, not is_cards, advice)

    def test_a_default_run_needs_most_of_its_region(self):
        for size, status in (("16M", 0), ("40M", 3)):
            with self.subTest(size):
                run = sim.run(
                    [sim.gpu(**CARD), fault("slow", offset="8M", size=size)], *ADDRESS
                )
                self.assertEqual(run.status, status, run.output)

    def test_slow_cards_and_shared_memory_are_not_accused(self):
        for settings in (
            {"speed": "4G", "link": 1.7},
            {"model": "integrated", "speed": "4G"},
            {"model": "radv-renoir", "speed": "4G", "link": 1},
            {"timestamps": 0, "link": 1},
        ):
            with self.subTest(**settings):
                card = sim.gpu(**{**CARD, **settings})
                run = sim.run([card], "--size", "8M", *ADDRESS, "--strict")
                self.assertEqual(run.status, 0, run.output)


class Compression(unittest.TestCase):
    def test_types_that_compress_are_avoided(self):
        for model, chosen in (("radv-gfx1200", 3), ("anv-xe2", 1)):
            with self.subTest(model):
                run = sim.run([sim.gpu(model=model, **CARD)], *CONSTANTS, "--strict")
                self.assertEqual(run.status, 0, run.output)
                self.assertEqual({event["type"] for event in region(run)}, {chosen})

    def test_compression_that_cannot_be_avoided_is_a_warning(self):
        card = sim.gpu(model="radv-polaris10", compressed=1, **CARD)
        run = sim.run([card], *CONSTANTS, "--passes", "2")
        self.assertEqual(run.status, 0)
        (warning,) = run.device["warnings"]
        self.assertIn("compress this memory (constants were copied 3.0 times", warning)
        self.assertEqual(
            sim.run([card], "--size", "8M", *ADDRESS, "--strict").status, 0
        )

    def test_a_refused_probe_fails_no_run(self):
        refusal = fault(
            "fail", call="vkCreateComputePipelines", shader="sweep_copy", result=-13
        )
        run = sim.run([sim.gpu(**CARD), refusal], *CONSTANTS, "--strict")
        self.assertEqual(run.status, 0, run.output)
        self.assertIn("whether memory is compressed", words(run))

    def test_a_few_slow_copies_are_not_taken_for_it(self):
        delays = fault("slow", shader="sweep_copy", every=2, count=6, factor=3)
        run = sim.run([sim.gpu(**CARD), delays], *CONSTANTS, "--strict")
        self.assertEqual((run.status, len(run.faults("slow"))), (0, 6))


class Pauses(unittest.TestCase):
    def test_the_card_stays_powered_so_a_fading_cell_is_found(self):
        cell = fault("fade", offset=0x2000, bit=4, value=0, idle=1.5)
        tests = ("--size", "1M", "--test", "memory.retention", "--retention", "2.5s")
        run = sim.run([cell, fault("suspend", seconds=1.5)], *tests)
        self.assertEqual(run.faults("suspend"), [])
        self.assertEqual(run.status, 1)
        self.assertEqual(run.device["diagnosis"][0]["kind"], "retention")
        # A card that sleeps sooner than gpuvet wakes it shows what would be missed.
        self.assertEqual(
            sim.run([cell, fault("suspend", seconds=0.1)], *tests).status, 0
        )


class Coverage(unittest.TestCase):
    def test_without_resizable_bar_the_window_is_counted_and_tested(self):
        for model in ("radv-polaris10", "anv-dg2-small-bar"):
            with self.subTest(model):
                card = sim.gpu(model=model, heap="64M")
                run = sim.run([card], *ADDRESS)
                self.assertEqual((run.status, memory(run)["heap_bytes"]), (0, 64 * MIB))
                main, window = region(run)
                self.assertEqual((main["heap"], window["heap"]), (0, 2))
                self.assertLessEqual(window["bytes"], 12 * MIB)
                cell = fault("stuck", offset=window["offset"] + 64, bit=1, value=1)
                self.assertEqual(sim.run([card, cell], *ADDRESS).status, 1)

    def test_a_window_into_the_main_heap_is_not_counted_twice(self):
        run = sim.run([sim.gpu(heap="64M")], *ADDRESS)
        self.assertEqual(memory(run)["heap_bytes"], 64 * MIB)
        self.assertEqual({event["heap"] for event in region(run)}, {0})

    def test_a_small_size_leaves_the_window_alone(self):
        run = sim.run([sim.gpu(model="radv-polaris10")], "--size", "8M", *ADDRESS)
        self.assertEqual({event["heap"] for event in region(run)}, {0})

    def test_intels_budget_costs_no_coverage(self):
        def tested(model):
            run = sim.run([sim.gpu(model=model, heap="128M", free="120M")], *ADDRESS)
            self.assertEqual(run.status, 0, run.output)
            return memory(run)["tested_bytes"]

        self.assertAlmostEqual(tested("anv-dg2"), tested("rebar"), delta=1.25 * MIB)

    def test_an_intel_card_that_is_busy_is_called_so(self):
        run = sim.run([sim.gpu(model="anv-dg2", heap="64M", free="30M")], *ADDRESS)
        self.assertEqual((run.status, run.device["cause"]), (3, "busy"))


class HiddenUsers(unittest.TestCase):
    """Without a privilege, Intel's budget says that the card is empty."""

    def run_beside(self, clients):
        with tempfile.TemporaryDirectory() as folder:
            for number, (card, client, line) in enumerate(clients):
                path = Path(folder, str(100 + number), "fdinfo", "5")
                path.parent.mkdir(parents=True)
                path.write_text(
                    f"pos:\t0\ndrm-client-id:\t{client}\ndrm-pdev:\t0000:{card}:00.0\n"
                    f"drm-total-local0:\t1 KiB\n{line}\n"
                )
            gpu = sim.gpu(model="anv-dg2", heap="64M", hides_others=1)
            return sim.run([gpu], *ADDRESS, env={"GPUVET_PROCFS": folder})

    def test_the_kernels_list_shows_that_it_is_busy(self):
        for line in (
            "drm-resident-local0:\t40960 KiB",
            "drm-resident-vram0:\t40 MiB",
            f"drm-resident-local0:\t{40 * MIB}",
        ):
            with self.subTest(line):
                run = self.run_beside([("01", 7, line)])
                self.assertEqual((run.status, run.device["cause"]), (3, "busy"))

    def test_each_client_of_this_card_counts_once(self):
        line = "drm-resident-local0:\t8 MiB"
        run = self.run_beside(
            [("01", 7, line), ("01", 7, line), ("01", 8, line), ("02", 9, line)]
        )
        self.assertEqual(run.status, 0, run.output)
        self.assertAlmostEqual(memory(run)["tested_bytes"], 40 * MIB, delta=1.25 * MIB)
        self.assertIn("what other users' programs hold", words(run))

    def test_without_that_list_more_is_left_and_a_note_says_why(self):
        run = self.run_beside([])
        self.assertAlmostEqual(memory(run)["tested_bytes"], 52 * MIB, delta=1.25 * MIB)
        self.assertIn("what other programs hold", words(run))


if __name__ == "__main__":
    unittest.main()
