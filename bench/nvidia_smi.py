"""Reads an NVIDIA card's power, clock and temperatures while a benchmark runs."""

import contextlib
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from datetime import datetime
from typing import Iterator


@dataclass
class Card:
    uuid: str
    limit_watts: float
    name: str


@dataclass
class Sample:
    at: float  # by time.time()
    watts: float
    megahertz: float
    celsius: float
    memory_celsius: float


def query(gpu: str, fields: str) -> list[str]:
    return [
        "nvidia-smi",
        f"--id={gpu}",
        f"--query-gpu={fields}",
        "--format=csv,noheader,nounits",
    ]


def find_card(gpu: str) -> Card:
    try:
        line = subprocess.check_output(
            query(gpu, "uuid,enforced.power.limit,name"), text=True
        )
        uuid, limit, name = line.strip().split(", ", 2)
        return Card(uuid, float(limit), name)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot measure: {error}")


def parse_sample(line: str) -> Sample:
    """Consumer cards do not tell their memory's temperature."""
    stamp, *values, memory = line.split(", ")
    at = datetime.strptime(stamp, "%Y/%m/%d %H:%M:%S.%f").timestamp()
    watts, megahertz, celsius = map(float, values)
    return Sample(
        at, watts, megahertz, celsius, float(memory.strip("[]").replace("N/A", "nan"))
    )


@contextlib.contextmanager
def sampling(card: Card, power: str) -> Iterator[list[Sample]]:
    """The list is filled when the block ends. `power` names the field of the watts."""
    fields = f"timestamp,{power},clocks.sm,temperature.gpu,temperature.memory"
    samples: list[Sample] = []
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(
            [*query(card.uuid, fields), "-lms", "100"], stdout=log
        ) as sampler:
            try:
                yield samples
            finally:
                sampler.terminate()
        log.seek(0)
        try:
            samples += map(parse_sample, log.read().split("\n")[:-1])
        except ValueError as error:
            sys.exit(f"cannot measure: {error}")
