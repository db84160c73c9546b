"""The simulated GPU's memory channels. The twin of tests/sim/channels.c."""

from math import gcd

WORD64 = (1 << 64) - 1


def _mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD64
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD64
    return x ^ x >> 31


def channel_at(offset: int, channels: int, interleave: int = 256) -> int:
    row, column = divmod(offset // interleave, channels)
    hashed = _mix(row + 1)
    step = (hashed >> 32) % channels
    while gcd(step, channels) != 1:
        step += 1
    return (column * step + (hashed & 0xFFFFFFFF)) % channels
