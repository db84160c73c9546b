"""The random faults of bench/diagnosis.py.

Each one's right diagnosis follows from what is broken, not from what gpuvet says of it.
"""

from . import compute, device, memory

FAMILIES = [*memory.FAMILIES, *compute.FAMILIES, *device.FAMILIES]
