"""A new user's first fix, on Monado: record a gesture that fails, find the cause, and mend it live.

The app runs in a container with a private /tmp, as under Steam.
"""

import json
import os
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from hello_xr_test import HELLO_XR, LEFT, RIGHT
from monado import DEADLINE_S, display, monado, running
from remote import Remote

BAREHAND = os.environ["BAREHAND"]
STIFF_FIST = replace(RIGHT, curls=(0.53, 0.53, 0.53, 0.53, 0))
FIX = {"gestures": {"fist": {"curl": {"on_deg": 110}}}}


def barehand(*arguments: str) -> str:
    return subprocess.run([BAREHAND, *arguments], check=True, stdout=subprocess.PIPE, text=True,
                          timeout=DEADLINE_S).stdout


def right_hand() -> Any:
    watched = subprocess.run([BAREHAND, "watch", "--once", "--json"], stdout=subprocess.PIPE)
    return json.loads(watched.stdout)["right"] if watched.returncode == 0 else {"source": "no app"}


class Walkthrough(unittest.TestCase):
    def test_a_failed_gesture_is_recorded_explained_and_mended_without_a_restart(self) -> None:
        os.chdir(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        variables = self.enterContext(monado(self.enterContext(display(320, 180))))
        remote = self.enterContext(closing(Remote(DEADLINE_S)))
        remote.send(LEFT, RIGHT)
        runtime_dir, prefix = variables["XDG_RUNTIME_DIR"], str(Path(BAREHAND).parents[1])
        container = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/tmp", "--tmpfs", "/dev/shm",
                     "--unshare-pid", "--unshare-ipc", "--die-with-parent",
                     "--bind", runtime_dir, runtime_dir, "--ro-bind", prefix, prefix]
        app = self.enterContext(running([BAREHAND, "run", "--", *container, *HELLO_XR], variables))
        app.wait_until(lambda: bool(right_hand()["source"] == "hand"), "a bare hand in watch")

        with subprocess.Popen([BAREHAND, "record", "fist.jsonl", "--seconds", "3"]) as recorder:
            while recorder.poll() is None:
                for shape in (RIGHT, STIFF_FIST):
                    remote.send(LEFT, shape)
                    time.sleep(0.6)
        self.assertEqual(recorder.returncode, 0)
        self.assertEqual(right_hand()["pressed"], [])
        self.assertRegex(right_hand()["gestures"]["fist"]["why"], r"11\d° \(needs 120° or more\)")
        self.assertIn("0 presses", barehand("replay", "fist.jsonl"))
        page = Path(barehand("view", "fist.jsonl").strip())
        self.assertIn("Lower gestures.fist.curl.on_deg", page.read_text())

        config = Path.home() / ".config/barehand/config.json"
        config.parent.mkdir(parents=True, exist_ok=True)
        config.write_text(json.dumps(FIX))
        self.assertIn("right squeeze/value", barehand("replay", "fist.jsonl", "--config", str(config)))
        app.wait_until(lambda: bool(right_hand().get("pressed") == ["squeeze"]), "the fix to take effect")
        self.assertEqual(app.finish(), 0, app.output())


if __name__ == "__main__":
    unittest.main()
