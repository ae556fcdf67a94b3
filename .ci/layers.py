"""Fails on an include that runs against the layers. docs/architecture.md explains them."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include only itself and those of earlier rows.
LAYERS = [
    "core",
    "arith sort",
    "geometry/points",
    "geometry/predicates",
    "geometry/mesh",
    "geometry/hull2",
    "geometry/hull3",
    "geometry/hull",
    "geometry/unique",
    "geometry/locate",
    "geometry/solid",
    "geometry/measure",
    "geometry/enclose",
    "geometry/halfspaces",
    "geometry/delaunay",
    "geometry/outline",
    "geometry/voronoi",
    "geometry/interpolate",
    "geometry/kit geometry/c_interface",
    "apps/io/bytes",
    "apps/io/modules",
    "apps/modules apps/io/points",
    "apps/io/table",
    "apps/io/read",
    "apps/places",
    "apps/io/write",
    "apps/dataset",
    "tests/support",
    "apps/cli apps/python apps/bench apps/examples",
]

# The folder that each header in geometry/ itself belongs to.
PUBLIC = {
    "points": "point any_points point_buffer point_list point_view struct_view wide_point_view",
    "predicates": "predicates single shewchuk cgal",
    "hull2": "hull2",
    "hull3": "hull3",
    "hull": "any_hulls convex_hull hull_accumulator hull_groups",
    "unique": "unique",
    "locate": "locate",
    "solid": "measure_solid",
    "measure": "bounds measure",
    "enclose": "enclose simplify",
    "halfspaces": "halfspaces",
    "delaunay": "delaunay",
    "outline": "outline regions",
    "voronoi": "voronoi",
    "interpolate": "interpolate",
    "c_interface": "c_interface",
}

RANKS = {folder: rank for rank, row in enumerate(LAYERS) for folder in row.split()}
OWNERS = {name: f"geometry/{folder}" for folder, row in PUBLIC.items() for name in row.split()}


def folder_of(path: Path) -> str | None:
    if path.parent == Path("geometry"):
        return OWNERS.get(path.stem)
    return next((folder for folder in RANKS if path.is_relative_to(folder)), None)


def includes_of(text: str) -> Iterator[tuple[int, Path]]:
    """Each include of the project's own, with its line."""
    for number, line in enumerate(text.splitlines(), 1):
        if found := re.match(r'\s*#\s*include\s*(?:[<"]taut/(.*)[>"]|"(.*/.*)")', line):
            own = "tests" if (found[2] or "").startswith("support/") else "apps"
            yield number, Path(found[1] or f"{own}/{found[2]}")


def faults_in(root: Path) -> Iterator[str]:
    for top in ("core", "arith", "sort", "geometry", "apps"):
        for source in sorted((root / top).rglob("*")):
            if source.suffix not in (".c", ".h", ".cpp", ".hpp", ".cu", ".cuh"):
                continue
            path = source.relative_to(root)
            if (own := folder_of(path)) is None:
                yield f"{path}: it is in no layer"
                continue
            for line, target in includes_of(source.read_text()):
                other = folder_of(target)
                is_shared_test = other == "tests/support" and own != "apps/bench"
                if other is None or is_shared_test or (other != own and RANKS[other] >= RANKS[own]):
                    yield f"{path}:{line}: {own} may not include {target}"
                elif top == "apps" and "detail" in target.parts:
                    yield f"{path}:{line}: {target} is private to the library"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]))) or None)
