"""link.transfer tells corrupt copies from sound ones, and from ones never made."""

import unittest

from support import product, sim

NAME = "link.transfer"
DIRECTIONS = {"upload": 1, "download": 0}  # the parity of their sweep numbers
# Of the data alone: a receipt's nonce is random, so it would match in some runs only.
BAD_STORES = sim.fault("buffer", site=1, core=1, xor=4, match="0xff:3")


def run(*items, **options):
    return sim.run(items, "--test", NAME, "--seed", "1", **options)


class Sound(unittest.TestCase):
    def assert_passed(self, done):
        self.assertEqual(done.status, 0, done.output)
        test = done.tests[NAME]
        self.assertEqual((test["status"], test["word_errors"]), ("pass", 0))
        self.assertGreater(test["bytes_verified"], 0)
        self.assertGreater(test["bytes_per_second"], 0)

    def test_lavapipe(self):
        self.assert_passed(
            product.run("--allow-software", "--test", NAME, validate=True)
        )

    def test_minimum_device(self):
        self.assert_passed(run(sim.gpu(model="minimum"), validate=True))

    def test_transfers_shrink_to_what_can_be_had(self):
        done = run(sim.fault("refuse", above="200K"), validate=True)
        self.assert_passed(done)
        self.assertTrue(done.events("allocate", refused=True))

    def test_bytes_and_speed_are_those_of_the_copies(self):
        done = run(sim.gpu(speed="1G"), sim.fault("trace", commands=1))
        copied = [
            sum(event["bytes"] for event in done.events("command", on=direction))
            for direction in DIRECTIONS
        ]
        test = done.tests[NAME]
        relayed = sum(e["bytes"] for e in done.events("command", shader="link_relay"))
        self.assertEqual(copied, [(test["bytes_verified"] - 1.5 * relayed) / 2] * 2)
        self.assertAlmostEqual(test["bytes_per_second"] / sim.GIB, 1, delta=0.05)


class Faulty(unittest.TestCase):
    def test_one_wrong_bit_is_located(self):
        for direction, parity in DIRECTIONS.items():
            with self.subTest(direction):
                done = run(sim.fault("transfer", on=direction, at=0x1234, bit=9, nth=3))
                self.assertEqual(done.status, 1, done.output)
                test = done.tests[NAME]
                self.assertEqual((test["word_errors"], test["bit_errors"]), (1, 1))
                (error,) = test["errors"]
                self.assertEqual(
                    (error["offset"], error["sweep"]), (0x1234, 6 - parity)
                )
                wrong = int(error["expected"], 16) ^ int(error["actual"], 16)
                self.assertEqual(wrong, 1 << 9)

    def test_counts_are_exact_when_every_word_is_wrong(self):
        faults = [sim.fault("transfer", bit=bit, stride=4) for bit in (0, 31)]
        done = run(*faults, sim.fault("trace", commands=1))
        self.assertEqual(done.status, 1, done.output)
        test = done.tests[NAME]
        copied = sum(e["bytes"] for e in done.events("command", shader=""))
        self.assertEqual(test["word_errors"], copied // 4)
        self.assertEqual(test["bit_errors"], 2 * test["word_errors"])


class Blame(unittest.TestCase):
    """No memory test runs, so the link test has only its own evidence."""

    def finding(self, *items):
        done = run(*items)
        self.assertEqual(done.status, 1, done.output)
        (finding,) = done.device["diagnosis"]
        return finding["kind"], finding["summary"]

    def test_the_link_is_named_with_its_direction(self):
        up, down = "from the host to the GPU", "from the GPU to the host"
        cases = [
            ({"on": "upload"}, up),
            ({"on": "download", "every": 3}, down),
            ({"on": "dispatch", "shaders": "read"}, up),  # fails the self-check
            ({"on": "dispatch", "shaders": "write"}, down),  # spoils the receipts
            ({"shaders": "read,write", "rate": 0.3}, "between the host and the GPU"),
        ]
        for settings, direction in cases:
            with self.subTest(**settings):
                link = sim.fault("transfer", bit=5, stride="4K", **settings)
                kind, summary = self.finding(link)
                self.assertEqual(kind, "link")
                self.assertIn(direction, summary)

    def test_bad_memory_or_a_bad_core_is_not_the_link_and_does_not_hide_it(self):
        for item in (
            sim.fault("lane", bit=9, value=1, share=0.001),
            sim.fault("noise", per_mib=4),
            BAD_STORES,
        ):
            with self.subTest(item):
                kind, summary = self.finding(item)
                self.assertEqual(kind, "unknown")
                self.assertIn("rather than the link", summary)
                link = sim.fault("transfer", on="upload", every=3)
                self.assertEqual(self.finding(item, link)[0], "link")

    def test_a_core_that_spoils_a_receipt_too_has_skipped_no_work(self):
        receipts = sim.fault("buffer", site=2, xor=4, from_=6)
        done = run(BAD_STORES, receipts)
        self.assertIn("work-not-done", done.device["reason"])
        self.assertEqual([x["kind"] for x in done.device["diagnosis"]], ["unknown"])

    def test_a_word_that_a_core_computed_wrongly_once_is_not_the_link(self):
        # The last product of the first row, in the first trip's second dispatch.
        once = {"nth": 3, "group": 0, "invocation": 0, "turn": 4}
        item = sim.fault("result", op="IMul", function="mix32", xor=1, **once)
        self.assertIn("rather than the link", self.finding(item)[1])


class Idle(unittest.TestCase):
    def assert_not_done(self, reason, fault):
        done = run(fault)
        self.assertTrue(done.faults())
        self.assertEqual((done.status, done.device["cause"]), (4, "work-not-done"))
        test = done.tests[NAME]
        self.assertEqual((test["status"], test["word_errors"]), ("error", 0))
        self.assertIn(reason, test["reason"])

    def test_a_dropped_copy_is_not_wrong_data(self):
        for direction, way in (("upload", "to"), ("download", "from")):
            with self.subTest(direction):
                fault = sim.fault("drop", on=direction, nth=3)
                self.assert_not_done(f"{way} the device never arrived", fault)

    def test_a_dispatch_dropped_or_cut_short(self):
        for kind, nth in (("drop", 6), ("drop", 7), ("cut", 3)):
            with self.subTest(kind=kind, nth=nth):
                self.assert_not_done("did not confirm", sim.fault(kind, nth=nth))

    def test_a_relay_dropped_or_cut_short(self):
        for kind in ("drop", "cut"):
            with self.subTest(kind):
                fault = sim.fault(kind, shader="link_relay", nth=2)
                self.assert_not_done("never arrived", fault)

    def test_a_device_that_cannot_count_fails_the_self_check(self):
        for op in ("BitCount", "INotEqual", "IEqual"):
            with self.subTest(op):
                self.assert_not_done("self-check", sim.fault("remove", op=op))


if __name__ == "__main__":
    unittest.main()
