"""A private one-node Slurm. Its daemons bind every address, so the caller must be in a
network namespace of its own."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterator, Mapping, cast

NODE = "node1"

CONFIGURATION = """\
ClusterName=gpuvet
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.file.log
SlurmdLogFile={folder}/slurmd.file.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName={node} NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2 Gres=gpu:2
PartitionName=all Nodes={node} Default=YES State=UP
"""


def in_own_network() -> bool:
    current = os.readlink("/proc/self/ns/net")
    return os.environ.get("GPUVET_OUTER_NETWORK", current) != current


def enter_own_network() -> None:
    """Starts this program again, in a new network namespace."""
    if not in_own_network():
        os.environ["GPUVET_OUTER_NETWORK"] = os.readlink("/proc/self/ns/net")
        os.execvp("unshare", ["unshare", "--net", sys.executable, *sys.argv])


def wait_until(condition: Callable[[], object], what: str) -> None:
    limit = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < limit, f"timed out waiting for {what}"
        time.sleep(0.2)


class Slurm:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self.folder = folder
        self.environment = {**environment, "SLURM_CONF": str(folder / "slurm.conf")}
        self.daemons: dict[str, "subprocess.Popen[bytes]"] = {}

    def start(self, settings: Mapping[str, str]) -> None:
        assert in_own_network(), "call enter_own_network() first"
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        # Name lookup fails on a host whose only address is 127.0.0.1.
        subprocess.run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"], check=True)

        folder = self.folder
        host = socket.gethostname().split(".")[0]
        text = CONFIGURATION.format(host=host, folder=folder, node=NODE)
        text += "".join(f"{name}={value}\n" for name, value in settings.items())
        (folder / "slurm.conf").write_text(text)
        # Slurm only asks that a GPU's file exist.
        for number in range(2):
            (folder / f"gpu{number}").symlink_to(("/dev/null", "/dev/zero")[number])
        (folder / "gres.conf").write_text(f"Name=gpu File={folder}/gpu[0-1]\n")
        (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)

        files = (
            f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")
        )
        self.spawn("munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists, "munged")
        self.spawn("slurmctld", "-D")
        self.spawn("slurmd", "-D", "-N", NODE)
        wait_until(lambda: self.node_state()[0] == "idle", "the node")

    def spawn(self, name: str, *arguments: str) -> None:
        with open(self.folder / f"{name}.log", "ab") as log:
            self.daemons[name] = subprocess.Popen(
                [f"/usr/sbin/{name}", *arguments],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def end(self, name: str) -> None:
        daemon = self.daemons.pop(name)
        daemon.terminate()
        try:
            daemon.wait(20)
        except subprocess.TimeoutExpired:
            daemon.kill()
            daemon.wait()

    def stop(self) -> None:
        for name in "slurmd", "slurmctld", "munged":
            if name in self.daemons:
                self.end(name)

    @contextmanager
    def without(self, name: str) -> Iterator[None]:
        """Stops a daemon, and starts it again."""
        arguments = cast(list[str], self.daemons[name].args)[1:]
        self.end(name)
        try:
            yield
        finally:
            self.spawn(name, *arguments)

    def slurmd_start_time(self) -> str:
        """It changes when a new slurmd has registered."""
        node = self.run("scontrol", "show", "node", NODE).stdout
        return "".join(re.findall(r"SlurmdStartTime=(\d\S+)", node))

    def run(
        self, *command: object, **variables: str
    ) -> "subprocess.CompletedProcess[str]":
        for name, daemon in self.daemons.items():
            assert daemon.poll() is None, (self.folder / f"{name}.log").read_text()
        return subprocess.run(
            list(map(str, command)),
            env={**self.environment, **variables},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
            check=False,
        )

    def node_state(self) -> tuple[str, str]:
        """The node's state, and the reason for it."""
        line = self.run("sinfo", "--noheader", "--format=%T|%E").stdout.strip()
        state, _, reason = line.partition("|")
        return state, reason

    def settled_state(self) -> tuple[str, str]:
        """The same, once every job and its epilog has ended."""
        wait_until(lambda: not self.run("squeue", "--noheader").stdout, "the queue")
        wait_until(lambda: self.node_state()[0] in ("idle", "drained"), "the node")
        return self.node_state()

    def resume(self) -> None:
        self.run("scontrol", "update", f"NodeName={NODE}", "State=RESUME")
        wait_until(lambda: self.node_state()[0] == "idle", "the node")
