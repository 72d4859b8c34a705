"""Khronos's unmodified hello_xr on Monado, judged from screenshots, which are kept in screenshots/.

hello_xr draws a 10 cm cube at each active grip pose, and halves it while that hand grabs.
"""

import math
import os
import subprocess
import time
import unittest
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import ImageGrab

from cubes import WINDOW_HEIGHT, WINDOW_WIDTH, Cube, Scene, find_cubes
from monado import DEADLINE_S, display, hide_notices, monado, running, wait_until
from remote import FIST, Hand, Remote

HELLO_XR = ["hello_xr", "--graphics", "Vulkan2", "--space", "Local"]

DISTANCE_M = 0.5
LEFT = Hand(position=(-0.15, 1.47, -DISTANCE_M))
RIGHT = Hand(position=(0.15, 1.47, -DISTANCE_M))

# A cube seen from a corner looks larger than its side, and a palm is some centimetres from its wrist.
FULL_M, HALVED_M = (0.09, 0.16), (0.045, 0.08)
PLACE_TOLERANCE_M = 0.05
# A picture that is only passed through on the way to another does not count.
STEADY_S, STEADY_SCREENSHOTS = 0.7, 5


@dataclass(frozen=True)
class Expected:
    hand: Hand
    size_m: tuple[float, float]


def full(hand: Hand) -> Expected:
    return Expected(hand, FULL_M)


def halved(hand: Hand) -> Expected:
    return Expected(hand, HALVED_M)


def fist(hand: Hand) -> Hand:
    return replace(hand, curls=FIST)


def with_controller(hand: Hand, squeeze: float = 0) -> Hand:
    return replace(hand, controller_on=True, squeeze=squeeze, squeeze_force=squeeze)


def matches(cube: Cube | None, expected: Expected | None) -> bool:
    if cube is None or expected is None:
        return cube is None and expected is None
    smallest, largest = expected.size_m
    off_m = math.dist((cube.x_m, cube.y_m), expected.hand.position[:2])
    return smallest < cube.size_m < largest and off_m < PLACE_TOLERANCE_M


class HelloXr(unittest.TestCase):
    def start(self, with_layer: bool) -> None:
        hide_notices()
        self.display = self.enterContext(display(WINDOW_WIDTH, WINDOW_HEIGHT))
        self.variables = self.enterContext(monado(self.display))
        self.remote = self.enterContext(closing(Remote(DEADLINE_S)))
        self.remote.send(LEFT, RIGHT)
        launcher = [os.environ["BAREHAND"], "run", "--"] if with_layer else []
        self.app = self.enterContext(running(launcher + HELLO_XR, self.variables))

    def expect(self, step: str, left: Expected | None, right: Expected | None) -> None:
        saved = Path("screenshots", f"{self._testMethodName}.{step}.png")
        saved.parent.mkdir(exist_ok=True)
        scene: Scene | None = None
        matched_at: list[float] = []

        def steadily_shown() -> bool:
            nonlocal scene
            self.screenshot = ImageGrab.grab(xdisplay=self.display)
            scene = find_cubes(np.asarray(self.screenshot), DISTANCE_M)
            if scene and matches(scene.left, left) and matches(scene.right, right):
                matched_at.append(time.monotonic())
            else:
                matched_at.clear()
            return len(matched_at) >= STEADY_SCREENSHOTS and matched_at[-1] - matched_at[0] >= STEADY_S

        try:
            self.app.wait_until(steadily_shown, f"'{step}'")
        except (RuntimeError, TimeoutError) as error:
            self.fail(f"{error}\nleft: {left}\nright: {right}\nsaw: {scene}\nhello_xr:\n{self.app.output()}")
        finally:
            if hasattr(self, "screenshot"):
                self.screenshot.save(saved)
        print(f"{step}: {scene}", flush=True)

    def quit(self) -> None:
        self.assertEqual(self.app.finish(), 0, self.app.output())
        # Monado prints each call that it refuses.
        self.assertNotIn("XR_ERROR", self.app.output())

    def test_bare_hands_draw_nothing_without_the_layer(self) -> None:
        self.start(with_layer=False)
        self.expect("bare-hands", None, None)
        # One real controller at a time proves that the picture is live, and that a cube would be found.
        self.remote.send(with_controller(LEFT), fist(RIGHT))
        self.expect("left-controller", full(LEFT), None)
        self.remote.send(fist(LEFT), with_controller(RIGHT, squeeze=1))
        self.expect("right-controller-squeezed", None, halved(RIGHT))
        self.quit()

    def test_cubes_follow_bare_hands(self) -> None:
        self.start(with_layer=True)
        self.expect("bare-hands", full(LEFT), full(RIGHT))
        raised = replace(LEFT, position=(-0.22, 1.68, -DISTANCE_M))
        self.remote.send(raised, RIGHT)
        self.expect("left-raised", full(raised), full(RIGHT))
        lowered = replace(RIGHT, position=(0.24, 1.34, -DISTANCE_M))
        self.remote.send(raised, lowered)
        self.expect("right-lowered", full(raised), full(lowered))
        self.quit()

    def test_the_validation_layer_below_finds_no_fault(self) -> None:
        self.enterContext(patch.dict(os.environ, XR_ENABLE_API_LAYERS="XR_APILAYER_LUNARG_core_validation",
                                     XR_CORE_VALIDATION_EXPORT_TYPE="text"))
        self.start(with_layer=True)
        self.expect("bare-hands", full(LEFT), full(RIGHT))
        self.assertIn("core_validation", Path(f"/proc/{self.app.pid}/maps").read_text())
        self.quit()
        self.assertNotIn("VALID_ERROR", self.app.output())

    def test_a_fist_shrinks_its_own_cube(self) -> None:
        self.start(with_layer=True)
        self.expect("open", full(LEFT), full(RIGHT))
        self.remote.send(LEFT, fist(RIGHT))
        self.expect("right-fist", full(LEFT), halved(RIGHT))
        self.remote.send(fist(LEFT), RIGHT)
        self.expect("left-fist", halved(LEFT), full(RIGHT))
        self.remote.send(LEFT, RIGHT)
        self.expect("open-again", full(LEFT), full(RIGHT))
        self.quit()

    def test_it_gets_touch_as_doctor_says_and_the_menu_gesture_quits(self) -> None:
        self.start(with_layer=True)
        self.expect("open", full(LEFT), full(RIGHT))
        doctor = subprocess.run([os.environ["BAREHAND"], "doctor"], env=os.environ | self.variables,
                                capture_output=True, text=True, check=False)
        self.assertIn("bare left hand as oculus/touch_controller", doctor.stdout)
        # This puts the right index tip on the left wrist.
        x, y, z = LEFT.position
        self.remote.send(LEFT, replace(RIGHT, position=(x + 0.043, y + 0.03, z + 0.169)))
        wait_until(lambda: "XR_SESSION_STATE_STOPPING" in self.app.output(), "the menu press")
        # Its output is buffered until it quits.
        sources = [line for line in self.app.output().splitlines() if "Quit action is bound to" in line]
        self.assertIn("Oculus Touch Controller", sources[-1])

    def test_a_real_controller_wins_its_hand(self) -> None:
        self.start(with_layer=True)
        self.expect("open", full(LEFT), full(RIGHT))
        self.remote.send(fist(LEFT), fist(RIGHT))
        self.expect("fists", halved(LEFT), halved(RIGHT))
        self.remote.send(fist(LEFT), with_controller(fist(RIGHT)))
        self.expect("idle-controller-in-a-fist", halved(LEFT), full(RIGHT))
        self.remote.send(LEFT, with_controller(RIGHT, squeeze=1))
        self.expect("squeezed-controller-in-an-open-hand", full(LEFT), halved(RIGHT))
        self.remote.send(LEFT, RIGHT)
        self.expect("controller-off", full(LEFT), full(RIGHT))
        self.quit()


if __name__ == "__main__":
    unittest.main()
