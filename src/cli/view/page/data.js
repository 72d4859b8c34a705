// The page's data, and what the other scripts share. Text from it must reach the page as text only.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const frameCount = data.trace.frames;
const SIDES = ["left", "right"];
const RAW_COLOUR = "#8a93a2";
const NEAR_MISS_COLOUR = "#c9a400";
const RUN_COLOURS = ["#0b66c3", "#d9730d"];
// The timeline's names and the plots' axes are this wide, so that their times line up.
const MARGIN_PX = 150;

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

/** The layer's own account of a gesture at that frame. A number in a sentence stands for a condition's value. */
function whyText(hand, gesture, frame) {
  const sentence = hand.sentences[numbers(gesture.why)[frame]] ?? ["not in use at this moment"];
  return sentence.map((piece) => typeof piece === "string" ? piece : valueText(hand.conditions[piece], frame)).join("");
}

/** Where a condition ends a gesture that is on, if that differs from where it lets one start. */
function endOf({part, start, end}) {
  return (part === "shape" || part === "unless") && end !== start ? end : null;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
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
  context.font = "11px system-ui, sans-serif";
  return context;
}
