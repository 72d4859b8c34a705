"""Times a game's frame on Monado with two bare hands, inside tests/monado/in-root."""

import argparse
import os
import subprocess
from contextlib import closing

from monado import DEADLINE_S, monado
from remote import Hand, Remote


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="each a second off, then a second on")
    rounds = parser.parse_args().rounds
    with monado() as variables, closing(Remote(DEADLINE_S)) as remote:
        remote.send(Hand(position=(-0.15, 1.4, -0.4)), Hand(position=(0.15, 1.4, -0.4)))
        subprocess.run(["bin/barehand", "run", "--", "tests/bin/monado_bench", str(rounds)],
                       env={**os.environ, **variables}, check=True)


if __name__ == "__main__":
    main()
