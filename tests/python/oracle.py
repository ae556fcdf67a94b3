"""Slow answers in Python's own exact numbers."""

from fractions import Fraction

import numpy as np


def exact(points):
    return [tuple(map(Fraction, point)) for point in np.asarray(points, object).tolist()]


def sign(value):
    return (value > 0) - (value < 0)


def det(rows):
    if len(rows) == 1:
        return rows[0][0]
    minors = ([row[:k] + row[k + 1 :] for row in rows[1:]] for k in range(len(rows)))
    return sum((-1) ** k * rows[0][k] * det(minor) for k, minor in enumerate(minors))


def minus(p, q):
    return [a - b for a, b in zip(p, q)]


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def orient(first, *others):
    return sign(det([minus(point, first) for point in others]))


def inside_sphere(*points):
    rows = [minus(point, points[-1]) for point in points[:-1]]
    return (-1) ** len(rows[0]) * sign(det([[*row, dot(row, row)] for row in rows]))


def ring(points):
    """The 2D hull's indices."""
    first = {}
    for index, point in enumerate(exact(points)):
        first.setdefault(point, index)

    def chain(ordered):
        kept = []
        for point in ordered:
            while len(kept) > 1 and orient(*kept[-2:], point) <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    ordered = sorted(first)
    corners = ordered if len(ordered) < 2 else chain(ordered) + chain(ordered[::-1])
    return [first[point] for point in corners]


def area(corners):
    corners = exact(corners)
    return sum(det([list(p), list(q)]) for p, q in zip(corners, corners[1:] + corners[:1])) / 2


def same_hulls(found, wanted):
    """Fails unless two results, each a Hull or a Hulls, agree to the bit."""
    assert type(found) is type(wanted)
    found, wanted = found.to_host(), wanted.to_host()
    names = ["count", "indices", "coordinates", "dimension", "area", "perimeter", "volume"]
    names += ["triangles", "neighbours", "facet_offsets", "facet_indices", "planes"]
    for name in [*names, "offsets", "labels", "triangle_offsets"]:
        assert hasattr(found, name) == hasattr(wanted, name), name
        if hasattr(wanted, name):
            np.testing.assert_array_equal(getattr(found, name), getattr(wanted, name), name)
