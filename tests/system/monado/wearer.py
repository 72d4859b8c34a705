"""A simulated player on Monado, who sees its window and works the menu with the remote driver's hands.

Places on the menu are in its picture's pixels. The head stays at rest.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

from cubes import EYE_HEIGHT_M, EYE_WIDTH, FOCAL_LENGTH_PX, LEFT_EYE_X_M, WINDOW_HEIGHT
from remote import OPEN, Curls, Hand, Remote

Point = NDArray[np.float64]
Pixel = tuple[int, int]
Colour = tuple[int, int, int]

ACCENT, LIT, PANEL, CONTROL = (110, 200, 255), (110, 230, 150), (16, 20, 28), (48, 57, 74)
# Each eye's screen is 65 by 70 mm, so its pixels are not square.
VERTICAL_FOCAL_LENGTH_PX = FOCAL_LENGTH_PX * (65 / EYE_WIDTH) / (70 / WINDOW_HEIGHT)
HEAD = np.array([0, EYE_HEIGHT_M, 0])
PANEL_DISTANCE_M, METRES_PER_PX = 0.9, 0.9 / 1030
MENU_PITCH_DEG, CARD_PITCH_DEG, NOTICE_PITCH_DEG = -8, -12, -16

RESUME, SKIP = (902, 48), (706, 48)
GESTURES, SLIDERS, CALIBRATE, KEEP = (118, 120), (314, 120), (902, 120), (184, 120)
START = (512, 484)

# The ray runs from the shoulder through the index knuckle.
RIGHT_SHOULDER, KNUCKLE_FROM_WRIST = HEAD + (0.155, -0.17, 0.08), np.array([-0.028, 0, -0.094])
AT_REST = (Hand(position=(-0.2, 1.3, -0.35)), Hand(position=(0.2, 1.3, -0.35)))
# Turned inward so far that the index tips meet, and the thumb tips.
HALF_TURN_RAD = math.radians(28.15) / 2
DIAMOND = (Hand((-0.124, 1.45, -0.35), (0, -math.sin(HALF_TURN_RAD), 0, math.cos(HALF_TURN_RAD))),
           Hand((0.124, 1.45, -0.35), (0, math.sin(HALF_TURN_RAD), 0, math.cos(HALF_TURN_RAD))))


def on_panel(right_px: float, up_px: float, pitch_deg: float) -> Point:
    """From the centre of a panel that lies so far above the horizon."""
    cosine, sine = math.cos(math.radians(pitch_deg)), math.sin(math.radians(pitch_deg))
    centre = HEAD + PANEL_DISTANCE_M * np.array([0, sine, -cosine])
    return np.array(centre + METRES_PER_PX * np.array([right_px, up_px * cosine, up_px * sine]))


def on_menu(pixel: Pixel, pitch_deg: float = MENU_PITCH_DEG) -> Point:
    return on_panel(pixel[0] - 512, 384 - pixel[1], pitch_deg)


def pinch_slider_at(millimetres: float) -> Pixel:
    return round(148 + 728 * (millimetres - 2) / 32), 232


class Wearer:
    def __init__(self, remote: Remote, x_display: str, hold: Callable[[], object], pinch: Curls) -> None:
        """`hold` returns once the app has had time to take the hands in."""
        self.remote, self.x_display, self.hold, self.pinch = remote, x_display, hold, pinch
        self.hands = AT_REST
        remote.send(*self.hands)

    def look(self) -> None:
        self.screenshot = ImageGrab.grab(xdisplay=self.x_display)

    def keep(self, name: str) -> None:
        self.screenshot.save(Path("screenshots", name + ".png"))

    def colours_at(self, point: Point, radius_px: int = 0) -> list[NDArray[np.int_]]:
        """For each eye, a list of the colours around a point in the last screenshot."""
        pixels, found = np.asarray(self.screenshot).astype(int), []
        for eye, eye_x_m in enumerate((LEFT_EYE_X_M, -LEFT_EYE_X_M)):
            x, y, z = point - (eye_x_m, EYE_HEIGHT_M, 0)
            column = int((eye + 0.5) * EYE_WIDTH - FOCAL_LENGTH_PX * x / z)
            row = int(WINDOW_HEIGHT / 2 + VERTICAL_FOCAL_LENGTH_PX * y / z)
            found.append(pixels[row - radius_px:row + radius_px + 1,
                                column - radius_px:column + radius_px + 1].reshape(-1, 3))
        return found

    def saw(self, colour: Colour, point: Point, radius_px: int = 1, tolerance: int = 8) -> bool:
        return all((abs(near - colour).max(axis=1) <= tolerance).any()
                   for near in self.colours_at(point, radius_px))

    def sees_lit(self, button: Pixel) -> bool:
        """Looks beside the button's text."""
        self.look()
        return self.saw(ACCENT, on_menu((button[0] - 80, button[1])))

    def set_hands(self, left: Hand, right: Hand) -> None:
        self.hands = left, right
        self.remote.send(left, right)
        self.hold()

    def shape(self, curls: Curls) -> None:
        self.set_hands(self.hands[0], replace(self.hands[1], curls=curls))

    def make(self, curls: Curls) -> None:
        self.shape(curls)
        self.shape(OPEN)

    def open_menu(self) -> None:
        self.set_hands(*DIAMOND)
        for _ in range(30):
            if self.sees_lit(RESUME):
                return self.set_hands(*AT_REST)
            self.hold()
        raise AssertionError("the diamond opened no menu")

    def point_at(self, pixel: Pixel) -> None:
        ray = on_menu(pixel) - RIGHT_SHOULDER
        x, y, z = RIGHT_SHOULDER + 0.5 * ray / np.linalg.norm(ray) - KNUCKLE_FROM_WRIST
        self.set_hands(self.hands[0], replace(self.hands[1], position=(x, y, z)))

    def drag(self, start: Pixel, end: Pixel, has_worked: Callable[[], bool]) -> None:
        """Tries again if nothing happens, as a person would when frames are this slow."""
        for _ in range(4):
            self.point_at(start)
            self.shape(self.pinch)
            # A hand that leaps is taken for the tracker's mistake.
            for x, y in np.linspace(start, end, round(math.dist(start, end) / 90) + 1)[1:]:
                self.point_at((x, y))
            for _ in range(3):
                self.shape(OPEN)
                if has_worked():
                    return
        self.look()
        self.keep("display.failed-press")
        raise AssertionError(f"presses at {start} did nothing")

    def click(self, pixel: Pixel, has_worked: Callable[[], bool]) -> None:
        self.drag(pixel, pixel, has_worked)

    def resume(self) -> None:
        self.click(RESUME, lambda: not self.sees_lit(RESUME))
