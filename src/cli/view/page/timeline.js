// A row of bars for each input that was pressed, each gesture that was nearly made, and for whatever interrupted the hands.
"use strict";

class Timeline {
  static ROW_PX = 15;

  constructor(canvas, seek) {
    this.canvas = canvas;
    this.rows = [...Timeline.traceRows(), ...SIDES.flatMap(Timeline.handRows)].filter((row) => row.bars.length > 0);
    canvas.style.height = `${Math.max(1, this.rows.length) * Timeline.ROW_PX + 2}px`;
    canvas.ariaLabel = this.rows.map((row) => `${row.name}: ${row.bars.length}`).join("; ");
    canvas.onpointerdown = canvas.onpointermove = (event) => {
      if (event.buttons) {
        const share = Math.max(0, (event.offsetX - MARGIN_PX) / (canvas.clientWidth - MARGIN_PX));
        seek(this.span[0] + share * (this.span[1] - this.span[0]));
      }
    };
  }

  static barsWhere(holds) {
    const bars = [];
    for (let frame = 0, from = null; frame <= frameCount; frame++) {
      if (frame < frameCount && holds(frame)) {
        from ??= times[frame];
      } else if (from !== null) {
        bars.push({from, to: times[frame]});
        from = null;
      }
    }
    return bars;
  }

  static traceRows() {
    const where = (column, holds) => Timeline.barsWhere((frame) => holds(numbers(column)[frame]));
    return [
      {name: "frames dropped", colour: "#a3261a", bars: where(data.trace.dropped, (count) => count > 0)},
      {name: "no focus", colour: RAW_COLOUR, bars: where(data.trace.focused, (focused) => !focused)},
      ...data.runs.map((run, index) => ({name: `${Timeline.prefix(index)}paused`, colour: RUN_COLOURS[index], bars: where(run.paused, Boolean)})),
    ];
  }

  static prefix(runIndex) {
    return data.runs.length > 1 ? `${"AB"[runIndex]} ` : "";
  }

  static handRows(side) {
    const {labels, skeleton} = data.trace[side];
    const tracked = numbers(skeleton.tracked);
    const firstSeen = tracked.indexOf(1);
    const rows = [
      {name: `${side} labels`, colour: "#d5dae2",
       bars: labels.map(([frame, text], index) => ({from: times[frame], to: times[labels[index + 1]?.[0]], text})).filter((bar) => bar.text)},
      {name: `${side} dropouts`, colour: "#d64b3c", bars: Timeline.barsWhere((frame) => firstSeen >= 0 && frame > firstSeen && tracked[frame] !== 1)},
    ];
    const inputs = new Set(data.runs.flatMap((run) => run[side].presses.map((press) => press.input)));
    for (const input of [...inputs].sort()) {
      data.runs.forEach((run, index) => rows.push({
        name: `${Timeline.prefix(index)}${side} ${input.replace(/\/(value|click)$/, (end) => input.startsWith("thumbstick") ? end : "")}`,
        colour: RUN_COLOURS[index], bars: run[side].presses.filter((press) => press.input === input),
      }));
    }
    data.runs.forEach(({[side]: {nearMisses}}, index) => {
      for (const name of new Set(nearMisses.map(({gesture}) => gesture))) {
        rows.push({
          name: `${Timeline.prefix(index)}${side} nearly ${name}`, colour: NEAR_MISS_COLOUR,
          bars: nearMisses.filter(({gesture}) => gesture === name).map(({first, last}) => ({from: times[first], to: times[last + 1]})),
        });
      }
    });
    return rows;
  }

  draw({frame, span}) {
    this.span = span;
    const context = freshContext(this.canvas);
    const width = this.canvas.clientWidth;
    const pixelOf = (seconds) => MARGIN_PX + (width - MARGIN_PX) * Math.min(1, Math.max(0, (seconds - span[0]) / (span[1] - span[0])));
    const fill = (colour, ...box) => {
      context.fillStyle = colour;
      context.fillRect(...box);
    };
    const write = (text, x, top, room) => {
      context.fillStyle = "#1d2430";
      if (context.measureText(text).width < 1.3 * room) {
        context.fillText(text, x, top + 10, room);
      }
    };
    this.rows.forEach(({name, colour, bars}, index) => {
      const top = 1 + index * Timeline.ROW_PX, height = Timeline.ROW_PX - 2;
      write(name, 0, top, MARGIN_PX - 6);
      fill("#f4f6f9", MARGIN_PX, top, width, height);
      for (const {from, to, text} of bars) {
        const end = to ?? wholeSpan[1];
        if (end >= span[0] && from <= span[1]) {
          const length = Math.max(1.5, pixelOf(end) - pixelOf(from));
          fill(colour, pixelOf(from), top, length, height);
          if (text) {
            write(text, pixelOf(from) + 2, top, length - 4);
          }
        }
      }
    });
    if (this.rows.length === 0) {
      write("None", 0, 1, MARGIN_PX);
    }
    fill("#1d2430", pixelOf(times[frame]), 0, 1, this.canvas.clientHeight);
  }
}
