"""The hull's time over sizes, coordinate types and awkward inputs, to show where it jumps.

Prints nanoseconds a point, the best of up to five calls. A row ends once a call takes two seconds.
"""

import argparse
import importlib
import time
from collections.abc import Callable
from typing import Any

import taut


class Inputs:
    """Points within [-1, 1] on each axis, as float64 arrays of NumPy or CuPy."""

    def __init__(self, module: Any, count: int, space: int) -> None:
        self.module, self.count, self.space = module, count, space
        self.random = module.random.default_rng(1)

    def cube(self) -> Any:
        return 2 * self.random.random((self.count, self.space)) - 1

    def sphere(self) -> Any:
        points = self.random.standard_normal((self.count, self.space))
        return points / self.module.linalg.norm(points, axis=1, keepdims=True)

    def ball(self) -> Any:
        return self.sphere() * self.random.random((self.count, 1)) ** (1 / self.space)

    def sorted(self) -> Any:
        points = self.ball()
        return points[points[:, 0].argsort()]

    def offset(self) -> Any:
        """So far off that float32 and int32 leave about a hundred values on each axis."""
        return 0.9 + 3e-6 * self.ball()

    def repeats(self) -> Any:
        """A hundred distinct points."""
        return self.ball()[:100][self.random.integers(0, min(self.count, 100), self.count)]

    def clusters(self) -> Any:
        return 0.9 * self.repeats() + 1e-6 * self.ball()

    def line(self) -> Any:
        return self.cube()[:, :1].repeat(self.space, axis=1)

    def outliers(self) -> Any:
        """The hull is ten points, which no sample finds."""
        points = 1e-3 * self.ball()
        points[self.random.integers(0, self.count, 10)] = self.sphere()[:10]
        return points

    def misleading(self) -> Any:
        """Nine points in ten lie on a sphere that a few others hide."""
        points = 0.1 * self.sphere()
        points[::10] *= 0.5
        points[self.random.integers(0, self.count, 10)] = self.sphere()[:10]
        return points


FAMILIES = [name for name in vars(Inputs) if not name.startswith("_")]
SCALES = {"float64": 1, "float32": 1, "int64": 2**62, "int32": 2**24}


def best_seconds(call: Callable[[Any], object], points: Any) -> float:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        call(points)
        times.append(time.perf_counter() - start)
    return min(times)


def sweep(module: Any, space: int, family: str, types: list[str], sizes: list[int]) -> None:
    rows: dict[str, list[float]] = {name: [] for name in types}
    for done, count in enumerate(sizes):
        going = [name for name, row in rows.items() if len(row) == done and max([0, *row]) < 2]
        points: Any = getattr(Inputs(module, count, space), family)() if going else None
        for name in going:
            typed = (points * SCALES[name]).astype(name, copy=False)
            rows[name].append(best_seconds(taut.convex_hull, typed))
    for name, row in rows.items():
        cells = "".join(f"{1e9 * seconds / count:10.4g}" for seconds, count in zip(row, sizes))
        print(f"{space}D {family:11}{name:8}{cells}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true", help="with the points in CuPy's arrays")
    parser.add_argument("--powers", type=int, nargs="+", default=range(1, 8), help="of ten")
    parser.add_argument("--dim", type=int, nargs="+", default=[2, 3], choices=[2, 3])
    parser.add_argument("--families", nargs="+", default=FAMILIES, choices=FAMILIES)
    parser.add_argument("--types", nargs="+", default=[*SCALES], choices=[*SCALES])
    chosen = parser.parse_args()
    module = importlib.import_module("cupy" if chosen.gpu else "numpy")
    print(" " * 22 + "".join(f"{f'10^{power}':>10}" for power in chosen.powers))
    for space in chosen.dim:
        for family in chosen.families:
            sweep(module, space, family, chosen.types, [10**power for power in chosen.powers])


if __name__ == "__main__":
    main()
