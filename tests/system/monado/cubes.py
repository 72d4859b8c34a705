"""Finds hello_xr's hand cubes in a screenshot of Monado's window, which shows the two eyes side by side."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

WINDOW_WIDTH, WINDOW_HEIGHT = 960, 540
EYE_WIDTH = WINDOW_WIDTH // 2
# The remote driver's headset at rest.
FOCAL_LENGTH_PX = EYE_WIDTH / 2 / math.tan(math.radians(85 / 2))
LEFT_EYE_X_M, EYE_HEIGHT_M = -0.0315, 1.6

# hello_xr also marks reference spaces with cubes: one straight ahead, and some at the edges of the view.
MARKER = np.s_[248:292, 222:266]
EDGE_PX = 24
MIDLINE_PX = 244


@dataclass(frozen=True)
class Cube:
    """The silhouette's centre, and the side of a square of its area."""

    x_m: float
    y_m: float
    size_m: float


@dataclass(frozen=True)
class Scene:
    left: Cube | None
    right: Cube | None


def measure(rows: NDArray[np.intp], columns: NDArray[np.intp], distance_m: float) -> Cube | None:
    if rows.size == 0:
        return None
    metres_per_px = distance_m / FOCAL_LENGTH_PX
    return Cube(x_m=round(LEFT_EYE_X_M + (float(columns.mean()) - EYE_WIDTH / 2) * metres_per_px, 3),
                y_m=round(EYE_HEIGHT_M - (float(rows.mean()) - WINDOW_HEIGHT / 2) * metres_per_px, 3),
                size_m=round(math.sqrt(rows.size) * metres_per_px, 3))


def find_cubes(screenshot: NDArray[np.uint8], distance_m: float) -> Scene | None:
    """Measures the left eye's cubes as if they were that far ahead; None unless hello_xr is on show."""
    channels = np.sort(screenshot[:, :EYE_WIDTH], axis=2)
    # Each face is pure red, green or blue, on a grey ground.
    is_cube = (channels[..., 2] > 100) & (channels[..., 1] < 40)
    if not 0.4 < is_cube[MARKER].mean() < 0.9:
        return None
    is_cube[MARKER] = False
    is_cube[:, :EDGE_PX] = False
    is_cube[:, -EDGE_PX:] = False
    rows, columns = np.nonzero(is_cube)
    left = columns < MIDLINE_PX
    return Scene(measure(rows[left], columns[left], distance_m),
                 measure(rows[~left], columns[~left], distance_m))
