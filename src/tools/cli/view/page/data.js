// The page's data, and helpers that the other scripts share. Strings from the data must be inserted as text, never as
// HTML.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const frameCount = data.trace.frames;
const SIDES = ["left", "right"];
const RAW_COLOUR = "#8a93a2";
const NEAR_MISS_COLOUR = "#c9a400";
const RUN_COLOURS = ["#0b66c3", "#d9730d"];
const CANVAS_FONT = "11px system-ui, sans-serif";

const DIGITS = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((letter, digit) => {
  DIGITS[letter.charCodeAt(0)] = digit;
});

/** A column's number for each frame, or NaN. Decoded on first use; column.cpp has the encoding. */
function numbers(column, ArrayType = Float32Array) {
  if (!column.numbers) {
    column.numbers = new ArrayType(frameCount).fill(NaN);
    let frame = 0, steps = 0, code = 0, weight = 1;
    for (let at = 0; at < column.text.length; at++) {
      const digit = DIGITS[column.text.charCodeAt(at)];
      code += (digit % 32) * weight;
      weight *= 32;
      if (digit < 32) {
        if (code > 0) {
          steps += code % 2 ? (code - 1) / 2 : -code / 2;
          column.numbers[frame] = steps * column.step;
        }
        frame++;
        code = 0;
        weight = 1;
      }
    }
  }
  return column.numbers;
}

const times = numbers(data.trace.time, Float64Array);
const wholeSpan = [times[0], Math.max(times[frameCount - 1], times[0] + 0.1)];

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Where the recording has no frames: the recorder dropped them, or the app stopped for far longer than its usual frame. */
const gaps = (() => {
  const intervals = times.subarray(1).map((time, frame) => time - times[frame]);
  const median = intervals.slice().sort()[(intervals.length - 1) >> 1];
  const longest = Math.max(0.25, 5 * median);
  const dropped = numbers(data.trace.dropped);
  return [...intervals.keys()].filter((frame) => intervals[frame] > longest || dropped[frame + 1] > 0)
    .map((frame) => ({frame, from: times[frame], to: times[frame + 1], dropped: dropped[frame + 1]}));
})();
const gapAfter = new Map(gaps.map((gap) => [gap.frame, gap]));

function gapText({from, to, dropped}) {
  return `No frames from ${from.toFixed(2)} s to ${to.toFixed(2)} s${dropped ? `: the recorder dropped ${dropped}` : ""}`;
}

/** Draws hatching over the gaps, for which there is no data. */
function hatchGaps(context, span, pixelOf, height) {
  const shown = gaps.filter(({from, to}) => to > span[0] && from < span[1]);
  context.save();
  context.beginPath();
  for (const {from, to} of shown) {
    const left = pixelOf(Math.max(from, span[0]));
    context.rect(left, 0, pixelOf(Math.min(to, span[1])) - left, height);
  }
  context.clip();
  context.fillStyle = "#fff";
  context.fill();
  context.beginPath();
  for (let x = pixelOf(span[0]); x < pixelOf(span[1]) + height; x += 8) {
    context.moveTo(x, 0);
    context.lineTo(x - height, height);
  }
  context.strokeStyle = "#d5dae2";
  context.stroke();
  context.restore();
}

function vectorAt(columns, frame) {
  const vector = columns.map((column) => numbers(column)[frame]);
  return vector.some(Number.isNaN) ? null : vector;
}

/** The latest frame at or before that time, or else the first. */
function frameAt(seconds) {
  let low = 0, high = frameCount - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = times[middle] <= seconds + 1e-7 ? [middle, high] : [low, middle - 1];
  }
  return low;
}

const targetsOf = (gesture) => gesture.drives.split(", ");

/** A press's first and last frames. Its times are rounded, and may fall just before those frames. */
function framesOf({from, to}) {
  return [frameAt(from + 0.0005), to === null ? frameCount - 1 : frameAt(to + 0.0005) - 1];
}

/** Maps a hand's side to its controller's side, or the reverse. They differ after switch_controllers. */
function controllerOf(run, side, frame) {
  return numbers(run.switched)[frame] ? SIDES.find((other) => other !== side) : side;
}

function pressesAt(hand, frame) {
  return hand.presses.filter(({from, to}) => from <= times[frame] + 1e-6 && times[frame] + 1e-6 < (to ?? Infinity));
}

/** The frame in which a gesture that is on turned on. */
function onSince(gesture, frame) {
  const on = numbers(gesture.on);
  while (on[frame - 1] === 1) {
    frame--;
  }
  return frame;
}

const TARGETS_OF_INPUTS = {
  a: ["primary"], x: ["primary"], b: ["secondary"], y: ["secondary"],
  "thumbstick/click": ["stick_click"], "thumbstick/x": ["stick", "stick_x"], "thumbstick/y": ["stick", "stick_y"],
};

/** The gesture that caused a press, and its hand, which may be the other one. Of several, the latest to start. */
function causeOf(run, side, press) {
  const control = press.input.split("/")[0], [frame] = framesOf(press);
  const named = TARGETS_OF_INPUTS[press.input] ?? TARGETS_OF_INPUTS[control] ?? [control];
  const holder = controllerOf(run, side, frame);
  for (const targets of [named, ["an input"]]) {
    for (const whose of [holder, SIDES.find((other) => other !== holder)]) {
      const [gesture] = run[whose].gestures
        .filter((each) => numbers(each.on)[frame] === 1 && targetsOf(each).some((target) => targets.includes(target)))
        .sort((a, b) => onSince(b, frame) - onSince(a, frame));
      if (gesture) {
        return {side: whose, gesture};
      }
    }
  }
  return null;
}

/** Why a gesture that is on does not reach the app; null if it does. */
function whyWithheld(run, side, gesture, frame) {
  const hand = run[side];
  const isNeverWithheld = targetsOf(gesture).some((target) => [...run.commands, "awake", "a held pose"].includes(target));
  if (numbers(gesture.on)[frame] !== 1 || isNeverWithheld) {
    return null;
  }
  const wasMadeDuring = (column) => gesture.drives && numbers(column).subarray(onSince(gesture, frame), frame).includes(1);
  const [, why] = [
    [numbers(run.paused)[frame], "made, but Barehand is paused, so it presses nothing."],
    [numbers(hand.asleep)[frame], "made, but the hand is asleep, so it presses nothing. Change awake."],
    [wasMadeDuring(run.paused), "made while Barehand was paused. Let go, and make it again."],
    [wasMadeDuring(hand.asleep), "made while the hand was asleep. Let go, and make it again."],
    [gesture.drives && !vectorAt(run[controllerOf(run, side, frame)].rayOrigin, frame), "made, but the app has no controller for this hand."],
  ].find(([holds]) => holds) ?? [];
  const isPressing = (whose) => pressesAt(run[whose], frame).some((press) => causeOf(run, whose, press)?.gesture === gesture);
  return why && !SIDES.some(isPressing) ? why : null;
}

/** A gesture's own conditions, after those of the start gate if that ever held it back. */
function conditionsOf(hand, gesture) {
  gesture.wasGated ??= [...new Set(numbers(gesture.blamed))].some((index) => hand.conditions[index]?.gesture === "");
  return hand.conditions.filter(({gesture: owner}) => owner === gesture.name || (owner === "" && gesture.wasGated));
}

function valueText({unit, value, isList}, frame) {
  const number = numbers(value)[frame];
  if (Number.isNaN(number)) {
    return isList ? "" : "unknown";
  }
  return unit ? `${+number.toFixed(Math.abs(number) < 100 ? 1 : 0)}${unit}` : number > 0.5 ? "on" : "off";
}

/** The layer's explanation of a gesture's state at that frame. A number in a sentence stands for a condition's value. */
function whyText(hand, gesture, frame) {
  const sentence = hand.sentences[numbers(gesture.why)[frame]] ?? ["not in use at this moment"];
  return sentence.map((piece) => typeof piece === "string" ? piece : valueText(hand.conditions[piece], frame)).join("");
}

/** The threshold at which a condition ends a gesture; null if it is the same as the starting one. */
function endOf({part, start, end}) {
  return (part === "shape" || part === "unless") && end !== start ? end : null;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function runPrefix(index) {
  return data.runs.length > 1 ? `${"AB"[index]} ` : "";
}

function colouredText(text, colour) {
  const span = element("span", {}, text);
  span.style.color = colour;
  return span;
}

function runName(index) {
  return data.runs.length > 1 ? `${"AB"[index]}: ${data.runs[index].name}` : data.runs[index].name;
}

/** Clears a canvas, and returns a context that draws sharply in CSS pixels. */
function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = CANVAS_FONT;
  return context;
}
