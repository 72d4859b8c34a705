// The controls, and the state that every part draws. The address keeps it: #t=2.5&hand=left&gesture=fist
"use strict";

const control = (id) => document.getElementById(id);
const state = {frame: 0, side: "right", gesture: "", axis: 0, all: false, closeUp: true, span: wholeSpan};
let playhead = null;  // while playing: the trace's time, and the clock when it was there

const seek = (seconds) => {
  playhead &&= {seconds, clock: performance.now()};
  change({frame: frameAt(seconds)});
};
const parts = [
  new Scene(control("scene"), () => change({})),
  new Timeline(control("timeline"), seek),
  new Plots(control("plots"), seek, (span) => change({span, frame: frameAt(Math.min(span[1], Math.max(span[0], times[state.frame])))})),
  new Tables(control("tables"), (gesture) => change({gesture})),
  new Findings(control("findings"), (frame, gesture) => change({frame, gesture})),
];

function change(changes) {
  Object.assign(state, changes);
  const now = times[state.frame], length = state.span[1] - state.span[0];
  if (times[Math.min(state.frame + 1, frameCount - 1)] < state.span[0] || now > state.span[1]) {
    const from = Math.max(wholeSpan[0], Math.min(now - length / 10, wholeSpan[1] - length));
    state.span = [from, from + length];
  }
  control("scrub").value = state.frame;
  control("hand").value = state.side;
  control("play").textContent = playhead ? "Pause" : "Play";
  control("clock").textContent = `${now.toFixed(3)} s, frame ${state.frame + 1} of ${frameCount}`;
  parts.forEach((part) => part.draw(state));
}

function advance() {
  if (playhead) {
    const seconds = playhead.seconds + (performance.now() - playhead.clock) / 1000 * control("speed").value;
    playhead = seconds < wholeSpan[1] ? playhead : null;
    seek(seconds);
    requestAnimationFrame(advance);
  }
}

function togglePlay() {
  playhead = playhead ? null : {seconds: times[state.frame < frameCount - 1 ? state.frame : 0], clock: performance.now()};
  change({});
  advance();
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const framesSeen = (side) => numbers(data.trace[side].skeleton.tracked).filter(Boolean).length;
  const side = SIDES.find((name) => name === asked.get("hand")) ?? (framesSeen("left") > 2 * framesSeen("right") ? "left" : "right");
  const {gestures} = data.runs[0][side];
  // Most likely the one that the recording is about: of those that press something, the most nearly made.
  const effort = ({drives, value}) => drives.split(", ").some((target) => target && !target.endsWith("_touch")) ?
    numbers(value).reduce((sum, number) => sum + (number || 0), 0) : -1;
  const [usual] = [...gestures].sort((a, b) => effort(b) - effort(a));
  const values = numbers(usual?.value ?? data.trace[side].skeleton.tracked);
  const peak = values.reduce((best, value, frame) => value > (Number.isNaN(values[best]) ? -1 : values[best]) ? frame : best, 0);
  change({frame: asked.has("t") ? frameAt(Number(asked.get("t"))) : peak, side, gesture: asked.get("gesture") ?? usual?.name ?? ""});
}

function writeAddress() {
  history.replaceState(null, "", `#${new URLSearchParams({t: times[state.frame].toFixed(6), hand: state.side, gesture: state.gesture})}`);
}

document.title = `${data.title} - Barehand`;
control("title").textContent = data.title;
control("simulated").hidden = !data.simulated;
for (const [name, colour] of [["raw", RAW_COLOUR], ...data.runs.map((_, index) => [`filtered, ${runName(index)}`, RUN_COLOURS[index]])]) {
  control("scene-key").appendChild(element("span", {}, `━ ${name}`)).style.color = colour;
}
control("scrub").max = frameCount - 1;
control("scrub").oninput = ({target}) => seek(times[target.value]);
control("play").onclick = togglePlay;
control("hand").onchange = ({target}) => change({side: target.value});
control("axis").onchange = ({target}) => change({axis: Number(target.value)});
control("all").onchange = ({target}) => change({all: target.checked});
control("close-up").onchange = ({target}) => change({closeUp: target.checked});
onkeydown = (event) => {
  const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (step && !event.altKey && !event.target.matches("select, input")) {
    seek(times[Math.min(frameCount - 1, Math.max(0, state.frame + step))]);
  } else if (event.key === " " && event.target.matches("body, #scrub")) {
    event.preventDefault();
    togglePlay();
  }
};
onclick = onkeyup = writeAddress;
onresize = () => change({});
onhashchange = readAddress;
readAddress();
