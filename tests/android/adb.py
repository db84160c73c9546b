"""Stands in for adb. The phone is this machine's shell, with its files under ADB_PHONE.

ADB_DEVICES is what `adb devices` lists, as SERIAL=STATE,... ADB_FAILS names a command,
`push` or `pull`, that breaks off. ADB_SHELL replaces sh, for example by Android's mksh.

The phone is unplugged while the file ADB_PHONE/unplugged exists. Its text is the status
with which an open shell ends: 255 in today's adb, and 0 in older ones.
"""

import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

PHONE = Path(os.environ["ADB_PHONE"])
UNPLUGGED = PHONE / "unplugged"
LISTED = os.environ["ADB_DEVICES"].split(",")
DEVICES = dict(entry.split("=") for entry in LISTED if entry)


def on_phone(text):
    return text.replace("/data/local/tmp", str(PHONE / "tmp"))


def shell(command):
    """As adbd: a session of its own, whose shell alone gets SIGHUP if the link ends."""

    def reset_signals():
        for number in (signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)

    process = subprocess.Popen(
        [os.environ.get("ADB_SHELL", "sh"), "-c", on_phone(command)],
        cwd="/",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=reset_signals,
    )
    streams = {process.stdout.fileno(): 1, process.stderr.fileno(): 2}
    try:
        while streams:
            if UNPLUGGED.exists():
                return int(UNPLUGGED.read_text() or 255)
            for stream in select.select(list(streams), [], [], 0.05)[0]:
                if data := os.read(stream, 4096):
                    os.write(streams[stream], data)
                else:
                    del streams[stream]
        return process.wait()
    finally:
        process.send_signal(signal.SIGHUP)


def main(command, *arguments):
    if command == "devices":
        print("List of devices attached")
        print("".join(f"{serial}\t{state}\n" for serial, state in DEVICES.items()))
        return 0
    serial = os.environ.get("ANDROID_SERIAL")
    if not serial and len(DEVICES) > 1:
        return "adb: more than one device/emulator"
    if UNPLUGGED.exists() or DEVICES.get(serial or next(iter(DEVICES))) != "device":
        return f"adb: device '{serial}' not found"
    if command == "shell":
        return shell(" ".join(arguments))
    source, target = map(on_phone, arguments)
    if command == os.environ.get("ADB_FAILS") or not os.path.exists(source):
        Path(target).write_text("the first half")
        return "adb: error: failed to copy"
    shutil.copyfile(source, target)
    return 0


sys.exit(main(*sys.argv[1:]))
