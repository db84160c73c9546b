"""Runs gpuvet on the simulated GPU. docs/simulated-gpu.md lists what it can do."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable, Mapping, Optional
from urllib.parse import quote

from support import product

LAYER = "VK_LAYER_GPUVET_sim"
LAYER_DIR = product.BUILD_DIR / "tests" / "sim"
BAD_SPECIFICATION = 125  # the status with which the layer ends the process

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30


def fault(kind: str, /, **settings: Any) -> str:
    """One item of a specification.

    In a keyword, `_` stands for `-`, and a trailing one is dropped (`with_`, `from_`).
    Settings that are None are left out.
    """
    words = [kind]
    for key, value in settings.items():
        if value is not None:
            text = value if isinstance(value, (str, bytes)) else f"{value + 0}"
            name = key.rstrip("_").replace("_", "-")
            words.append(f"{name}={quote(text, safe='/:,*')}")
    return " ".join(words)


def gpu(**settings: Any) -> str:
    """Each of these adds a GPU. With none, there is one discrete card."""
    return fault("gpu", **settings)


def environment(
    items: Iterable[str] = (), log: Optional[Path] = None
) -> dict[str, str]:
    """What to add to product.environment() to put the layer under a program."""
    logging = [fault("log", path=str(log))] if log else []
    return {
        "VK_LAYER_PATH": f"/usr/share/vulkan/explicit_layer.d:{LAYER_DIR}",
        "VK_INSTANCE_LAYERS": LAYER,
        "GPUVET_SIM": "; ".join([*logging, *items]),
    }


def read_log(path: Path) -> list[Any]:
    """The events so far; a line that is still being written is left out."""
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


@dataclass
class Run(product.Run):
    log: list[Any]

    def events(self, event: str, **fields: Any) -> list[Any]:
        wanted = {"event": event, **fields}.items()
        return [entry for entry in self.log if wanted <= entry.items()]

    def faults(self, kind: Optional[str] = None) -> list[Any]:
        """Each time that a fault struck. Assert on it, or a test may prove nothing."""
        return self.events("fault", kind=kind) if kind else self.events("fault")


def run(
    items: Iterable[str],
    *arguments: str,
    env: Optional[Mapping[str, str]] = None,
    log: Optional[Path] = None,
    **options: Any,
) -> Run:
    """As product.run(), on the GPUs and with the faults that `items` describe."""
    with tempfile.TemporaryDirectory() as folder:
        log = log or Path(folder, "sim.log")
        variables = {**environment(items, log), **(env or {})}
        done = product.run(*arguments, env=variables, **options)
        assert done.status != BAD_SPECIFICATION, done.stderr
        return Run(**vars(done), log=read_log(log))
