"""A writer of LAS 1.2 with point format 0."""

import struct

import numpy as np


def write_las(path, stored, scale, offset):
    records = np.zeros((len(stored), 5), "<i4")
    records[:, :3] = stored
    header = bytearray(227)
    struct.pack_into("<4s20xBB", header, 0, b"LASF", 1, 2)
    struct.pack_into("<HIIBHI", header, 94, len(header), len(header), 0, 0, 20, len(stored))
    struct.pack_into("<6d", header, 131, *[scale] * 3, *[offset] * 3)
    path.write_bytes(header + records.tobytes())
