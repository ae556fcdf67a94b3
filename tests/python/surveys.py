"""A made-up survey with a lake, a bay and a lone island, as tiles of LAS."""

import numpy as np
from las import write_las

WEST, SOUTH = 512_000, 6_581_000


def lake_points(rng, count):
    """In centimetres from the south-west corner. Some repeat others' x and y, and some lie on a grid."""
    flat = rng.integers(0, 20_000, (count, 2))
    flat[: count // 8] = flat[: count // 8] // 100 * 100
    is_wet = (np.hypot(*(flat - (9000, 11_000)).T) < 4000) | (flat.sum(axis=1) > 33_000)
    flat = np.vstack([flat[~is_wet], flat[~is_wet][:50], [(9000, 11_000), (30_000, 100)]])
    heights = 500 * np.sin(flat[:, 0] / 3000) * np.cos(flat[:, 1] / 2000) + rng.normal(
        0, 20, len(flat)
    )
    return np.column_stack([flat, heights]).astype(np.int32)


def write_tiles(folder, points, own_offsets=False):
    folder.mkdir()
    keys = points[:, :2] // 7000
    for key in np.unique(keys, axis=0):
        corner = np.append(key * 7000 * own_offsets, 0)
        stored = points[(keys == key).all(axis=1)] - corner
        write_las(
            folder / f"{key[0]}{key[1]}.las", stored, [0.01] * 3, corner / 100 + (WEST, SOUTH, 0)
        )
    return folder
