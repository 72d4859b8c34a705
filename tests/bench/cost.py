"""Measures what the layer costs, and fails over a budget. docs/design/performance.md has the results."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CASES = ("off", "on", "tenfold_off", "tenfold_on")


@dataclass
class Figure:
    name: str
    value: float
    most: float | None = None
    least: float | None = None

    def is_met(self) -> bool:
        return ((self.most is None or self.value <= self.most)
                and (self.least is None or self.value >= self.least))

    def __str__(self) -> str:
        bars = [f"at {word} {bar:,}" for word, bar in (("most", self.most), ("least", self.least))
                if bar is not None]
        verdict = "SHORT" if not self.is_met() else "ok" if bars else ""
        return f"{verdict:6}{self.name:62}{self.value:12,.1f}  {''.join(bars)}".rstrip()


def bench(build: Path, *options: str, under: Sequence[str] = ()) -> list[dict[str, Any]]:
    command = [*under, str(build / "tests/bin/frame_bench"), "--benchmark_format=json", *options]
    runs = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["benchmarks"]
    for run in runs:
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
    return [run for run in runs if run["run_type"] == "iteration"]


def instructions(build: Path) -> Iterator[Figure]:
    counts = {}
    for case in CASES:
        with tempfile.NamedTemporaryFile("r") as profile:
            (run,) = bench(build, f"--benchmark_filter=frame/{case}/", under=[
                "valgrind", "--quiet", "--tool=callgrind", "--toggle-collect=*counted_frames*",
                f"--callgrind-out-file={profile.name}"])
            (total,) = re.findall(r"^totals: (\d+)", Path(profile.name).read_text(), re.MULTILINE)
        counts[case] = int(total) / run["iterations"]
    added = counts["on"] - counts["off"]
    yield Figure("instructions a frame, layer off", counts["off"])
    yield Figure("instructions added", added, most=65_000)
    yield Figure("tenfold bindings and gestures: times those instructions",
                 (counts["tenfold_on"] - counts["tenfold_off"]) / added, most=10)


def memory(build: Path) -> Iterator[Figure]:
    # A process each, so that neither inherits the other's heap.
    off, on = (bench(build, f"--benchmark_filter=frame/{case}/")[0]["resident_kb"] for case in ("off", "on"))
    yield Figure("resident memory added, kB", on - off, most=5000)


def time(build: Path) -> Iterator[Figure]:
    times = defaultdict(list)
    for run in bench(build, "--benchmark_repetitions=31", "--benchmark_enable_random_interleaving"):
        times[run["name"].removeprefix("frame/").split("/")[0]].append(run["cpu_time"] / 1000)
    us = {case: statistics.median(values) for case, values in times.items()}
    added = us["on"] - us["off"]
    yield Figure("processor time a frame, layer off, us", us["off"])
    yield Figure("processor time added, us", added)
    plain, linear = us["plain_one_euro"], us["linear_one_euro"]
    yield Figure(f"times a plain 1-euro filter's {plain:.1f} us", added / plain, most=2.5)
    yield Figure(f"times a linear 1-euro filter's {linear:.1f} us", added / linear)
    yield Figure("tenfold bindings and gestures: times that time",
                 (us["tenfold_on"] - us["tenfold_off"]) / added, most=10)


def display(build: Path) -> Iterator[Figure]:
    run = json.loads(subprocess.check_output([build / "tests/bin/display_bench"]))
    added = [on - off for on, off in zip(run["on_us"], run["off_us"])]
    in_menu, off = added[run["first_in_menu"]:], statistics.mean(run["off_us"][run["first_in_menu"]:])
    yield Figure("app's processor time a frame, display off, us", off)
    yield Figure("added with nothing to show, median, us",
                 statistics.median(run["play_on_us"]) - statistics.median(run["play_off_us"]))
    yield Figure("added with everything showing, mean, us", statistics.mean(in_menu), most=300)
    yield Figure("times the frame with the display off", statistics.mean(in_menu) / off)
    yield Figure("added in the worst of those frames, us", max(in_menu), most=300)
    yield Figure("added in any frame, even the one that makes the swapchain, us", max(added))


def resident_kb(process_id: int) -> int:
    return int(Path(f"/proc/{process_id}/smaps_rollup").read_text().partition("Rss:")[2].split()[0])


def replay(build: Path) -> Iterator[Figure]:
    """An hour of two simulated hands at 90 Hz. As a file it would be 1.5 GB, so it goes through a pipe."""
    hour_ns, period_ns = 3600 * 10**9, 11_111_111
    program = build / "bin/barehand"
    header, *lines = subprocess.check_output([program, "simulate"]).splitlines(keepends=True)
    untimed = [line.partition(b",")[2] for line in lines]
    sizes_kb = []
    with subprocess.Popen([program, "replay", "/dev/stdin", "--out", "-"], stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        assert process.stdin
        process.stdin.write(header)
        for frame, t in enumerate(range(0, hour_ns, period_ns)):
            process.stdin.write(b'{"t":%d,%s' % (t, untimed[frame % len(untimed)]))
            if frame % len(untimed) == 0:
                sizes_kb.append(resident_kb(process.pid))
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"barehand replay ended with wait status {status}")
    yield Figure("replay with --out: times real time, by processor time",
                 3600 / (usage.ru_utime + usage.ru_stime), least=50)
    # Batches of frames come and go, so one reading says little.
    tenth = len(sizes_kb) // 10
    yield Figure("replay: peak memory, last six minutes less the first six, kB",
                 max(sizes_kb[-tenth:]) - max(sizes_kb[:tenth]), most=64)


MEASURES: dict[str, Callable[[Path], Iterator[Figure]]] = {
    measure.__name__: measure for measure in (instructions, memory, time, display, replay)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("measure", choices=MEASURES)
    args = parser.parse_args()
    figures = list(MEASURES[args.measure](args.build))
    print(*figures, sep="\n")
    return 0 if all(figure.is_met() for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
