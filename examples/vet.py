#!/usr/bin/env python3
"""Vets a GPU through libgpuvet, with nothing but ctypes.

The exit status is 0 only if a real GPU passed. A driver that crashes ends this
process, so a program that must survive it starts this script as a child.
"""

import argparse
import ctypes
import itertools
import os
import sys
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_size_t
from ctypes import c_uint32, c_uint64, c_void_p
from typing import Any, Iterator, Optional, Sequence, TypeVar

OK = 0
LIBRARY = "libgpuvet.dll" if os.name == "nt" else "libgpuvet.so.0"


class Error(ctypes.Structure):
    _fields_ = [("message", ctypes.c_char * 1024)]


class Sized(ctypes.Structure):
    """The library goes by `struct_size`, so a struct may end after any field."""

    _fields_: Sequence[tuple[str, Any]] = [("struct_size", c_size_t)]

    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


class Options(Sized):
    _fields_ = [
        ("devices", c_char_p),
        ("allow_software", c_bool),
        ("expect_devices", c_uint32),
        ("profile", c_char_p),
        ("tests", c_char_p),
        ("skip", c_char_p),
        ("shader_tests", c_char_p),
        ("size_bytes", c_uint64),
        ("size_percent", c_double),
        ("size_max", c_bool),
        ("passes", c_uint64),
        ("duration", c_double),
        ("deadline", c_double),
    ]


class DeviceInfo(Sized):
    _fields_ = [("index", c_uint32), ("type", c_int), ("name", c_char_p)]


class Finding(Sized):
    _fields_ = [(name, c_char_p) for name in ("kind", "summary", "evidence", "advice")]


class Message(Sized):
    _fields_ = [("text", c_char_p), ("test", c_char_p)]


class Sensor(Sized):
    _fields_ = [("name", c_char_p), ("min", c_double), ("max", c_double)]


class Speed(Sized):
    _fields_ = [
        ("test", c_char_p),
        ("measure", c_char_p),
        ("per_second", c_double),
        ("unit", c_char_p),
    ]


def load(path: str) -> ctypes.CDLL:
    """Without the prototypes, ctypes would cut pointers short and misread a bool."""
    library = ctypes.CDLL(path)
    item = [c_void_p, c_size_t, c_size_t]
    prototypes: dict[str, tuple[Any, list[Any]]] = {
        "run": (c_int, [POINTER(Options), POINTER(c_void_p), POINTER(Error)]),
        "report_gpu_passed": (c_bool, [c_void_p, POINTER(Error)]),
        "report_get_device_info": (c_int, [c_void_p, c_size_t, POINTER(DeviceInfo)]),
        "report_get_finding": (c_int, [*item, POINTER(Finding)]),
        "report_get_warning": (c_int, [*item, POINTER(Message)]),
        "report_get_sensor": (c_int, [*item, POINTER(Sensor)]),
        "report_get_speed": (c_int, [*item, POINTER(Speed)]),
        "report_destroy": (None, [c_void_p]),
    }
    for name, (result, arguments) in prototypes.items():
        function = getattr(library, f"gpuvet_{name}")
        function.restype, function.argtypes = result, arguments
    return library


Item = TypeVar("Item", bound=Sized)


def each(accessor: Any, kind: type[Item], *owner: object) -> Iterator[Item]:
    """The items' strings live only as long as the report."""
    for position in itertools.count():
        item = kind()
        if accessor(*owner, position, item) != OK:
            return
        yield item


def text(value: bytes) -> str:
    return value.decode(errors="replace")


def print_results(library: ctypes.CDLL, report: c_void_p) -> None:
    devices = each(library.gpuvet_report_get_device_info, DeviceInfo, report)
    for position, info in enumerate(devices):
        device = (report, position)
        print(text(info.name))
        for finding in each(library.gpuvet_report_get_finding, Finding, *device):
            print(f"  {text(finding.kind)}: {text(finding.summary)}")
        for warning in each(library.gpuvet_report_get_warning, Message, *device):
            print(f"  warning: {text(warning.text)}")
        for sensor in each(library.gpuvet_report_get_sensor, Sensor, *device):
            print(f"  {text(sensor.name)}: {sensor.min:g} to {sensor.max:g}")
        for speed in each(library.gpuvet_report_get_speed, Speed, *device):
            print(f"  {text(speed.test)}: {speed.per_second:.3g} {text(speed.unit)}/s")


def why_not_trusted(library: ctypes.CDLL, options: Options) -> Optional[str]:
    """None if a real GPU passed."""
    report, error = c_void_p(), Error()
    if library.gpuvet_run(options, report, error) != OK:
        return text(error.message)
    try:
        print_results(library, report)
        passed = library.gpuvet_report_gpu_passed(report, error)
        return None if passed else text(error.message)
    finally:
        library.gpuvet_report_destroy(report)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", type=str.encode, help="as gpuvet's --device")
    parser.add_argument("--test", type=str.encode, help="in place of the quick profile")
    parser.add_argument("--mib", type=int, default=0, help="default: all that is free")
    parser.add_argument("--library", default=LIBRARY, help="default: %(default)s")
    arguments = parser.parse_args()
    if not 0 <= arguments.mib < 1 << 32:
        parser.error("--mib is out of range")
    try:
        library = load(arguments.library)
    except (OSError, AttributeError) as failure:
        parser.error(f"cannot use the library: {failure}")
    options = Options(
        devices=arguments.device,
        profile=None if arguments.test else b"quick",
        tests=arguments.test,
        size_bytes=arguments.mib << 20,
        deadline=60,
    )
    why_not = why_not_trusted(library, options)
    if why_not is not None:
        print(f"vet: {why_not}", file=sys.stderr)
        return 1
    print("The real work can begin.")
    return 0


if __name__ == "__main__":
    status = main()
    # The exit handlers of a driver that has hung may hang too.
    sys.stdout.flush()
    os._exit(status)
