"""A program on a pseudo-terminal, and what that terminal would show."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from typing import Mapping, Optional, Sequence

from support import product

TOKEN = re.compile(r"\x1b\[(\d*)([A-Za-z])|(.)", re.DOTALL)


class Terminal:
    def __init__(
        self,
        command: Sequence[str],
        env: Mapping[str, str],
        columns: int = 80,
        cwd: Optional[str] = None,
    ) -> None:
        self.received = b""
        self.master, slave = pty.openpty()
        self.resize(columns)
        variables = product.environment()
        variables.pop("NO_COLOR", None)
        self.process = subprocess.Popen(
            command,
            env={**variables, "TERM": "xterm", **env},
            cwd=cwd,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    @property
    def text(self) -> str:
        return self.received.decode(errors="replace")

    def resize(self, columns: int) -> None:
        size = struct.pack("HHHH", 24, columns, 0, 0)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def type(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def read(self, until: float) -> bool:
        """False once the program has closed the terminal."""
        ready = select.select([self.master], [], [], max(until - time.monotonic(), 0))
        assert ready[0] and time.monotonic() < until, self.text[-2000:]
        try:
            self.received += os.read(self.master, 65536)
        except OSError:
            return False
        return True

    def wait_for(self, pattern: str, start: int = 0) -> "re.Match[str]":
        until = time.monotonic() + 60
        while not (match := re.search(pattern, self.text[start:])):
            assert self.read(until), f"no {pattern!r} in {self.text[-2000:]!r}"
        return match

    def finish(self) -> int:
        until = time.monotonic() + 60
        while self.read(until):
            pass
        return self.process.wait(60)

    def screen(self) -> list[str]:
        """The lines that remain. A sequence that gpuvet should not send is an error."""
        lines, row, column = [""], 0, 0
        for count, command, character in TOKEN.findall(
            re.sub(r"\x1b\[[\d;]*m", "", self.text)
        ):
            if command == "A":
                row -= int(count)
                assert row >= 0
            elif command in ("J", "K") and not count:
                lines[row] = lines[row][:column]
                lines = lines[: row + 1] if command == "J" else lines
            elif character == "\r":
                column = 0
            elif character == "\n":
                row += 1
                lines += [""] * (row + 1 - len(lines))
            else:
                assert character >= " ", (count, command, character)
                line = lines[row].ljust(column)
                lines[row] = line[:column] + character + line[column:][1:]
                column += 1
        return lines
