"""Makes the pages that the tests open, from simulated hands, with the real command."""

import functools
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

MARKUP = "</script><img src=x onerror=alert(1)>"
GAP_S = (1.5, 1501.5)

Frame = dict[str, Any]
folder = tempfile.TemporaryDirectory()


def barehand(*arguments: str) -> str:
    home = {name: folder.name for name in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME")}
    return subprocess.run([os.path.abspath(os.environ["BAREHAND"]), *arguments], cwd=folder.name,
                          env=os.environ | home, check=True, stdout=subprocess.PIPE, text=True).stdout


@functools.cache
def acted_map() -> list[str]:
    return barehand("simulate", "--default-map").splitlines()


def acted(from_s: float, to_s: float, at_s: float = 0) -> list[Frame]:
    """A part of the default map, acted out by the right hand, and moved to start at `at_s`."""
    lines = acted_map()[1:][round(from_s * 90):round(to_s * 90)]
    return [json.loads(line) | {"t": round((at_s + index / 90) * 1e9)} for index, line in enumerate(lines)]


def view(name: str, frames: Iterable[Frame], config: object = None, *options: str) -> Path:
    lines = [acted_map()[0], *map(json.dumps, frames)]
    Path(folder.name, f"{name}.jsonl").write_text("\n".join(lines) + "\n")
    Path(folder.name, f"{name}.json").write_text(json.dumps(config or {}))
    return Path(barehand("view", f"{name}.jsonl", "--config", f"{name}.json", *options).strip())


@functools.cache
def whole_map() -> Path:
    """Every default gesture, then a pause from 16 s on, and a pinch at 18 s. It is compared with a preset."""
    return view("map", acted(0, 19), None, "--compare", "shooter")


@functools.cache
def with_gaps() -> Path:
    """A pinch that is held across a long stall, and nine dropped frames before 1502.6 s."""
    after_drop = acted(2.6, 3.5, at_s=GAP_S[1] + 1.1)
    after_drop[0]["dropped"] = 9
    return view("gaps", acted(0, 1.51) + acted(1.5, 2.5, at_s=GAP_S[1]) + after_drop)


@functools.cache
def with_a_gap_to_zoom_into() -> Path:
    """So many frames that a plot has several to a point, and a stall from 12 s to 24 s."""
    return view("long", acted(0, 12.01) + acted(12, 14, at_s=24))


@functools.cache
def crossed() -> Path:
    """The right hand's pinch, at 1.4 s, works the left trigger, under a name that is long and is markup."""
    frames = acted(0, 2)
    for frame in frames:
        frame["right"]["label"] = MARKUP * 4
    return view("crossed", frames, {
        "gestures": {"<b>" + "long_" * 8: {"all": ["pinch"], "hold_ms": 5000}, "<i>é": {"all": ["pinch"]}},
        "bindings": {"trigger": None, "primary": "<b>" + "long_" * 8},
        "left": {"bindings": {"trigger": {"gesture": "<i>é", "hand": "other"}}}})


@functools.cache
def resumed_in_a_fist() -> Path:
    """A pinch pauses, a fist starts at 3.9 s, and the index resumes at 4.7 s while the fist is held."""
    return view("resumed", acted(0, 5.5), {"commands": {"pause": ["pinch", "gun_trigger"]}})


@functools.cache
def asleep() -> Path:
    """A pinch at 1.4 s, by a hand that is not raised."""
    return view("asleep", acted(0, 2), {"awake": "raised"})
