"""Unmodified Blender on Monado: bare hands teleport, drag the world and fly, by Blender's own account.

Blender's axes are x right, y ahead and z up, in metres. The tests share one Blender, and each starts wherever
the last one left the viewer.
"""

import json
import os
import tempfile
import time
import unittest
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

from monado import DEADLINE_S, Process, display, monado, running
from remote import FIST, HALF_CLOSED, MIDDLE_PINCH, OPEN, PINCH, Curls, Hand, Remote

LEFT, RIGHT = 0, 1
# Below the shoulders, so that both rays meet the floor.
AT_REST = (Hand(position=(-0.2, 1.3, -0.35)), Hand(position=(0.2, 1.3, -0.35)))
# Blender stops a teleport this far along the way to where the ray meets the scene.
TELEPORT_SHARE = 0.9
# A pose that has lasted for both is past all of the layer's delays, at any frame rate.
HOLD_S, HOLD_FRAMES = 0.5, 6
STEP_M = 0.04

Frame = dict[str, Any]  # One line of blender_probe.py's.


def blender_command(log: Path) -> list[str]:
    return [os.environ["BAREHAND"], "run", "--", "blender", "--factory-startup", "--python-exit-code", "1",
            "--python", str(Path(__file__).with_name("blender_probe.py")), "--", str(log)]


def frames_in(log: Path) -> list[Frame]:
    *whole_lines, _ = log.read_text().split("\n")
    return [json.loads(line) for line in whole_lines]


def navigation(frame: Frame) -> list[float]:
    return [*frame["location"], *frame["rotation"], frame["scale"]]


class Blender(unittest.TestCase):
    app: Process
    remote: Remote
    log: Path

    @classmethod
    def setUpClass(cls) -> None:
        with ExitStack() as stack:
            cls.log = Path(stack.enter_context(tempfile.NamedTemporaryFile()).name)
            variables = stack.enter_context(monado()) | {"DISPLAY": stack.enter_context(display(320, 240))}
            cls.remote = stack.enter_context(closing(Remote(DEADLINE_S)))
            cls.remote.send(*AT_REST)
            cls.app = stack.enter_context(running(blender_command(cls.log), variables))
            cls.app.wait_until(lambda: bool(cls.frames()), "Blender's first frame")
            cls.enterClassContext(stack.pop_all())

    def setUp(self) -> None:
        self.hands = list(AT_REST)
        self.remote.send(*self.hands)
        self.hold()

    @classmethod
    def frames(cls) -> list[Frame]:
        return frames_in(cls.log)

    def hold(self, frames: int = HOLD_FRAMES, duration_s: float = HOLD_S) -> Frame:
        """Leaves the hands as they are, and gives the last frame."""
        count, until_s = len(self.frames()) + frames, time.monotonic() + duration_s
        try:
            self.app.wait_until(lambda: len(self.frames()) >= count and time.monotonic() >= until_s, "frames")
        except (RuntimeError, TimeoutError) as error:
            self.fail(f"{error}\nBlender:\n{self.app.output()}")
        return self.frames()[-1]

    def shape(self, side: int, curls: Curls) -> Frame:
        self.hands[side] = replace(self.hands[side], curls=curls)
        self.remote.send(*self.hands)
        return self.hold()

    def move(self, side: int, right_m: float = 0, ahead_m: float = 0) -> Frame:
        """Goes a step a frame, as a hand that leaps is taken for the tracker's mistake."""
        start, shift = np.array(self.hands[side].position), np.array([right_m, 0, -ahead_m])
        for x, y, z in np.linspace(start, start + shift, round(np.linalg.norm(shift) / STEP_M) + 1)[1:]:
            self.hands[side] = replace(self.hands[side], position=(x, y, z))
            self.remote.send(*self.hands)
            self.hold(frames=1, duration_s=0)
        return self.hold()

    def assert_still_since(self, start: Frame) -> None:
        for frame in self.frames()[start["number"]:]:
            self.assertEqual(navigation(frame), navigation(start), frame)

    def test_the_start_prints_no_openxr_error(self) -> None:
        self.assertEqual([line for line in self.app.output().splitlines() if "XR_ERROR" in line], [])

    def test_a_pinch_teleports_to_where_the_hand_points(self) -> None:
        start = self.frames()[-1]
        origin, ray = (np.array(start["hands"][RIGHT][key]) for key in ("aim", "ray"))
        on_floor = origin - ray * origin[2] / ray[2]
        way = on_floor - start["viewer"]
        self.assertGreater(way[1], 2)

        pinching = self.shape(RIGHT, PINCH)
        self.assertEqual(pinching["hands"][RIGHT]["actions"]["teleport"], 1)
        self.assert_still_since(start)
        landed = self.shape(RIGHT, OPEN)
        assert_allclose(np.subtract(landed["viewer"], start["viewer"]), TELEPORT_SHARE * way, atol=0.05)

    def test_a_fist_drags_the_world(self) -> None:
        start = self.shape(RIGHT, FIST)
        dragged = self.move(RIGHT, right_m=-0.16, ahead_m=-0.08)
        # The world follows the hand, so the viewer goes the other way through it.
        assert_allclose(np.subtract(dragged["location"], start["location"]), (0.16, 0.08, 0), atol=0.01)

        self.shape(RIGHT, OPEN)
        self.move(RIGHT, right_m=0.08)
        assert_allclose(navigation(self.frames()[-1]), navigation(dragged), atol=0.005)

    def test_the_left_stick_flies(self) -> None:
        start = self.frames()[-1]
        self.shape(LEFT, MIDDLE_PINCH)
        self.assert_still_since(start)
        pushed = self.move(LEFT, ahead_m=0.08)
        self.assertAlmostEqual(pushed["hands"][LEFT]["actions"]["fly_forward"], 1, places=2)
        # The flight goes on while the hand rests there, at 54 mm a frame.
        self.assertGreater(self.hold()["location"][1], pushed["location"][1] + 0.2)

        stopped = self.shape(LEFT, OPEN)
        self.hold()
        self.assert_still_since(stopped)
        assert_allclose(np.subtract(stopped["location"], start["location"])[[0, 2]], 0, atol=0.01)

    def test_a_half_closed_hand_moves_nothing(self) -> None:
        start = self.frames()[-1]
        self.shape(LEFT, HALF_CLOSED)
        moved = self.move(LEFT, right_m=0.16)["hands"][LEFT]
        self.shape(LEFT, OPEN)
        self.assert_still_since(start)
        # Blender did see the hand move.
        assert_allclose(np.subtract(moved["grip"], start["hands"][LEFT]["grip"]), (0.16, 0, 0), atol=0.01)


if __name__ == "__main__":
    unittest.main()
