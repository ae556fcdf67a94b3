"""Exact triangulations, cells, hulls, outlines, interpolation and predicates, on the CPU and GPU.

Points are an array of the shape (n, 2) or (n, 3): of NumPy, CuPy, PyTorch or JAX, a data frame, or
nested lists. No coordinate is rounded on the way in. Results are arrays of the same library, on
the same device. `taut.dask` spreads a hull or a raster over many machines.
"""

from taut import _native
from taut._bounds import Bounds, bounds
from taut._delaunay import Triangulation, Triangulations, delaunay, fill_polygons
from taut._errors import DeviceError, Error, FileError, InvalidInput, OutOfMemory, QhullError
from taut._executors import Device, config, devices, release_memory
from taut._files import read_hull, read_points
from taut._grid import Raster, grid
from taut._groups import Hulls, convex_hulls
from taut._halfspaces import HalfspaceIntersection, Intersection, intersect_halfspaces
from taut._hull import Hull, Structure, convex_hull
from taut._interpolate import interpolate
from taut._locations import Locations
from taut._outline import Outline, Outlines, outline
from taut._point_set import PointSet
from taut._predicates import (
    compare_distances,
    cross_sign,
    dot_sign,
    incircle,
    insphere,
    intersect_segments,
    orient2d,
    orient3d,
    power_test,
)
from taut._queries import Ball, Measures, SolidMeasures
from taut._scipy import ConvexHull
from taut._scipy_delaunay import Delaunay
from taut._scipy_interpolate import LinearNDInterpolator, NearestNDInterpolator, griddata
from taut._scipy_voronoi import Voronoi
from taut._sorting import Unique, argsort, sort, unique
from taut._voronoi import Cells, voronoi

__version__: str = _native.version

__all__ = [
    "Ball",
    "Bounds",
    "Cells",
    "ConvexHull",
    "Delaunay",
    "Device",
    "DeviceError",
    "Error",
    "FileError",
    "HalfspaceIntersection",
    "Hull",
    "Hulls",
    "Intersection",
    "InvalidInput",
    "LinearNDInterpolator",
    "Locations",
    "Measures",
    "NearestNDInterpolator",
    "OutOfMemory",
    "Outline",
    "Outlines",
    "PointSet",
    "QhullError",
    "Raster",
    "SolidMeasures",
    "Structure",
    "Triangulation",
    "Triangulations",
    "Unique",
    "Voronoi",
    "argsort",
    "bounds",
    "compare_distances",
    "config",
    "convex_hull",
    "convex_hulls",
    "cross_sign",
    "delaunay",
    "devices",
    "dot_sign",
    "fill_polygons",
    "grid",
    "griddata",
    "incircle",
    "insphere",
    "interpolate",
    "intersect_halfspaces",
    "intersect_segments",
    "orient2d",
    "orient3d",
    "outline",
    "power_test",
    "read_hull",
    "read_points",
    "release_memory",
    "sort",
    "unique",
    "voronoi",
]

# Pickles name a class by its module, and only this one is sure to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name
