"""Results as data frames of pandas and GeoPandas."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut._queries import Measures


def measure_columns(found: Measures) -> dict[str, Any]:
    """As the program's tables name them."""
    centroid = np.atleast_2d(found.centroid)
    return {
        "area": found.area,
        "perimeter": found.perimeter,
        "centroid_x": centroid[:, 0],
        "centroid_y": centroid[:, 1],
        "diameter": found.diameter,
        "width": found.width,
        "rectangle_area": found.min_rectangle_area,
    }


def data_frame(columns: dict[str, Any], labels: NDArray[Any] | None = None) -> Any:
    pandas = importlib.import_module("pandas")
    index = None if labels is None else pandas.Index(labels.tolist())
    return pandas.DataFrame({name: np.atleast_1d(own) for name, own in columns.items()}, index)


def with_fields(frame: Any, fields: dict[str, Any], rows: NDArray[Any]) -> Any:
    """With the "columns" at these rows, and their "index" if there is one."""
    for name, values in fields["columns"].items():
        while name in frame or name == "geometry":
            name = f"input_{name}"
        frame[name] = values[rows]
    frame.index = rows if fields["index"] is None else fields["index"][rows]
    return frame


def geo_frame(frame: Any, shapes: NDArray[np.object_], crs: str | None) -> Any:
    return importlib.import_module("geopandas").GeoDataFrame(frame, geometry=shapes, crs=crs)
