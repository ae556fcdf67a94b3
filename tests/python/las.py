"""Writers of LAS: bare 1.2 with point format 0, and surveys through laspy."""

import struct

import numpy as np
import pytest


def write_las(path, stored, scale, offset):
    records = np.zeros((len(stored), 5), "<i4")
    records[:, :3] = stored
    header = bytearray(227)
    struct.pack_into("<4s20xBB", header, 0, b"LASF", 1, 2)
    struct.pack_into("<HIIBHI", header, 94, len(header), len(header), 0, 0, 20, len(stored))
    struct.pack_into("<6d", header, 131, *np.broadcast_to(scale, 3), *np.broadcast_to(offset, 3))
    path.write_bytes(header + records.tobytes())


def write_survey(path, points, crs=None, version="1.4", extra=(), **fields):
    """LAS 1.2 names its system by GeoTIFF keys, and 1.4 by WKT."""
    laspy, pyproj = pytest.importorskip("laspy"), pytest.importorskip("pyproj")
    header = laspy.LasHeader(version=version, point_format=6 if version == "1.4" else 1)
    header.scales, header.offsets = [2**-7] * 3, np.floor(np.min(points, axis=0))
    header.add_extra_dims([laspy.ExtraBytesParams(**each) for each in extra])
    if crs is not None:
        header.add_crs(pyproj.CRS(crs))
    survey = laspy.LasData(header)
    survey.x, survey.y, survey.z = np.transpose(points)
    for name, values in fields.items():
        survey[name] = values
    survey.write(path)
    return np.column_stack([survey.x, survey.y, survey.z])
