"""Fits src/core/filter/tuning.h on half of the recorded people, and reports on the other half."""

import argparse
from pathlib import Path

import numpy as np
from filter_metrics import (CONSTANTS_OF_PARTS, PARTS, Array, Metric, Probe, Yardstick, recorded_metrics,
                            simulated_metrics)

POPULATION, ELITE = 20, 6


def outputs(probe: Probe, tuning: Array, metrics: list[Metric]) -> list[Array]:
    batches = {batch: batch.filtered(probe, tuning, list({m.part for m in metrics if m.batch is batch}))
               for batch in {metric.batch for metric in metrics}}
    return [batches[metric.batch][metric.part] for metric in metrics]


def costs(probe: Probe, tuning: Array, metrics: list[Metric]) -> Array:
    """For each part, a soft maximum of its metrics' ratios to their targets, plus a fifth of their mean."""
    sharpness = 40
    ratios = np.array([m.ratio(x) for m, x in zip(metrics, outputs(probe, tuning, metrics))])
    by_part = [ratios[[metric.part is part for metric in metrics]] for part in PARTS]
    return np.array([np.logaddexp.reduce(sharpness * own) / sharpness + own.mean() / 5 for own in by_part])


def fit(probe: Probe, start: Array, metrics: list[Metric], rounds: int) -> Array:
    """The cross-entropy method, on logarithms. The parts are independent, so one trial serves all three."""
    rng = np.random.default_rng(1)
    means = np.log(start)
    covariances = [np.eye(len(own)) * 0.25**2 for own in CONSTANTS_OF_PARTS]
    for _ in range(rounds):
        trials = np.empty((POPULATION, len(means)))
        for own, covariance in zip(CONSTANTS_OF_PARTS, covariances):
            trials[:, own] = rng.multivariate_normal(means[own], covariance, POPULATION)
        scores = np.array([costs(probe, np.exp(trial), metrics) for trial in trials])
        for own, covariance, own_scores in zip(CONSTANTS_OF_PARTS, covariances, scores.T):
            steps = trials[np.argsort(own_scores)[:ELITE]][:, own] - means[own]
            covariance += 0.4 * (steps.T @ steps / ELITE - covariance)
            means[own] += steps.mean(axis=0)
    return np.exp(means)


def report(title: str, probe: Probe, tuning: Array, metrics: list[Metric]) -> None:
    print(title)
    for metric, output in zip(metrics, outputs(probe, tuning, metrics)):
        raw = metric.evaluate(metric.batch.raw(metric.part))
        print(f"  {metric.part.name:18}{metric.name:30}{metric.evaluate(output):7.2f}"
              f"  aim {metric.target:6.2f}  raw {raw:6.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path, help="its folder")
    parser.add_argument("probe", type=Path, help="the library that runs the filter")
    parser.add_argument("--rounds", type=int, default=20, help="0 reports on the present constants")
    args = parser.parse_args()

    kit, probe = Yardstick(args.yardstick), Probe(args.probe)
    fitted_on = [*recorded_metrics(kit, slice(0, None, 2)), *simulated_metrics(kit)]
    tuning = fit(probe, probe.tuning, fitted_on, args.rounds)
    for part, constants in zip(PARTS, tuning[:-1].reshape(len(PARTS), -1)):
        print(f"    .{part.name} = {{{', '.join(f'{value:#.3g}F' for value in constants)}}},")
    print(f"    .creep_gain_per_s2 = {tuning[-1]:#.3g}F,")
    report("Fitted on", probe, tuning, fitted_on)
    report("Other people", probe, tuning, list(recorded_metrics(kit, slice(1, None, 2))))


if __name__ == "__main__":
    main()
