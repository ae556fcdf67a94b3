"""Write the LAS and LAZ samples beside this file. Needs: pip install laspy lazrs numpy"""

from pathlib import Path

import laspy  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np

COUNT = 200


def write_cone(version: str, point_format: int) -> None:
    """Points on a cone, with random bits in every field but `withheld`."""
    random = np.random.default_rng(1)
    cloud = laspy.create(point_format=point_format, file_version=version)
    cloud.header.scales = np.array([0.01, 0.01, 0.001])
    cloud.header.offsets = np.array([500_000.0, 4_000_000.0, 0.0])
    angle, radius = random.uniform(0, 2 * np.pi, COUNT), random.uniform(40, 50, COUNT)
    cloud.x = 500_000 + radius * np.cos(angle)
    cloud.y = 4_000_000 + radius * np.sin(angle)
    cloud.z = 50 - radius
    for field in list(cloud.point_format.dimensions)[3:]:
        cloud[field.name] = random.integers(0, min(int(field.max), 60_000), COUNT, endpoint=True)
    stem = version.replace(".", "_")
    cloud.withheld = np.zeros(COUNT, np.uint8)
    for extension in ("las", "laz"):
        cloud.write(Path(__file__).with_name(f"cone_{stem}.{extension}"))
    cloud.withheld = np.arange(COUNT) % 2
    cloud.write(Path(__file__).with_name(f"withheld_{stem}.laz"))


if __name__ == "__main__":
    write_cone("1.2", 3)
    write_cone("1.4", 8)
