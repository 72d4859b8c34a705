// Plots over time of the wrist, and of the chosen gesture with its conditions. They zoom together.
"use strict";

class Plots {
  /** The axes take `marginPx`, so that times line up with the timeline's. */
  constructor(container, marginPx, seek, zoom) {
    Object.assign(this, {container, marginPx, seek, zoom, plots: []});
  }

  static specsFor({side, axis, gesture: name}) {
    const specs = [{
      caption: `${side} wrist ${"xyz"[axis]} in mm, raw and filtered`, scale: 1000, thresholds: [],
      lines: [{column: data.trace[side].skeleton.wrist[axis], colour: RAW_COLOUR},
        ...data.runs.map((run, index) => ({column: run[side].skeleton.wrist[axis], colour: RUN_COLOURS[index]}))],
    }];
    // Two configurations share a plot where they measure the same thing.
    const add = (caption, column, run, thresholds, range) => {
      const spec = specs.find((known) => known.caption === caption) ?? specs[specs.push({caption, scale: 1, lines: [], thresholds: [], range}) - 1];
      spec.lines.push({column, colour: RUN_COLOURS[run]});
      spec.thresholds.push(...thresholds.map((threshold) => ({...threshold, run})));
    };
    data.runs.forEach(({[side]: hand}, index) => {
      for (const gesture of hand.gestures.filter((candidate) => candidate.name === name)) {
        add(`${name}: value`, gesture.value, index, [{value: 0.5, name: "on from"}], [-0.05, 1.1]);
        for (const condition of conditionsOf(hand, gesture).filter(({unit}) => unit)) {
          const {subject, unit, part, start, needsMore, value} = condition;
          const end = endOf(condition);
          add(`${subject}, in ${unit.trim()}`, value, index, [
            {value: start, name: `${part === "until" ? "ends" : "may start"} ${needsMore ? "above" : "below"}`},
            ...(end === null ? [] : [{value: end, name: `ends ${needsMore ? "below" : "above"}`}])]);
        }
      }
    });
    return specs;
  }

  /** Decimates to the minimum and maximum of up to 1000 bins, so that no spike is lost. A row of NaN breaks the lines at a gap. */
  static rowsOf({lines, scale}, span) {
    const first = frameAt(span[0]), end = Math.min(frameCount, frameAt(span[1]) + 2);
    const stride = Math.ceil((end - first) / 1000);
    const rows = [];
    for (let frame = first, next = first; frame < end; frame = next) {
      do {
        next++;
      } while (next < frame + stride && !gapAfter.has(next - 1));
      const stretches = lines.map(({column}) => numbers(column).subarray(frame, next).filter(Number.isFinite));
      for (const extreme of stride > 1 ? [Math.min, Math.max] : [Math.min]) {
        rows.push([times[frame], ...stretches.map((values) => values.length ? extreme(...values) * scale : NaN)]);
      }
      if (gapAfter.has(next - 1)) {
        rows.push([times[next - 1], ...lines.map(() => NaN)]);
      }
    }
    return rows;
  }

  static rangeOf(spec, rows) {
    const values = [...rows.flatMap((row) => row.slice(1)), ...spec.thresholds.map(({value}) => value)].filter(Number.isFinite);
    const [low, high] = values.length ? [Math.min, Math.max].map((extreme) => values.reduce((a, b) => extreme(a, b))) : [0, 1];
    const pad = Math.max(0.25 * (high - low), 0.05);
    return spec.range ?? [low - pad, high + pad];
  }

  static isDotted({name}) {
    return name.startsWith("ends");
  }

  static drawUnderlay(spec, context, area, graph) {
    hatchGaps(context, graph.xAxisRange(), (seconds) => graph.toDomXCoord(seconds), area.y + area.h);
    context.save();
    for (const threshold of spec.thresholds) {
      const y = graph.toDomYCoord(threshold.value);
      context.strokeStyle = RUN_COLOURS[threshold.run];
      context.setLineDash(Plots.isDotted(threshold) ? [1, 3] : [5, 3]);
      context.beginPath();
      context.moveTo(area.x, y);
      context.lineTo(area.x + area.w, y);
      context.stroke();
    }
    context.restore();
  }

  /** Thresholds are named above the plot, where neither the lines nor each other can cover them. */
  static keyOf({thresholds}) {
    return element("div", {className: "key"}, ...thresholds.map(({name, value, run}) =>
      colouredText(`${Plots.isDotted({name}) ? "···" : "– –"} ${runPrefix(run)}${name} ${+value.toPrecision(4)}`, RUN_COLOURS[run])));
  }

  makePlot(spec) {
    const area = element("div", {className: "plot"}), cursor = element("div", {className: "cursor"});
    this.container.append(element("p", {className: "caption"}, spec.caption), Plots.keyOf(spec), element("div", {className: "frame"}, area, cursor));
    const graph = new Dygraph(area, [[0, ...spec.lines.map(() => 0)]], {
      labels: ["s", ...spec.lines.map((_, index) => `line ${index}`)], colors: spec.lines.map(({colour}) => colour),
      legend: "never", rightGap: 0, strokeWidth: 1.3, drawGrid: false, axisLineColor: "#aab1bd", highlightCircleSize: 0,
      axes: {
        y: {axisLabelWidth: this.marginPx - 6, pixelsPerLabel: 15},
        // The last label is pushed in from the edge, and needs room for that.
        x: {axisLabelWidth: 64, pixelsPerLabel: 80, axisLabelFormatter: (seconds) => `${+seconds.toFixed(3)} s`},
      },
      underlayCallback: (...view) => Plots.drawUnderlay(spec, ...view),
      clickCallback: (event) => this.seek(graph.toDataXCoord(graph.eventToDomCoords(event)[0])),
      zoomCallback: (from, to) => this.zoom([from, to]),
    });
    area.ondblclick = () => this.zoom(wholeSpan);
    return {spec, graph, cursor};
  }

  draw(state) {
    const subject = JSON.stringify([state.side, state.axis, state.gesture, this.container.clientWidth]);
    if (subject !== this.subject) {
      this.plots.forEach(({graph}) => graph.destroy());
      this.container.replaceChildren();
      Object.assign(this, {subject, span: null, plots: Plots.specsFor(state).map((spec) => this.makePlot(spec))});
    }
    for (const {spec, graph, cursor} of this.plots) {
      if (state.span !== this.span) {
        const rows = Plots.rowsOf(spec, state.span);
        graph.updateOptions({file: rows, dateWindow: [...state.span], valueRange: Plots.rangeOf(spec, rows)});
      }
      cursor.style.left = `${graph.toDomXCoord(clamp(times[state.frame], ...state.span))}px`;
    }
    this.span = state.span;
  }
}
