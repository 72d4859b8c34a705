"""Takes the yardstick's measures of jitter and lag with louder, quieter and more slowly wandering noise."""

import argparse
import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# The share of its noise that the yardstick carries over from one sample to the next.
USUAL_CARRY = 0.5
# Name, loudness and carry.
KINDS = (("a third as loud", 1 / 3, USUAL_CARRY), ("three times as loud", 3, USUAL_CARRY),
         ("carrying over 0.8", 1, 0.8), ("carrying over 0.9", 1, 0.9))


@dataclass
class ShapedNoise:
    """Stands in for a random generator. The yardstick turns its values into the noise that is wanted."""

    source: Any
    loudness: float
    carry: float

    def normal(self, size: tuple[int, ...]) -> Any:
        values = self.source.normal(size=size) * np.sqrt((1 - self.carry**2) / (1 - USUAL_CARRY**2))
        for index in range(1, len(values)):
            values[index] += self.carry * values[index - 1]
        values[1:] -= USUAL_CARRY * values[:-1]
        return self.loudness * values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path, help="its folder")
    parser.add_argument("program", type=Path, help="the barehand executable")
    args = parser.parse_args()

    sys.dont_write_bytecode = True
    sys.path.insert(0, str(args.yardstick))
    measures = importlib.import_module("filter_measures")
    product = importlib.import_module("product").Product(args.program)
    traces, usual_noisy = args.yardstick.resolve().parent / "traces", measures.cases.noisy
    for kind, loudness, carry in KINDS:
        print(f"Noise {kind}")
        measures.cases.noisy = lambda clip, rng: usual_noisy(clip, ShapedNoise(rng, loudness, carry))
        for name, ours, bar, _ in measures.steadiness_and_lag(traces, product, np.random.default_rng(1)):
            if name.startswith("error, noise added"):
                print(f"  {name:42}{ours:6.2f}, {ours / bar / 2:.2f} of the best steady 1-euro filter's")
            elif name.startswith("still") and "worst" not in name:
                print(f"  {name:42}{ours:6.2f}, {ours / bar * measures.STEADY:.2f} of the raw jitter")


if __name__ == "__main__":
    main()
