// A row of bars for each input that was pressed, each gesture that was nearly made, and for whatever interrupted the hands.
"use strict";

class Timeline {
  static LANE_PX = 15;
  static MOST_LANES = 3;
  static MOST_MARGIN_PX = 200;
  static THINNEST_PX = 2;
  static REACH_PX = 4;

  /** A bar has its `first` and `last` frames, and perhaps a `text`, and a `choice`: what a click on it selects. */
  constructor(canvas, change) {
    this.canvas = canvas;
    this.cursor = canvas.parentElement.appendChild(element("div", {className: "cursor"}));
    this.rows = [...Timeline.traceRows(), ...SIDES.flatMap(Timeline.handRows)].filter((row) => row.bars.length > 0);
    this.context = freshContext(canvas);
    this.marginPx = Math.ceil(clamp(Math.max(...this.rows.map(({name}) => this.widthOf(name))) + 8, 70, Timeline.MOST_MARGIN_PX));
    canvas.ariaLabel = this.rows.map((row) => `${row.name}: ${row.bars.length}`).join("; ");

    let dragFrom = null;
    canvas.onpointerdown = (event) => {
      const {bar} = this.under(event), frame = frameAt(this.secondsAt(event.offsetX));
      canvas.setPointerCapture(event.pointerId);
      dragFrom = event.offsetX;
      if (event.offsetX >= this.marginPx - Timeline.REACH_PX) {
        change(bar ? {frame: clamp(frame, bar.first, bar.last), ...bar.choice} : {frame});
      }
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) {
        const {row, bar} = this.under(event);
        canvas.title = [row?.name, bar?.text ?? bar?.choice?.gesture].filter(Boolean).join(": ");
      } else if (dragFrom === null || Math.abs(event.offsetX - dragFrom) > Timeline.REACH_PX) {
        dragFrom = null;
        change({frame: frameAt(this.secondsAt(event.offsetX))});
      }
    };
  }

  static barsWhere(holds, choice) {
    const bars = [];
    for (let frame = 0, first = null; frame <= frameCount; frame++) {
      if (frame < frameCount && holds(frame)) {
        first ??= frame;
      } else if (first !== null) {
        bars.push({first, last: frame - 1, choice});
        first = null;
      }
    }
    return bars;
  }

  static traceRows() {
    const where = (column, holds) => Timeline.barsWhere((frame) => holds(numbers(column)[frame]));
    const gapBars = (isDropped) => gaps.filter(({dropped}) => dropped > 0 === isDropped)
      .map(({frame, from, to, dropped}) => ({first: frame, last: frame, text: isDropped ? `${dropped}` : `${(to - from).toFixed(1)} s`}));
    return [
      {name: "no frames", colour: "#f0b9b2", bars: gapBars(false), isGaps: true},
      {name: "frames dropped", colour: "#f0b9b2", bars: gapBars(true), isGaps: true},
      {name: "no focus", colour: RAW_COLOUR, bars: where(data.trace.focused, (focused) => !focused)},
      ...data.runs.map((run, index) => ({name: `${runPrefix(index)}paused`, colour: RUN_COLOURS[index], bars: where(run.paused, Boolean)})),
      ...data.runs.map((run, index) => ({name: `${runPrefix(index)}switched`, colour: RUN_COLOURS[index], bars: where(run.switched, Boolean)})),
    ];
  }

  static pressBar(run, side, press) {
    const [first, last] = framesOf(press), cause = causeOf(run, side, press);
    return {first, last, isStop: true, choice: cause ? {side: cause.side, gesture: cause.gesture.name} : {side}};
  }

  static handRows(side) {
    const {labels, skeleton} = data.trace[side];
    const tracked = numbers(skeleton.tracked);
    const firstSeen = tracked.indexOf(1);
    const rows = [
      {name: `${side} labels`, colour: "#d5dae2",
       bars: labels.map(([first, text], index) => ({first, last: (labels[index + 1]?.[0] ?? frameCount) - 1, text, choice: {side}})).filter((bar) => bar.text)},
      {name: `${side} dropouts`, colour: "#d64b3c", bars: Timeline.barsWhere((frame) => firstSeen >= 0 && frame > firstSeen && tracked[frame] !== 1, {side})},
    ];
    const inputs = new Set(data.runs.flatMap((run) => run[side].presses.map((press) => press.input)));
    for (const input of [...inputs].sort()) {
      data.runs.forEach((run, index) => rows.push({
        name: `${runPrefix(index)}${side} ${input.replace(/\/(value|click)$/, (end) => input.startsWith("thumbstick") ? end : "")}`,
        colour: RUN_COLOURS[index],
        bars: run[side].presses.filter((press) => press.input === input).map((press) => Timeline.pressBar(run, side, press)),
      }));
    }
    data.runs.forEach(({[side]: {nearMisses}}, index) => {
      for (const name of new Set(nearMisses.map(({gesture}) => gesture))) {
        rows.push({
          name: `${runPrefix(index)}${side} nearly ${name}`, colour: NEAR_MISS_COLOUR,
          bars: nearMisses.filter(({gesture}) => gesture === name)
            .map(({first, last, nearest}) => ({first, last, isStop: true, choice: {frame: nearest, side, gesture: name}})),
        });
      }
    });
    return rows;
  }

  /** The state change that selects the next press or near miss in that direction; empty if there is none. */
  neighbour(state, direction) {
    const order = (a, b) => direction * (a.frame - b.frame || a.side.localeCompare(b.side) || (a.gesture ?? state.gesture).localeCompare(b.gesture ?? state.gesture));
    const stops = this.rows.flatMap(({bars}) => bars.filter(({isStop}) => isStop).map(({first, choice}) => ({frame: first, ...choice})));
    return stops.filter((stop) => order(stop, state) > 0).sort(order)[0] ?? {};
  }

  pixelOf(seconds, [from, to] = this.span) {
    return this.marginPx + (this.width - this.marginPx) * clamp((seconds - from) / (to - from), 0, 1);
  }

  secondsAt(x) {
    return this.span[0] + clamp((x - this.marginPx) / (this.width - this.marginPx), 0, 1) * (this.span[1] - this.span[0]);
  }

  /** Those of a row's bars that lie in the span, with their ends in pixels. */
  placed({bars}, span = this.span) {
    return bars.flatMap((bar, index) => {
      const [from, to] = [times[bar.first], times[bar.last + 1] ?? wholeSpan[1]];
      const left = Math.min(this.pixelOf(from, span), this.width - Timeline.THINNEST_PX);
      return to > span[0] && from <= span[1] ? [{bar, index, left, right: Math.max(left + Timeline.THINNEST_PX, this.pixelOf(to, span))}] : [];
    });
  }

  /** The row under the pointer, and its nearest bar within reach: a bar may be too thin to hit. */
  under({offsetX: x, offsetY: y}) {
    const row = this.rows.findLast(({top}) => top <= y);
    const distance = ({left, right}) => Math.max(left - x, x - right);
    const [near] = (row ? this.placed(row) : []).filter((place) => distance(place) <= Timeline.REACH_PX).sort((a, b) => distance(a) - distance(b));
    return {row, bar: near?.bar};
  }

  widthOf(text) {
    return this.context.measureText(text).width;
  }

  /** The text, or as much of its start as fits before an ellipsis. */
  fitted(text, room) {
    if (this.widthOf(text) <= room) {
      return text;
    }
    let start = "";
    for (const letter of text) {
      if (this.widthOf(`${start}${letter}…`) > room) {
        break;
      }
      start += letter;
    }
    return start || this.widthOf("…") <= room ? `${start}…` : "";
  }

  /** A bar's text may run on past its end, up to the next text in its lane. The bars take the lanes in turn. */
  textsOf(row, lanes, span) {
    const ends = Array(lanes).fill(this.width);
    return this.placed(row, span).filter(({bar}) => bar.text).reverse().map(({bar, index, left}) => {
      const lane = index % lanes;
      const isLast = ends[lane] === this.width;
      const x = isLast ? clamp(this.width - this.widthOf(bar.text) - 1, Math.max(this.marginPx, left - 80), left + 1) : left + 1;
      const text = this.fitted(bar.text, ends[lane] - x);
      ends[lane] = text ? x - 4 : ends[lane];
      return {text, x, lane, isWhole: text === bar.text};
    });
  }

  /** Gives each row the lanes that its texts need when zoomed out, so that zooming moves no row. */
  layOut() {
    let top = 1;
    for (const row of this.rows) {
      row.lanes = 1;
      while (row.lanes < Math.min(Timeline.MOST_LANES, row.bars.length) && !this.textsOf(row, row.lanes, wholeSpan).every(({isWhole}) => isWhole)) {
        row.lanes++;
      }
      row.top = top;
      top += row.lanes * Timeline.LANE_PX;
    }
    this.canvas.style.height = `${Math.max(top, Timeline.LANE_PX) + 1}px`;
  }

  drawBars(row, mostPx = Infinity) {
    this.context.fillStyle = row.colour;
    for (const {index, left, right} of this.placed(row)) {
      this.context.fillRect(left, row.top + index % row.lanes * Timeline.LANE_PX, Math.min(right - left, mostPx), Timeline.LANE_PX - 2);
    }
  }

  paint() {
    const context = this.context = freshContext(this.canvas);
    for (const row of this.rows) {
      context.fillStyle = "#f4f6f9";
      context.fillRect(this.marginPx, row.top, this.width, row.lanes * Timeline.LANE_PX - 2);
      this.drawBars(row);
    }
    hatchGaps(context, this.span, (seconds) => this.pixelOf(seconds), this.canvas.clientHeight);
    // The hatching covers a bar that starts in a gap, so each bar's start is drawn again.
    this.rows.forEach((row) => this.drawBars(row, row.isGaps ? Infinity : Timeline.THINNEST_PX));
    context.fillStyle = "#1d2430";
    for (const row of this.rows) {
      context.fillText(this.fitted(row.name, this.marginPx - 6), 0, row.top + 10);
      for (const {text, x, lane} of this.textsOf(row, row.lanes, this.span)) {
        context.fillText(text, x, row.top + lane * Timeline.LANE_PX + 10);
      }
    }
    if (this.rows.length === 0) {
      context.fillText("None", 0, 11);
    }
  }

  draw({frame, span}) {
    const width = this.canvas.clientWidth;
    const isResized = width !== this.width, isZoomed = span !== this.span;
    Object.assign(this, {width, span});
    if (isResized) {
      this.layOut();
    }
    if (isResized || isZoomed) {
      this.paint();
    }
    this.cursor.style.left = `${Math.min(this.pixelOf(times[frame]), width - 1)}px`;
  }
}
