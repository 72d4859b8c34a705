"""The data and the metrics on which the filter is fitted and compared. For each metric, lower is better."""

import ctypes
import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np

Array = Any
FRAME = np.dtype([("time_s", "f8"), ("starts_clip", "u4"), ("seen", "u4"), ("head", "f4", 7),
                  ("joints", "f4", (26, 7))], align=True)
WRIST, INDEX_TIP = 1, 10
# Where each part's constants lie in a Tuning. The last, the creep gain, is the wrist position's.
CONSTANTS_OF_PARTS = ([0, 1, 2, 3, 12], [4, 5, 6, 7], [8, 9, 10, 11])
REFERENCE_S = 0.03
SETTLING_S = 0.3


class Yardstick:
    """Imports from the yardstick, an external benchmark that reads recordings and models other filters."""

    def __init__(self, folder: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(folder))
        self.shared = folder.resolve().parent

    def __getattr__(self, module: str) -> Any:
        return importlib.import_module(module)


class Probe:
    """The filter, built as a library that takes any tuning."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path.resolve()))
        self.tuning = np.zeros(sum(map(len, CONSTANTS_OF_PARTS)), "f4")
        self.library.fitted_tuning(self.tuning.ctypes)

    def run(self, tuning: Array, strength: float, frames: Array) -> Array:
        """For each frame, the poses of the wrist and of the index tip."""
        poses, constants = np.empty((len(frames), 2, 7), "f4"), np.ascontiguousarray(tuning, "f4")
        self.library.run_filter(constants.ctypes, ctypes.c_float(strength), frames.ctypes,
                                ctypes.c_size_t(len(frames)), poses.ctypes)
        return poses


def length(vectors: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


@dataclass(frozen=True)
class Part:
    """One PartTuning of tuning.h, and the signal on which it is scored, in millimetres or degrees."""

    name: str
    unit: str
    signal: Callable[[Yardstick, Array, Array], Array]  # of the wrist's poses and the index tip's
    scale: float
    moving: float  # the speed above which it counts as in motion, in units a second
    first_steps: str  # its function among the yardstick's baselines
    # The targets. The first three are ratios to First Steps' figures, and the others to the raw ones.
    wander_ratio: float
    offset_ratio: float
    error_ratio: float
    judder_ratio: float
    noisy_error_ratio: float


# The wrist's targets are the yardstick's limits, but with a tenth less wander. With any less wander, the
# offset exceeds its limit.
PARTS = (
    Part("wrist_position", "mm", lambda _, wrist, tip: wrist[:, :3], 1000, 50, "first_steps_position",
         0.9, 1.4, 0.14, 0.9, 1.5),
    Part("wrist_orientation", "deg", lambda _, wrist, tip: wrist[:, 3:], 360 / np.pi, 25,
         "first_steps_rotation", 0.9, 1.4, 0.42, 0.9, 1.8),
    # Meta's wrist filter is applied to the tip as seen from the wrist. Apps measure pinches on these joints,
    # so a small offset matters more than low wander.
    Part("fingers", "mm", lambda kit, wrist, tip: kit.cases.relative(wrist, tip)[:, :3], 1000, 50,
         "first_steps_position", 1.4, 0.9, 0.3, 0.9, 2.2),
)


class ClipBatch:
    """Clips joined end to end, to be filtered in one call."""

    def __init__(self, kit: Yardstick, clips: list[Any], truths: list[Any] | None = None) -> None:
        self.kit, self.clips, self.truths = kit, clips, truths
        self.frames = np.zeros(sum(len(clip.t) for clip in clips), FRAME)
        self.t = self.frames["time_s"] = np.concatenate([clip.t for clip in clips])
        self.frames["seen"] = np.concatenate([clip.active for clip in clips])
        self.frames["joints"] = np.concatenate([clip.joints[..., :7] for clip in clips])
        self.frames["head"] = np.concatenate(
            [np.zeros((len(clip.t), 7)) if clip.head is None else clip.head for clip in clips])
        self.frames["starts_clip"] = np.concatenate([np.arange(len(clip.t)) == 0 for clip in clips])

    def of(self, part: Part, clip: Any) -> Array:
        return part.signal(self.kit, clip.joints[:, WRIST, :7], clip.joints[:, INDEX_TIP, :7])

    def each(self, part: Part, function: Callable[[Array, Array], Array]) -> Array:
        return part.scale * np.concatenate([function(clip.t, self.of(part, clip)) for clip in self.clips])

    def raw(self, part: Part) -> Array:
        return self.each(part, lambda t, x: x)

    def first_steps(self, part: Part) -> Array:
        return self.each(part, lambda t, x: getattr(self.kit.baselines, part.first_steps)(x))

    def smoothed(self, part: Part, sigma_s: float, derivative: int = 0) -> Array:
        return self.each(part, lambda t, x: self.kit.geometry.value_and_slope(t, x, sigma_s)[derivative])

    def truth(self, part: Part) -> Array:
        return part.scale * np.concatenate([self.of(part, clip) for clip in self.truths or []])

    def filtered(self, probe: Probe, tuning: Array, parts: list[Part],
                 strength: float = 1) -> dict[Part, Array]:
        poses = probe.run(tuning, strength, self.frames)
        return {part: part.scale * part.signal(self.kit, poses[:, 0], poses[:, 1]) for part in parts}


@dataclass
class Metric:
    """One figure of the filter's output on a batch, and its target."""

    name: str
    part: Part
    batch: ClipBatch
    evaluate: Callable[[Array], float]
    target: float

    def ratio(self, output: Array) -> float:
        return float(self.evaluate(output) / self.target)


def error(reference: Array, scored: Array) -> Callable[[Array], float]:
    return lambda x: float(length(x - reference)[scored].mean())


def at_rest(batch: ClipBatch, part: Part, resting: Array) -> Iterator[Metric]:
    steps = resting[1:] & resting[:-1] & (np.diff(batch.t) > 0)
    seconds = np.diff(batch.t)[steps].sum()

    def wander(x: Array) -> float:
        return float(length(np.diff(x, axis=0))[steps].sum() / seconds)

    offset, first_steps = error(batch.smoothed(part, REFERENCE_S), resting), batch.first_steps(part)
    yield Metric(f"wander at rest, {part.unit}/s", part, batch, wander,
                 part.wander_ratio * wander(first_steps))
    yield Metric(f"offset at rest, {part.unit}", part, batch, offset, part.offset_ratio * offset(first_steps))


def in_motion(batch: ClipBatch, part: Part) -> Iterator[Metric]:
    reference = batch.smoothed(part, REFERENCE_S)
    moving = (batch.t > SETTLING_S) & (length(batch.smoothed(part, REFERENCE_S, 1)) > part.moving)

    def judder(x: Array) -> float:
        return float(length(np.diff(x - reference, axis=0))[moving[1:]].mean())

    mean_error = error(reference, moving)
    yield Metric(f"error in motion, {part.unit}", part, batch, mean_error,
                 part.error_ratio * mean_error(batch.first_steps(part)))
    yield Metric(f"judder, {part.unit} a frame", part, batch, judder,
                 part.judder_ratio * judder(batch.raw(part)))


def recorded_metrics(kit: Yardstick, subset: slice) -> Iterator[Metric]:
    """Metrics on real recordings of a subset of people: Quest Pro wrists, and other trackers' fingers."""
    poses = kit.cases.one_persons_poses(kit.shared / "traces")
    everyone = sorted({path.stem.split("-")[1] for path in (kit.shared / "wrists").glob("*/*.jsonl")})

    def chosen(track: Any) -> bool:
        return track.name.split("-")[1] in everyone[subset]

    def batch_of(tracks: list[Any]) -> ClipBatch:
        return ClipBatch(kit, [kit.wrists.with_fingers(track, poses) for track in tracks])

    rests = [rest for rest in kit.wrists.resting_tracks(kit.shared / "wrists") if chosen(rest[0])]
    busy = [track for track in kit.wrists.busy_tracks(kit.shared / "wrists") if chosen(track)]
    resting = batch_of([track for track, _ in rests])
    working = batch_of([track.part(run.start, run.stop) for track in busy for run in track.runs(1)])
    for part in PARTS[:2]:
        yield from at_rest(resting, part, np.concatenate([np.arange(len(r.t)) >= i for r, i in rests]))
        yield from in_motion(working, part)

    # A slower tracker's samples are too far apart to smooth into a reference.
    clips = [clip for folder in ("traces", "more-traces")
             for clip in kit.clips.motion_clips(kit.shared / folder)
             if np.median(np.diff(clip.t)) < REFERENCE_S]
    names = sorted({clip.name for clip in clips})[subset]
    fingers = ClipBatch(kit, [clip for clip in clips if clip.name in names])
    # Quick taps have no drift either, so the tip must also stay near its mean path.
    slow = ((length(fingers.smoothed(PARTS[2], 0.2, 1)) < 10) & (fingers.t > 1)
            & (length(fingers.smoothed(PARTS[2], 0.2) - fingers.smoothed(PARTS[2], REFERENCE_S)) < 3))
    for first, last in kit.clips.spans(slow):
        slow[first:last] = fingers.t[last - 1] - fingers.t[first] >= 0.5
    yield from at_rest(fingers, PARTS[2], slow)
    yield from in_motion(fingers, PARTS[2])


def simulated_metrics(kit: Yardstick) -> Iterator[Metric]:
    """Metrics on simulated noise and creep, which are added to staged and recorded motion."""
    cases, rng = kit.cases, np.random.default_rng(7)
    hand, relaxed, _, _ = cases.one_persons_poses(kit.shared / "traces")
    holds = kit.filter_measures.stop_and_go(hand, relaxed)
    still = ClipBatch(kit, [cases.noisy(holds, rng)])
    for part in PARTS:
        yield Metric(f"simulated jitter, {part.unit}", part, still, kit.filter_measures.jitter,
                     0.25 * kit.filter_measures.jitter(still.raw(part)))

    t = cases.seconds(20)
    creeping = cases.posed(hand, t, relaxed, relaxed, 0, offset=np.outer(t, [0.005, 0, 0]))
    creep = ClipBatch(kit, [cases.noisy(creeping, rng)], [creeping])
    yield Metric("simulated 5 mm/s creep, mm", PARTS[0], creep, error(creep.truth(PARTS[0]), t > 1), 1.25)

    truths = [cases.rigid(cases.denoised(clip, cases.RATE, 10))
              for clip in kit.clips.motion_clips(kit.shared / "traces")]
    moving = ClipBatch(kit, [cases.noisy(truth, rng) for truth in truths], truths)
    for part in PARTS:
        mean_error = error(moving.truth(part), moving.t > SETTLING_S)
        yield Metric(f"simulated error, {part.unit}", part, moving, mean_error,
                     part.noisy_error_ratio * mean_error(moving.raw(part)))
