"""Write the samples of docs/places.md beside this file. Needs: pip install laspy numpy pyproj"""

from pathlib import Path

import laspy  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
import pyproj

HERE = Path(__file__).parent
NO_TREE = 2**31 - 1


def write_forest() -> None:
    """Twelve conical crowns over rough ground, cut into two tiles."""
    random = np.random.default_rng(1)
    ground = random.uniform([0, 0, 0], [40, 30, 0.3], (300, 3))
    tree = np.repeat(np.arange(12), 60)
    height = random.uniform(12, 28, 12)[tree]
    depth, angle = np.sqrt(random.random(len(tree))), random.uniform(0, 2 * np.pi, len(tree))
    stem = 10 * (tree % 4 + 1j * (tree // 4)) + 5 + 5j
    place = stem + depth * height / 6 * np.exp(1j * angle)
    points = np.vstack(
        [ground, np.column_stack([place.real, place.imag, height * (1 - depth / 2)])]
    )
    labels = np.concatenate([np.full(len(ground), NO_TREE), tree + 1])
    (HERE / "forest").mkdir(exist_ok=True)
    for name, own in (("west", points[:, 0] < 17), ("east", points[:, 0] >= 17)):
        header = laspy.LasHeader(version="1.2", point_format=0)
        header.offsets = np.array([500_000.0, 5_400_000.0, 0.0])
        header.add_crs(pyproj.CRS(25832))
        header.add_extra_dim(laspy.ExtraBytesParams("treeID", "i4", no_data=[NO_TREE]))
        tile = laspy.LasData(header)
        tile.x, tile.y, tile.z = (points[own] + header.offsets).T
        tile.treeID, tile.classification = labels[own], np.where(labels[own] == NO_TREE, 2, 5)
        tile.write(HERE / "forest" / f"{name}.las")


def write_fixes() -> None:
    """Three turtles round the date line."""
    random = np.random.default_rng(1)
    lines = ["animal,lon,lat"]
    for name, home in (("T1", (179.9, -17)), ("T2", (180.3, -16.8)), ("T3", (179.5, -16.6))):
        for east, north in random.normal(home, 0.12, (100, 2)):
            lines.append(f"{name},{(east + 180) % 360 - 180:.4f},{north:.4f}")
    (HERE / "fixes.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_forest()
    write_fixes()
