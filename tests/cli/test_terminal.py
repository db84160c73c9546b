"""The live display, on a pseudo-terminal."""

import re
import unittest
from typing import Iterable

from running import ENDLESS, SMALL, STUCK_BIT, UNHURRIED
from support import product, sim
from support.terminal import Terminal

COLOR = r"\x1b\[[\d;]+m"


def start(items: Iterable[str], *arguments: str, **variables: str) -> Terminal:
    env = {**sim.environment([*items, UNHURRIED]), **variables}
    return Terminal([product.GPUVET, *arguments], env)


def words(text: str) -> list[str]:
    """Without figures and their units, which differ from run to run."""
    return re.findall(r"[A-Za-z]{3,}", text)


class LiveDisplay(unittest.TestCase):
    def test_a_bar_and_a_line_for_each_gpu(self) -> None:
        faulty = sim.fault("stuck", offset=64, bit=1, value=1, gpu=1)
        with start([sim.gpu(), sim.gpu(), faulty], *ENDLESS) as terminal:
            terminal.wait_for(r"\[[#-]+\] +\d+% +(1:00:00|59:\d\d) left")
            terminal.wait_for(r"GPU 0  memory.ones-zeros +[\d.]+ GB/s  0 errors")
            terminal.wait_for(rf"GPU 1  memory.ones-zeros .*{COLOR}[1-9]\d* errors")
            terminal.type("\x03")
            self.assertEqual(terminal.finish(), 1)
        self.assertNotRegex("\n".join(terminal.screen()), r"\[[#-]+\]")

    def test_what_remains_is_what_a_pipe_gets(self) -> None:
        arguments = (*SMALL, "--passes=10", "--seed=1", "-v")
        with start([], *arguments) as terminal:
            self.assertEqual(terminal.finish(), 0)
        self.assertRegex(terminal.text, r"\[[#-]+\]")
        piped = sim.run([], *arguments, report=False).stdout
        # A slow run adds a line every few seconds, which counts the errors.
        shown, piped = (
            re.sub(r".* 0 errors.*", "", text)
            for text in ("\n".join(terminal.screen()), piped)
        )
        self.assertEqual(words(shown), words(piped))
        too_wide = [line for line in terminal.screen() if len(line) > 80]
        self.assertEqual([line for line in too_wide if "Replay" not in line], [])

    def test_it_follows_the_width(self) -> None:
        with start([], *ENDLESS) as terminal:
            terminal.wait_for(r"\[[#-]{50}\]")
            terminal.resize(30)
            frame = terminal.wait_for(r"\r(\[[#-]{5,25}\].*)\x1b\[K\r+\n(.*?)\x1b\[K")
        self.assertLess(max(len(frame[1]), len(frame[2])), 30)
        self.assertRegex(frame[2], "GPU 0 .*0 errors")

    def test_no_color(self) -> None:
        with start([STUCK_BIT], *SMALL, "--passes=10", NO_COLOR="1") as terminal:
            self.assertEqual(terminal.finish(), 1)
        self.assertRegex(terminal.text, r"\[[#-]+\]")
        self.assertNotRegex(terminal.text, COLOR)

    def test_a_dumb_terminal_gets_plain_lines(self) -> None:
        with start([STUCK_BIT], *SMALL, "--passes=10", TERM="dumb") as terminal:
            self.assertEqual(terminal.finish(), 1)
        self.assertIn("memory.ones-zeros", terminal.text)
        self.assertNotIn("\x1b", terminal.text)

    def test_a_background_job_does_not_draw_over_the_prompt(self) -> None:
        job = [
            "bash",
            "-mc",
            '"$@" & wait $!',
            "-",
            product.GPUVET,
            *SMALL,
            "--passes=9",
        ]
        with Terminal(job, sim.environment([UNHURRIED])) as terminal:
            self.assertEqual(terminal.finish(), 0)
        self.assertIn("memory.ones-zeros", terminal.text)
        self.assertNotRegex(terminal.text, r"\[[#-]+\]")

    def test_quiet_draws_nothing(self) -> None:
        with start([], *SMALL, "--passes=10", "-q") as terminal:
            self.assertEqual(terminal.finish(), 0)
        self.assertEqual(terminal.text.count("\n"), 1)

    def test_outside_text_stays_text(self) -> None:
        text = "A\x1b]0;title\x07\x1b[2J\u009b"
        with start([sim.gpu(name=text)], *SMALL, "--label", text) as terminal:
            self.assertEqual(terminal.finish(), 0)
        self.assertIn("title", "".join(terminal.screen()))
        self.assertNotIn("\u009b", terminal.text)


if __name__ == "__main__":
    unittest.main()
