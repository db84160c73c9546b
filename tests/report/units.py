"""Made-up results of the tests of the chip's units."""

import saved

COMPUTE = "int f16 f32 f64 special convert dot subgroup atomic registers".split()
MATRIX = [f"matrix.{kind}" for kind in "f16 bf16 i8 u8 e4m3 e5m2 f32".split()]
ALL = [*COMPUTE, *MATRIX, "texture", "raster", "ray"]

# 132 cores, with a gap in their ids.
CORES = [*range(64), *range(72, 140)]


def right(name, cores=CORES, **fields):
    """The name is a whole one, or one of ALL."""
    test = {"name": f"unit.{name}" if name in ALL else name, "kind": "compute"}
    test.update(status="pass", seconds=0.1, cases=1000, groups=1000)
    if cores:
        test.update(cores_seen=len(cores), core_ids=list(cores))
    return {**test, **fields}


def wrong(name, on=(), count=125, **fields):
    faulty = [{"core": core, "errors": 1} for core in on]
    count = len(on) or count
    counts = {"wrong_cases": count, "wrong_groups": count, "faulty_cores": faulty}
    return right(name, CORES if on else (), status="fail", **{**counts, **fields})


def skipped(name, reason):
    return right(name, (), status="skip", reason=reason, cases=0, groups=0)


def stress(*names, result=right, **fields):
    return result("stress.compute", blend=[f"unit.{n}" for n in names], **fields)


def report(*tests, cores=len(CORES)):
    """Reading withdraws its pass if a test is wrong."""
    made = saved.with_device(saved.passing(), cores=cores)
    made["devices"][0]["tests"] += tests
    return made


def mixed():
    """A card with a unit in each usual state."""
    odd = [
        wrong("f32", on=[3, 17, 18, 19]),
        right("f64", CORES[:-4]),
        right("raster", ()),
        skipped("matrix.e4m3", "needs shaderFloat8"),
        skipped("matrix.e5m2", "needs shaderFloat8"),
        skipped("ray", "needs rayQuery"),
    ]
    tests = {test["name"]: test for test in [*map(right, ALL), *odd]}
    return report(*tests.values())
