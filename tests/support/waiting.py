"""Lets runs that sit out a hang or a delay do so at the same time.

Only one starts at a time, so they load the machine much as a single run does.
"""

import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import sim

STARTING = threading.Lock()


def is_waiting(log):
    return any(event.get("kind") in ("hang", "delay") for event in sim.read_log(log))


def run(items, *arguments, **options):
    """As sim.run(). No other starts until it has met a hang or a delay, or ended."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as pool:
        log = Path(folder, "sim.log")
        with STARTING:
            job = pool.submit(sim.run, items, *arguments, log=log, **options)
            while not job.done() and not is_waiting(log):
                time.sleep(0.02)
        return job.result()


def together(function, cases):
    """Pairs each case with its result. The function must use run()."""
    with ThreadPoolExecutor(len(cases)) as pool:
        return list(zip(cases, pool.map(function, cases)))


class Overlapping(unittest.TestCase):
    """Each of its tests has a thread, and must start gpuvet through run()."""

    @classmethod
    def setUpClass(cls):
        cls.threads = []

    def run(self, result=None):
        self.threads.append(threading.Thread(target=super().run, args=(result,)))
        self.threads[-1].start()

    @classmethod
    def tearDownClass(cls):
        for thread in cls.threads:
            thread.join()
