"""The simulator's channels, faults of ranges and bad link do what the manual says."""

import struct
import unittest
from collections import Counter

from support import sim
from support.channels import channel_at
from support.sim import fault
from test_faults import ENV

PROBE = sim.LAYER_DIR / "probe" / "sim_memory_probe"
BYTES = 256 * sim.KIB
WORD = 0x5A5A5A5A
FILL, SET = f"fill={WORD}", f"set={WORD}"


def probe(items, *steps):
    run = sim.run(items, *steps, program=PROBE, report=False, env=ENV)
    assert run.status == 0, run.stderr
    return run


def errors(items, *steps):
    """For each step that shows words, the bits that differ from WORD's, by offset."""
    return [
        {
            4 * i: word ^ WORD
            for i, (word,) in enumerate(struct.iter_unpack(">I", bytes.fromhex(line)))
            if word != WORD
        }
        for line in probe(items, *steps).stdout.split()
    ]


class Channels(unittest.TestCase):
    def microseconds(self, items, offsets):
        run = probe(items, *(f"time=0:{offset}" for offset in offsets))
        return [float(line) for line in run.stdout.split()]

    def test_a_dead_channel_is_an_even_share_of_the_blocks(self):
        for count, interleave in ((8, 256), (6, 4096), (94, 128), (256, 128)):
            with self.subTest(count=count):
                gpu = sim.gpu(channels=count, interleave=interleave)
                dead = fault("dead", channel=3, value="random")
                (wrong,) = errors([gpu, dead], FILL, "download")
                words = range(0, BYTES, 4)
                ours = {at for at in words if channel_at(at, count, interleave) == 3}
                self.assertEqual(set(wrong), ours)
                self.assertAlmostEqual(4 * len(ours), BYTES / count, delta=interleave)

    def test_no_address_bit_tells_the_channel(self):
        blocks = [at for at in range(0, sim.MIB, 256) if channel_at(at, 8) == 3]
        for bit in range(8, 20):
            share = sum(at >> bit & 1 for at in blocks) / len(blocks)
            self.assertAlmostEqual(share, 0.5, delta=0.1)

    def test_lines_of_one_channel_contend(self):
        offsets = range(0, 8 * sim.KIB, 128)
        times = self.microseconds([sim.gpu(channels=4, interleave=128)], offsets)
        ratios = [
            time / (23 if channel_at(at, 4, 128) == channel_at(0, 4, 128) else 13)
            for at, time in zip(offsets, times)
        ]
        self.assertTrue(0.969 < min(ratios) < 0.98 and 1.02 < max(ratios) < 1.031)

    def test_without_channels_every_pair_contends(self):
        for time in self.microseconds([sim.gpu(jitter=0)], range(0, 2048, 256)):
            self.assertAlmostEqual(time, 23, delta=0.01)

    def test_timing_can_be_disturbed(self):
        slow = fault("slow", shader="channel_probe", nth=2, factor=3)
        times = self.microseconds([sim.gpu(jitter=0), slow], [0] * 3)
        self.assertEqual([round(time) for time in times], [23, 69, 23])

    def test_timing_is_no_copy(self):
        run = probe([fault("trace", commands=1)], "time=0:256")
        self.assertEqual([e["on"] for e in run.events("command")], ["dispatch"])

    def test_lanes_and_noise_keep_to_their_channel(self):
        for item in (
            fault("lane", bit=0, value=1, channel=5),
            fault("noise", per_mib=2000, bursts=0.5, burst=64, channel=5),
        ):
            with self.subTest(item):
                (wrong,) = errors([sim.gpu(channels=8), item], FILL, "download")
                self.assertEqual({channel_at(at, 8) for at in wrong}, {5})


class Lanes(unittest.TestCase):
    def test_adjacent_lines_take_a_value_or_flip(self):
        for value, low, high in ((0, 0x5, 0xA), (1, 0xA, 0x5), ("flip", 0xF, 0xF)):
            with self.subTest(value):
                item = fault("lane", bit=60, bits=8, value=value)
                expected = {at + 4: low << 28 for at in range(0, BYTES, 32)}
                expected.update({at + 8: high for at in range(0, BYTES, 32)})
                for steps in ((FILL,), (SET, "store")):
                    seen = errors([item], *steps, "download", "load")
                    self.assertTrue(seen == [expected] * 2)

    def test_a_byte_lane_can_be_noise(self):
        item = fault("lane", bit=40, bits=8, value="random")
        (wrong,) = errors([item], FILL, "download")
        self.assertEqual({at % 32 for at in wrong}, {4})
        self.assertEqual(set(wrong.values()), {byte << 8 for byte in range(1, 256)})

    def test_a_chance_is_drawn_afresh_and_a_share_is_not(self):
        for setting, again in (("chance", 0.1), ("share", 1)):
            with self.subTest(setting):
                item = fault("lane", bit=0, value=1, **{setting: 0.1})
                first, second = errors([item], *(FILL, "download") * 2)
                self.assertAlmostEqual(len(first) / (BYTES / 32), 0.1, delta=0.015)
                both = first.keys() & second.keys()
                self.assertAlmostEqual(len(both) / len(first), again, delta=0.04)


class Noise(unittest.TestCase):
    def test_reads_are_wrong_at_fresh_addresses(self):
        item = fault("noise", per_mib=1600, access="read")
        first, second = errors([item], FILL, "download", "load")
        for wrong in (first, second):
            self.assertAlmostEqual(len(wrong), 400, delta=70)
            single = [bits for bits in wrong.values() if bits & (bits - 1) == 0]
            self.assertGreater(len(single), 0.98 * len(wrong))
            self.assertEqual(len(set(single)), 32)
        self.assertLess(len(first.keys() & second.keys()), 10)

    def test_wrong_writes_last(self):
        item = fault("noise", per_mib=1600, access="write")
        for steps in ((FILL,), (SET, "store")):
            first, second = errors([item], *steps, "download", "load")
            self.assertAlmostEqual(len(first), 400, delta=70)
            self.assertEqual(first, second)

    def test_a_share_of_the_errors_are_whole_bursts(self):
        item = fault("noise", per_mib=800, bursts=0.25, burst=64, nth=1)
        (wrong,) = errors([item], FILL, "download")
        sizes = Counter(Counter(at // 64 for at in wrong).values())
        self.assertAlmostEqual(sizes[16], 50, delta=20)
        self.assertAlmostEqual(sizes[1], 150, delta=40)

    def test_it_follows_the_seed_and_keeps_to_its_range(self):
        items = [
            fault("noise", per_mib=9000, offset="8K", size="4K", seed=seed)
            for seed in (1, 1, 2)
        ]
        first, same, other = (errors([item], FILL, "load")[0] for item in items)
        self.assertEqual(first, same)
        self.assertNotEqual(first, other)
        self.assertEqual({at // 4096 for at in first}, {2})


class Link(unittest.TestCase):
    WRONG = {at: 1 << 5 for at in range(64, BYTES, 4096)}

    def test_shaders_meet_it_only_by_the_setting(self):
        steps = (SET, "relay", "show", "store", "download", "set=0", FILL, "load")
        cases = {
            None: [{}, {}, {}, {}],
            "read": [self.WRONG, {}, self.WRONG, {}],
            "write": [self.WRONG, {}, {}, self.WRONG],
        }
        for shaders, expected in cases.items():
            with self.subTest(shaders):
                on = "dispatch" if shaders else "upload"
                item = fault(
                    "transfer", bit=5, at=64, stride="4K", shaders=shaders, on=on
                )
                self.assertEqual(errors([item], *steps), expected)

    def test_copies_meet_it_as_well(self):
        item = fault("transfer", bit=5, at=64, stride="4K", shaders="read")
        self.assertEqual(errors([item], FILL, "download"), [self.WRONG])

    def test_a_copy_within_the_host_crosses_it_both_ways(self):
        for on in ("upload", "download", None):
            item = fault("transfer", bit=5, at=64, stride="4K", on=on)
            self.assertEqual(errors([item], SET, "echo"), [self.WRONG])


class Heaps(unittest.TestCase):
    def test_gpuvet_can_be_given_a_second_heap_that_it_cannot_map(self):
        run = sim.run(
            [sim.gpu(model="two-heaps", heap="64M", driver_name="radv")],
            *("--size", "max", "--test", "memory.address"),
        )
        self.assertEqual(run.status, 0, run.output)
        heaps = {e["heap"] for e in run.events("allocate") if e["offset"] >= 0}
        self.assertEqual(heaps, {0, 2})


if __name__ == "__main__":
    unittest.main()
