// The controls, and the state that every part draws. The URL's fragment stores it: #t=2.5&hand=left&gesture=fist
"use strict";

const control = (id) => document.getElementById(id);
const state = {frame: 0, side: "right", gesture: "", axis: 0, all: false, closeUp: true, span: wholeSpan};
let playhead = null;  // while playing: the trace's time, the clock when it was there, and the next animation frame
let addressTimer = null;

const timeline = new Timeline(control("timeline"), change);
const parts = [
  new Scene(control("scene"), control("scene-notes"), draw),
  timeline,
  new Plots(control("plots"), timeline.marginPx, (seconds) => change({frame: frameAt(seconds)}), zoomTo),
  new Tables(control("gestures"), control("conditions"), (gesture) => change({gesture})),
  new Findings(control("findings"), change),
];

/** Every change of state comes through here, so that playback and the address follow it. */
function change(changes) {
  Object.assign(state, changes);
  if (playhead && frameAt(playhead.seconds) !== state.frame) {
    playhead.seconds = times[state.frame];
  }
  keepFrameInSpan();
  draw();
  keepAddress();
}

function keepFrameInSpan() {
  const now = times[state.frame], length = state.span[1] - state.span[0];
  const shownUntil = gapAfter.has(state.frame) ? now : times[state.frame + 1] ?? now;
  if (shownUntil < state.span[0] || now > state.span[1]) {
    state.span = spanFrom(now - length / 10, length);
  }
}

function spanFrom(seconds, length) {
  const from = Math.max(wholeSpan[0], Math.min(seconds, wholeSpan[1] - length));
  return [from, from + length];
}

function zoomTo(span) {
  change({span, frame: frameAt(clamp(times[state.frame], ...span))});
}

function zoomBy(factor) {
  const length = clamp((state.span[1] - state.span[0]) / factor, 0.1, wholeSpan[1] - wholeSpan[0]);
  change({span: spanFrom(times[state.frame] - length / 2, length)});
}

function clockText(frame) {
  return `${times[frame].toFixed(3)} s, frame ${frame + 1} of ${frameCount}`;
}

function draw() {
  control("scrub").value = state.frame;
  // Setting the value needlessly would reset the list while the user has it open.
  if (control("hand").value !== state.side) {
    control("hand").value = state.side;
  }
  control("play").textContent = playhead ? "Pause" : "Play";
  control("clock").textContent = clockText(state.frame);
  parts.forEach((part) => part.draw(state));
}

function advance() {
  const clock = performance.now();
  const due = playhead.seconds + (clock - playhead.clock) / 1000 * control("speed").value;
  const seconds = gapAfter.get(frameAt(due))?.to ?? due;
  playhead = seconds < wholeSpan[1] ? {seconds, clock, request: requestAnimationFrame(advance)} : null;
  change({frame: frameAt(seconds)});
}

function togglePlay() {
  if (playhead) {
    cancelAnimationFrame(playhead.request);
    playhead = null;
    draw();
  } else {
    const frame = state.frame < frameCount - 1 ? state.frame : 0;
    playhead = {seconds: times[frame], clock: performance.now(), request: requestAnimationFrame(advance)};
    change({frame});
  }
}

function step(direction, isLong) {
  const [next, further] = [state.frame + direction, frameAt(times[state.frame] + direction)];
  const frame = isLong && (further - next) * direction > 0 ? further : next;
  change({frame: clamp(frame, 0, frameCount - 1)});
}

function readAddress(address) {
  const asked = new URLSearchParams(new URL(address).hash.slice(1));
  const framesSeen = (side) => numbers(data.trace[side].skeleton.tracked).filter(Boolean).length;
  const side = SIDES.find((name) => name === asked.get("hand")) ?? (framesSeen("left") > 2 * framesSeen("right") ? "left" : "right");
  const {gestures} = data.runs[0][side];
  // By default, show the gesture that the recording is most likely about: the bound one with the highest total value.
  const effort = (gesture) => targetsOf(gesture).some((target) => target && !target.endsWith("_touch")) ?
    numbers(gesture.value).reduce((sum, number) => sum + (number || 0), 0) : -1;
  const [usual] = [...gestures].sort((a, b) => effort(b) - effort(a));
  const values = numbers(usual?.value ?? data.trace[side].skeleton.tracked);
  const peak = values.reduce((best, value, frame) => value > (Number.isNaN(values[best]) ? -1 : values[best]) ? frame : best, 0);
  return {frame: asked.has("t") ? frameAt(Number(asked.get("t"))) : peak, side, gesture: asked.get("gesture") ?? usual?.name ?? ""};
}

/** Writes the state to the URL. This is throttled because browsers limit such updates: Safari to 100 in 30 s. */
function keepAddress() {
  const INTERVAL_MS = 400;
  const address = `#${new URLSearchParams({t: times[state.frame].toFixed(6), hand: state.side, gesture: state.gesture})}`;
  if (addressTimer === null && address !== location.hash) {
    addressTimer = setTimeout(() => {
      addressTimer = null;
      keepAddress();
    }, INTERVAL_MS);
    history.replaceState(null, "", address);
  }
}

/** Shortcuts work wherever the focus is, except that Space still activates a control that was reached by Tab. */
function listenToKeys() {
  let isTabbing = false;
  const actions = new Map(Object.entries({
    " ": ({repeat}) => repeat || togglePlay(),
    ArrowLeft: ({shiftKey}) => step(-1, shiftKey),
    ArrowRight: ({shiftKey}) => step(1, shiftKey),
    p: () => change(timeline.neighbour(state, -1)),
    n: () => change(timeline.neighbour(state, 1)),
    "+": () => zoomBy(2),
    "=": () => zoomBy(2),
    "-": () => zoomBy(0.5),
    Escape: () => document.activeElement.blur(),
  }));
  onpointerdown = () => {
    isTabbing = false;
  };
  // Some browsers click a focused control when Space comes up.
  onkeydown = onkeyup = (event) => {
    const {key, target} = event;
    isTabbing ||= key === "Tab";
    const isTheirs = event.altKey || event.ctrlKey || event.metaKey || (key === " " && isTabbing && target.matches("button, select, [type=checkbox]"));
    const action = actions.get(key) ?? actions.get(key.toLowerCase());
    if (action && !isTheirs) {
      event.preventDefault();
      if (event.type === "keydown") {
        action(event);
      }
    }
  };
}

document.title = `${data.title} - Barehand`;
control("title").textContent = control("title").title = data.title;
control("clock").style.minWidth = `${0.9 * clockText(frameCount - 1).length}ch`;
control("simulated").hidden = !data.simulated;
for (const [name, colour] of [["raw", RAW_COLOUR], ...data.runs.map((_, index) => [`filtered, ${runName(index)}`, RUN_COLOURS[index]])]) {
  control("scene-key").append(colouredText(`━ ${name}`, colour));
}
control("scrub").max = frameCount - 1;
control("scrub").oninput = ({target}) => change({frame: Number(target.value)});
control("play").onclick = togglePlay;
control("hand").onchange = ({target}) => change({side: target.value});
control("axis").onchange = ({target}) => change({axis: Number(target.value)});
control("all").onchange = ({target}) => change({all: target.checked});
control("close-up").onchange = ({target}) => change({closeUp: target.checked});
listenToKeys();
onresize = draw;
onhashchange = ({newURL}) => change(readAddress(newURL));
Object.assign(state, readAddress(location.href));
draw();
