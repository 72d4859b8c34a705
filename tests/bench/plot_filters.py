"""Plots jitter at rest against error in motion for the three filters, with the yardstick's own measures."""

import argparse
import importlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

STRENGTHS = (0.35, 0.5, 0.7, 1, 1.5, 2.5)
COLOURS = {"barehand": "#0072b2", "one-euro": "#d55e00", "first-steps": "#009e73"}


class Trial:
    """A hand that stops and goes, and the recordings at 90 Hz, both with the same simulated noise."""

    def __init__(self, folder: Path, program: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(folder))
        self.measures = importlib.import_module("filter_measures")
        self.product = importlib.import_module("product").Product
        self.program = program
        cases, traces, rng = self.measures.cases, folder.parent / "traces", np.random.default_rng(1)
        hand, relaxed, _, _ = cases.one_persons_poses(traces)
        self.truths = [cases.rigid(cases.denoised(clip, cases.RATE))
                       for clip in self.measures.motion_clips(traces)]
        self.clips = [cases.noisy(clip, rng)
                      for clip in (self.measures.stop_and_go(hand, relaxed), *self.truths)]

    def replay(self, settings: dict[str, Any]) -> list[Any]:
        with tempfile.NamedTemporaryFile("w", suffix=".json") as config:
            json.dump({"filter": settings}, config)
            config.flush()
            return [self.product(self.program, config.name).replay(clip).joints for clip in self.clips]

    def score(self, outputs: Any, joint: int, columns: slice) -> Any:
        """The jitter and the mean error of one signal, given for each clip in turn."""
        still, *moving = outputs
        errors = [self.measures.distance(seen, truth.joints[:, joint, columns])[..., truth.t > 0.3]
                  for seen, truth in zip(moving, self.truths)]
        return np.array([self.measures.jitter(still), np.concatenate(errors, axis=-1).mean(axis=-1)])


def draw(axes: Any, trial: Trial, replays: dict[str | float, list[Any]], signal: tuple[Any, ...]) -> None:
    name, joint, columns, scale, _, _ = signal

    def place(clips: list[Any]) -> Any:
        return scale * trial.score([joints[:, joint, columns] for joints in clips], joint, columns)

    tunings = scale * trial.score(
        (trial.measures.baselines.one_euro(clip.t, clip.joints[:, joint, columns],
                                           *trial.measures.ONE_EURO_SETTINGS) for clip in trial.clips),
        joint, columns)
    jitters, errors = tunings[:, np.argsort(tunings[0])]
    raw = place([clip.joints for clip in trial.clips])
    ours = np.array([place(replays[strength]) for strength in STRENGTHS]).T
    marked = {"markersize": 8, "markeredgecolor": "white", "linestyle": ""}

    axes.axvline(raw[0] / 4, color="0.6", linestyle=":", label="A quarter of the raw jitter")
    axes.plot(*raw, "x", color="black", label="Unfiltered")
    axes.plot(*place(replays["first-steps"]), "s", color=COLOURS["first-steps"], label="First Steps",
              **marked)
    axes.plot(jitters, np.minimum.accumulate(errors), color=COLOURS["one-euro"],
              label=f"1€, the best of {len(jitters):,} tunings")
    axes.plot(*place(replays["one-euro"]), "D", color=COLOURS["one-euro"], label="1€, as shipped", **marked)
    axes.plot(*ours, ".-", color=COLOURS["barehand"],
              label=f"Barehand, strength {STRENGTHS[-1]} to {STRENGTHS[0]}")
    axes.plot(*place(replays[1]), "o", color=COLOURS["barehand"], label="Barehand, default", **marked)
    worst = max(place(replays[method])[1] for method in ("first-steps", "one-euro"))
    what, unit = name.split(", ")
    axes.set(title=what.capitalize(), xlabel=f"Jitter at rest, {unit} RMS", xlim=(0, 1.08 * raw[0]),
             ylabel=f"Mean error in motion, {unit}", ylim=(0, 1.25 * worst))
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path, help="its folder")
    parser.add_argument("program", type=Path, help="the barehand executable")
    parser.add_argument("picture", type=Path)
    args = parser.parse_args()

    trial = Trial(args.yardstick.resolve(), args.program)
    replays: dict[str | float, list[Any]] = {
        strength: trial.replay({"smoothing": {"strength": strength}}) for strength in STRENGTHS}
    for method in ("first-steps", "one-euro"):
        replays[method] = trial.replay({"method": method})
    figure, panels = plt.subplots(1, len(trial.measures.SIGNALS), figsize=(11, 4.2))
    for axes, signal in zip(panels, trial.measures.SIGNALS):
        draw(axes, trial, replays, signal)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="lower center", ncol=4, frameon=False)
    figure.tight_layout(rect=(0, 0.12, 1, 1))
    figure.savefig(args.picture, dpi=100)


if __name__ == "__main__":
    main()
