"""Tabulates and plots wander at rest against error in motion on real recordings, for each filter."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import matplotlib.pyplot as plt
import numpy as np
from filter_metrics import PARTS, Array, ClipBatch, Metric, Part, Probe, Yardstick, recorded_metrics

STRENGTHS = (0.25, 0.5, 1, 2, 4)
TITLES = ("Wrist position", "Wrist rotation", "Index tip, from the wrist")
WANDER, ERROR = 0, 2  # among a part's metrics


@dataclass
class Figures:
    """Each filter's value for each of a part's metrics."""

    raw: Array
    first_steps: Array
    one_euros: Array  # for each tuning
    ours: Array  # for each strength

    def best_one_euro(self) -> Array:
        """Of the tunings that are as still as First Steps, the one with the least error in motion."""
        still = self.one_euros[self.one_euros[:, WANDER] <= self.first_steps[WANDER]]
        return still[still[:, ERROR].argmin()]

    def default(self) -> Array:
        return self.ours[STRENGTHS.index(1)]


def figures_of(kit: Yardstick, probe: Probe, part: Part, metrics: list[Metric]) -> Figures:
    def score(outputs_of: Callable[[ClipBatch], Any]) -> Array:
        outputs = {batch: outputs_of(batch) for batch in {metric.batch for metric in metrics}}
        return np.array([[metric.evaluate(x) for x in outputs[metric.batch]] for metric in metrics]).T

    def one_euros(settings: Array) -> Array:
        return score(lambda batch: np.concatenate(
            [np.float32(part.scale * kit.baselines.one_euro(clip.t, batch.of(part, clip), *settings))
             for clip in batch.clips], axis=1))

    return Figures(
        score(lambda batch: [batch.raw(part)])[0], score(lambda batch: [batch.first_steps(part)])[0],
        np.concatenate([one_euros(chunk)
                        for chunk in np.split(kit.filter_measures.ONE_EURO_SETTINGS, 14, 1)]),
        score(lambda batch: [batch.filtered(probe, probe.tuning, [part], s)[part] for s in STRENGTHS]))


def draw(axes: Any, title: str, part: Part, figures: Figures) -> None:
    blue, orange, green = "#0072b2", "#d55e00", "#009e73"
    marked = {"markersize": 8, "markeredgecolor": "white", "linestyle": ""}
    place = [WANDER, ERROR]
    wanders, errors = figures.one_euros[figures.one_euros[:, WANDER].argsort()][:, place].T
    axes.plot(*figures.raw[place], "x", color="black", label="Raw")
    axes.plot(*figures.first_steps[place], "s", color=green, label="First Steps", **marked)
    axes.plot(wanders, np.minimum.accumulate(errors), color=orange,
              label=f"1€, the best of {len(wanders):,} tunings")
    axes.plot(*figures.ours[:, place].T, ".-", color=blue,
              label=f"Barehand, strength {STRENGTHS[-1]} to {STRENGTHS[0]}")
    axes.plot(*figures.default()[place], "o", color=blue, label="Barehand, default", **marked)
    axes.set(title=title, xlabel=f"Wander at rest, {part.unit}/s", xlim=(0, 1.08 * figures.raw[WANDER]),
             ylabel=f"Mean error in motion, {part.unit}",
             ylim=(0, 1.25 * max(figures.first_steps[ERROR], figures.best_one_euro()[ERROR])))
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path, help="its folder")
    parser.add_argument("probe", type=Path, help="the library that runs the filter")
    parser.add_argument("picture", type=Path)
    args = parser.parse_args()

    kit, probe = Yardstick(args.yardstick), Probe(args.probe)
    metrics = list(recorded_metrics(kit, slice(None)))
    picture, panels = plt.subplots(1, len(PARTS), figsize=(11, 4))
    print(f"{'':56}     Raw  First Steps  Best 1€  Barehand")
    for axes, title, part in zip(panels, TITLES, PARTS):
        own = [metric for metric in metrics if metric.part is part]
        figures = figures_of(kit, probe, part, own)
        for metric, *row in zip(own, figures.raw, figures.first_steps, figures.best_one_euro(),
                                figures.default()):
            print("{:28}{:28}{:8.2f}{:13.2f}{:9.2f}{:10.2f}".format(title, metric.name, *row), flush=True)
        draw(axes, title, part, figures)
    picture.legend(*panels[0].get_legend_handles_labels(), loc="lower center", ncol=5, frameon=False)
    picture.tight_layout(rect=(0, 0.08, 1, 1))
    picture.savefig(args.picture, dpi=100)


if __name__ == "__main__":
    main()
