"""Times a game's frame on Monado with two bare hands, inside tests/system/monado/in-root."""

import argparse
import os
import subprocess
import sys
from contextlib import closing

from monado import DEADLINE_S, monado
from remote import Hand, Remote


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="each a second off, then a second on")
    parser.add_argument("--most", default="inf", help="fail if the layer makes a frame more times as slow")
    args = parser.parse_args()
    with monado() as variables, closing(Remote(DEADLINE_S)) as remote:
        remote.send(Hand(position=(-0.15, 1.4, -0.4)), Hand(position=(0.15, 1.4, -0.4)))
        bench = ["bin/barehand", "run", "--", "tests/bin/monado_bench", str(args.rounds), args.most]
        return subprocess.call(bench, env={**os.environ, **variables, "OXR_NO_PRINTING": "1"})


if __name__ == "__main__":
    sys.exit(main())
