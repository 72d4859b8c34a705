"""A real recording stands in for Monado's tracker in hello_xr, and presses the same each time."""

import os
import re
import sys
import unittest
from pathlib import Path

from hello_xr_test import HELLO_XR
from monado import display, monado, running

CLIP = Path("/traces/leap-leapjs/grab.jsonl")
SKIPPED = 77


class Play(unittest.TestCase):
    def presses_of_a_run(self, variables: dict[str, str]) -> list[str]:
        command = [os.environ["BAREHAND"], "run", "--play", str(CLIP), "--", *HELLO_XR]
        with running(command, variables | {"BAREHAND_LOG": "info"}) as app:
            app.wait_until(lambda: "the trace ended" in app.output(), "the end of the trace")
            self.assertEqual(app.finish(), 0, app.output())
            self.assertRegex(app.output(), r"Grab action is bound to .*(Squeeze|Select)")
            return re.findall(r"play: (.* at frame \d+)", app.output().split("the trace ended")[0])

    def test_two_runs_give_identical_presses(self) -> None:
        variables = self.enterContext(monado(self.enterContext(display(320, 180))))
        first = self.presses_of_a_run(variables)
        self.assertRegex("\n".join(first), "squeeze pressed")
        self.assertEqual(self.presses_of_a_run(variables), first)


if __name__ == "__main__":
    if not CLIP.exists():
        print("Skipped: there are no recorded hands; see BAREHAND_TRACES")
        sys.exit(SKIPPED)
    unittest.main()
