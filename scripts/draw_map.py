"""Draws the default map from simulated hands: scripts/draw_map.py build/bin/barehand OUT.svg"""

import argparse
import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

Joints = list[list[float]]

WRIST, THUMB, INDEX, MIDDLE, RING, LITTLE = 1, 2, 6, 11, 16, 21
FINGERS = {THUMB: 4, INDEX: 5, MIDDLE: 5, RING: 5, LITTLE: 5}  # each one's first joint, and how many
COLUMNS, WIDTH, HEIGHT, DRAWING_HEIGHT = 4, 220, 250, 185
PIXELS_PER_M = 880
PLAIN, WORKING, OUTLINE = "#dde2e8", "#f2a93b", "#39424e"


@dataclass(frozen=True)
class Panel:
    label: str  # in the trace
    control: str
    how: str
    working: tuple[int, ...]
    # Where it is seen from: round from behind the player toward their left, and up.
    round_deg: float = 25
    up_deg: float = 0
    both_hands: bool = False


PANELS = [
    Panel("pinch", "Trigger", "Thumb to index", (THUMB, INDEX)),
    Panel("fist", "Squeeze", "Close the last three fingers", (MIDDLE, RING, LITTLE), 75),
    Panel("index_out", "Trigger, while squeezing", "Hold the index out, then curl it", (INDEX,), 50),
    Panel("middle_pinch", "Stick, stick click", "Thumb to middle: drag, or tap", (THUMB, MIDDLE)),
    Panel("ring_pinch", "A or X", "Thumb to ring finger", (THUMB, RING), 50),
    Panel("little_pinch", "B or Y", "Thumb to little finger", (THUMB, LITTLE), 60),
    Panel("wrist_tap", "Menu", "Right index on the left wrist", (INDEX,), 0, 65, both_hands=True),
    Panel("diamond", "Pause, resume", "A diamond, for a second", (THUMB, INDEX), 0, 0, both_hands=True),
]


@dataclass(frozen=True)
class Ball:
    x: float
    y: float
    nearness: float
    radius: float


def seen(joint: list[float], panel: Panel) -> Ball:
    x, y, z = joint[:3]
    turn, tilt = math.radians(panel.round_deg), math.radians(panel.up_deg)
    across, toward = x * math.cos(turn) + z * math.sin(turn), z * math.cos(turn) - x * math.sin(turn)
    return Ball(across, toward * math.sin(tilt) - y * math.cos(tilt),
                toward * math.cos(tilt) + y * math.sin(tilt), joint[7])


def parts_of(joints: Joints, panel: Panel, working: tuple[int, ...]) -> list[tuple[list[Ball], str]]:
    """The palm and the fingers, each a line through its joints."""
    balls = [seen(joint, panel) for joint in joints]
    palm = [balls[joint] for finger in FINGERS for joint in (WRIST, finger, finger + 1, finger)]
    knuckles = [balls[finger + 1] for finger in reversed(FINGERS)]
    return [(palm + knuckles, PLAIN)] + [
        (balls[finger + 1:finger + count], WORKING if finger in working else PLAIN)
        for finger, count in FINGERS.items()]


def drawing(hands: dict[str, Joints], panel: Panel) -> str:
    parts = parts_of(hands["right"], panel, panel.working)
    if panel.both_hands:
        parts += parts_of(hands["left"], panel, panel.working if panel.label == "diamond" else ())
    xs, ys = ([getattr(ball, axis) for line, _ in parts for ball in line] for axis in "xy")
    scale = min(PIXELS_PER_M, (WIDTH - 40) / (max(xs) - min(xs)), (DRAWING_HEIGHT - 30) / (max(ys) - min(ys)))
    shapes = []
    for line, colour in sorted(parts, key=lambda part: sum(ball.nearness for ball in part[0]) / len(part[0])):
        points = " ".join(f"{WIDTH / 2 + scale * (ball.x - (max(xs) + min(xs)) / 2):.0f},"
                          f"{DRAWING_HEIGHT / 2 + 8 + scale * (ball.y - (max(ys) + min(ys)) / 2):.0f}"
                          for ball in line)
        width = 2 * scale * line[-1].radius if len(line) < 5 else 0.022 * scale
        fill = "none" if len(line) < 5 else colour
        for stroke, extra in (OUTLINE, 3), (colour, 0):
            shapes.append(f'<polyline points="{points}" fill="{fill}" stroke="{stroke}" '
                          f'stroke-width="{width + extra:.0f}"/>')
    return "\n".join(shapes)


def picture(trace: str) -> str:
    frames = [json.loads(line) for line in trace.splitlines()[1:]]
    width, height = COLUMNS * WIDTH, HEIGHT * math.ceil(len(PANELS) / COLUMNS)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
             'font-family="sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">',
             "<title>The default map, drawn from simulated hands</title>",
             f'<rect width="{width}" height="{height}" rx="8" fill="white"/>']
    for index, panel in enumerate(PANELS):
        held = [frame for frame in frames if frame["right"].get("label") == panel.label]
        hands = {side: held[len(held) // 2][side]["joints"] for side in ("left", "right")}
        lines += [f'<g transform="translate({index % COLUMNS * WIDTH} {index // COLUMNS * HEIGHT})">',
                  drawing(hands, panel),
                  f'<text x="{WIDTH // 2}" y="{DRAWING_HEIGHT + 28}" font-size="15" font-weight="bold">'
                  f"{panel.control}</text>",
                  f'<text x="{WIDTH // 2}" y="{DRAWING_HEIGHT + 47}" font-size="13">{panel.how}</text>',
                  "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("barehand", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    trace = subprocess.check_output([arguments.barehand, "simulate", "--default-map"], text=True)
    arguments.out.write_text(picture(trace), encoding="utf-8")


if __name__ == "__main__":
    main()
