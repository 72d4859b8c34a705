"""Qt's unmodified xr_input example on Monado: a bare hand clicks "Red", and the golden teapot turns red.

The screenshots are kept in screenshots/.
"""

import os
import unittest
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

from cubes import WINDOW_HEIGHT, WINDOW_WIDTH
from monado import DEADLINE_S, display, hide_notices, monado, running
from remote import PINCH, Hand, Remote

QT_VARIABLES = {"QSG_RHI_BACKEND": "vulkan", "QT_QUICK3D_XR_DISABLE_MULTIVIEW": "1"}

ABSENT = Hand(position=(0, 0, 0), tracked=False)
# The line from the shoulder through this hand's index knuckle meets the button.
POINTING = Hand(position=(-0.135, 1.513, -0.218))

# In the left eye's picture.
TEAPOT = np.s_[470:510, 225:275]
BUTTON = np.s_[246:256, 75:95]
CONTROLLER = np.s_[375:395, 148:168]

Picture = NDArray[np.uint8]


def colour(picture: Picture) -> tuple[float, float, float]:
    red, green, blue = np.median(picture, axis=(0, 1))
    return red, green, blue


def teapot(picture: Picture) -> str:
    red, green, blue = colour(picture[TEAPOT])
    return "absent" if red < 1.5 * blue + 20 else "gold" if green > 0.7 * red else "red"


class XrInput(unittest.TestCase):
    def wait_for(self, step: str, is_shown: Callable[[Picture], bool]) -> Picture:
        saved = Path("screenshots", f"xr_input.{step}.png")

        def shown() -> bool:
            self.screenshot = ImageGrab.grab(xdisplay=self.display)
            return is_shown(np.asarray(self.screenshot))

        try:
            self.app.wait_until(shown, f"'{step}'")
        finally:
            if hasattr(self, "screenshot"):
                self.screenshot.save(saved)
        return np.asarray(self.screenshot)

    def test_a_pinch_clicks_a_button(self) -> None:
        (example,) = Path("/usr/lib").glob("*/qt6/examples/quick3d/xr_input/bin/xr_input")
        hide_notices()
        self.display = self.enterContext(display(WINDOW_WIDTH, WINDOW_HEIGHT))
        variables = self.enterContext(monado(self.display))
        remote = self.enterContext(closing(Remote(DEADLINE_S)))
        remote.send(ABSENT, POINTING)
        self.app = self.enterContext(
            running([os.environ["BAREHAND"], "run", "--", str(example)], variables | QT_VARIABLES))

        pointing = self.wait_for(
            "pointing", lambda picture: teapot(picture) == "gold" and max(colour(picture[CONTROLLER])) < 80)
        remote.send(ABSENT, replace(POINTING, curls=PINCH))
        at_rest = sum(colour(pointing[BUTTON]))
        pressed = self.wait_for("pinching", lambda picture: sum(colour(picture[BUTTON])) < at_rest - 20)
        self.assertEqual(teapot(pressed), "gold")
        remote.send(ABSENT, POINTING)
        self.wait_for("clicked", lambda picture: teapot(picture) == "red")


if __name__ == "__main__":
    unittest.main()
