"""What the filter is fitted on and judged by. Each measure is a share of its bar, so under 1 is good."""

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
    """The yardstick's modules, which read the recordings and hold the published filters."""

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
    """One table of tuning.h, and the signal that shows it: in millimetres or degrees."""

    name: str
    unit: str
    signal: Callable[[Yardstick, Array, Array], Array]  # of the wrist's poses and the index tip's
    scale: float
    moving: float  # units a second
    first_steps: str  # its function among the yardstick's baselines
    # The aims. The first three are shares of First Steps' figures, the others of the raw ones.
    wander_share: float
    offset_share: float
    error_share: float
    judder_share: float
    noisy_error_share: float


# The wrist's aims are the yardstick's bars, with a tenth less wander. Any less, and the offset fails.
PARTS = (
    Part("wrist_position", "mm", lambda _, wrist, tip: wrist[:, :3], 1000, 50, "first_steps_position",
         0.9, 1.4, 0.14, 0.9, 1.5),
    Part("wrist_orientation", "deg", lambda _, wrist, tip: wrist[:, 3:], 360 / np.pi, 25,
         "first_steps_rotation", 0.9, 1.4, 0.42, 0.9, 1.8),
    # Meta's wrist filter is applied to the tip as seen from the wrist. Apps measure pinches on these joints,
    # so staying near counts for more than standing still.
    Part("fingers", "mm", lambda kit, wrist, tip: kit.cases.relative(wrist, tip)[:, :3], 1000, 50,
         "first_steps_position", 1.4, 0.9, 0.3, 0.9, 2.2),
)


class Reel:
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
class Measure:
    name: str
    part: Part
    reel: Reel
    figure: Callable[[Array], float]
    bar: float

    def share(self, output: Array) -> float:
        return float(self.figure(output) / self.bar)


def error(reference: Array, scored: Array) -> Callable[[Array], float]:
    return lambda x: float(length(x - reference)[scored].mean())


def at_rest(reel: Reel, part: Part, resting: Array) -> Iterator[Measure]:
    steps = resting[1:] & resting[:-1] & (np.diff(reel.t) > 0)
    seconds = np.diff(reel.t)[steps].sum()

    def wander(x: Array) -> float:
        return float(length(np.diff(x, axis=0))[steps].sum() / seconds)

    offset, meta = error(reel.smoothed(part, REFERENCE_S), resting), reel.first_steps(part)
    yield Measure(f"wander at rest, {part.unit}/s", part, reel, wander, part.wander_share * wander(meta))
    yield Measure(f"offset at rest, {part.unit}", part, reel, offset, part.offset_share * offset(meta))


def in_motion(reel: Reel, part: Part) -> Iterator[Measure]:
    reference = reel.smoothed(part, REFERENCE_S)
    moving = (reel.t > SETTLING_S) & (length(reel.smoothed(part, REFERENCE_S, 1)) > part.moving)

    def judder(x: Array) -> float:
        return float(length(np.diff(x - reference, axis=0))[moving[1:]].mean())

    miss = error(reference, moving)
    yield Measure(f"error in motion, {part.unit}", part, reel, miss,
                  part.error_share * miss(reel.first_steps(part)))
    yield Measure(f"judder, {part.unit} a frame", part, reel, judder,
                  part.judder_share * judder(reel.raw(part)))


def of_people(kit: Yardstick, some: slice) -> Iterator[Measure]:
    """Real recordings of some people: Quest Pro wrists, and the fingers of other trackers."""
    poses = kit.cases.one_persons_poses(kit.shared / "traces")
    everyone = sorted({path.stem.split("-")[1] for path in (kit.shared / "wrists").glob("*/*.jsonl")})

    def chosen(track: Any) -> bool:
        return track.name.split("-")[1] in everyone[some]

    def reel_of(tracks: list[Any]) -> Reel:
        return Reel(kit, [kit.wrists.with_fingers(track, poses) for track in tracks])

    rests = [rest for rest in kit.wrists.resting_tracks(kit.shared / "wrists") if chosen(rest[0])]
    busy = [track for track in kit.wrists.busy_tracks(kit.shared / "wrists") if chosen(track)]
    resting = reel_of([track for track, _ in rests])
    working = reel_of([track.part(run.start, run.stop) for track in busy for run in track.runs(1)])
    for part in PARTS[:2]:
        yield from at_rest(resting, part, np.concatenate([np.arange(len(r.t)) >= i for r, i in rests]))
        yield from in_motion(working, part)

    # A slower tracker's samples are too far apart to smooth into a reference.
    clips = [clip for folder in ("traces", "more-traces")
             for clip in kit.clips.motion_clips(kit.shared / folder)
             if np.median(np.diff(clip.t)) < REFERENCE_S]
    names = sorted({clip.name for clip in clips})[some]
    fingers = Reel(kit, [clip for clip in clips if clip.name in names])
    # Quick taps have no drift either, so the tip must also stay near its mean path.
    slow = ((length(fingers.smoothed(PARTS[2], 0.2, 1)) < 10) & (fingers.t > 1)
            & (length(fingers.smoothed(PARTS[2], 0.2) - fingers.smoothed(PARTS[2], REFERENCE_S)) < 3))
    for first, last in kit.clips.spans(slow):
        slow[first:last] = fingers.t[last - 1] - fingers.t[first] >= 0.5
    yield from at_rest(fingers, PARTS[2], slow)
    yield from in_motion(fingers, PARTS[2])


def simulated(kit: Yardstick) -> Iterator[Measure]:
    """Noise and creep that are added to staged and recorded motion."""
    cases, rng = kit.cases, np.random.default_rng(7)
    hand, relaxed, _, _ = cases.one_persons_poses(kit.shared / "traces")
    holds = kit.filter_measures.stop_and_go(hand, relaxed)
    still = Reel(kit, [cases.noisy(holds, rng)])
    for part in PARTS:
        yield Measure(f"simulated jitter, {part.unit}", part, still, kit.filter_measures.jitter,
                      0.25 * kit.filter_measures.jitter(still.raw(part)))

    t = cases.seconds(20)
    creeping = cases.posed(hand, t, relaxed, relaxed, 0, offset=np.outer(t, [0.005, 0, 0]))
    creep = Reel(kit, [cases.noisy(creeping, rng)], [creeping])
    yield Measure("simulated 5 mm/s creep, mm", PARTS[0], creep, error(creep.truth(PARTS[0]), t > 1), 1.25)

    truths = [cases.rigid(cases.denoised(clip, cases.RATE, 10))
              for clip in kit.clips.motion_clips(kit.shared / "traces")]
    moving = Reel(kit, [cases.noisy(truth, rng) for truth in truths], truths)
    for part in PARTS:
        miss = error(moving.truth(part), moving.t > SETTLING_S)
        yield Measure(f"simulated error, {part.unit}", part, moving, miss,
                      part.noisy_error_share * miss(moving.raw(part)))
