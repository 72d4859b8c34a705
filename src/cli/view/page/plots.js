// Plots over time of the wrist, and of the chosen gesture with its conditions. They zoom together.
"use strict";

class Plots {
  constructor(container, seek, zoom) {
    Object.assign(this, {container, seek, zoom, plots: []});
  }

  static specsFor({side, axis, gesture: name}) {
    const specs = [{
      caption: `${side} wrist ${"xyz"[axis]} in mm, raw and filtered`, scale: 1000, thresholds: [],
      lines: [{column: data.trace[side].skeleton.wrist[axis], colour: RAW_COLOUR},
        ...data.runs.map((run, index) => ({column: run[side].skeleton.wrist[axis], colour: RUN_COLOURS[index]}))],
    }];
    // Two configurations share a plot where they measure the same thing.
    const add = (caption, line, thresholds, range) => {
      const spec = specs.find((known) => known.caption === caption) ?? specs[specs.push({caption, scale: 1, lines: [], thresholds: [], range}) - 1];
      spec.lines.push(line);
      spec.thresholds.push(...thresholds.map((threshold) => ({...threshold, colour: line.colour})));
    };
    data.runs.forEach(({[side]: hand}, index) => {
      const colour = RUN_COLOURS[index];
      for (const gesture of hand.gestures.filter((candidate) => candidate.name === name)) {
        add(`${name}: value`, {column: gesture.value, colour}, [{value: 0.5, name: "pressed"}], [-0.05, 1.1]);
        for (const condition of conditionsOf(hand, gesture).filter(({unit}) => unit)) {
          const {subject, unit, part, start, needsMore, value} = condition;
          const end = endOf(condition);
          add(`${subject}, in ${unit.trim()}`, {column: value, colour}, [
            {value: start, name: `${part === "until" ? "ends" : "may start"} ${needsMore ? "above" : "below"}`},
            ...(end === null ? [] : [{value: end, name: `ends ${needsMore ? "below" : "above"}`}])]);
        }
      }
    });
    return specs;
  }

  /** At most two points a pixel: each stretch gives its extremes, so that no spike is lost. */
  static rowsOf({lines, scale}, span) {
    const first = frameAt(span[0]), end = Math.min(frameCount, frameAt(span[1]) + 2);
    const stride = Math.ceil((end - first) / 1000);
    const rows = [];
    for (let frame = first; frame < end; frame += stride) {
      const stretches = lines.map(({column}) => numbers(column).subarray(frame, frame + stride).filter(Number.isFinite));
      for (const extreme of stride > 1 ? [Math.min, Math.max] : [Math.min]) {
        rows.push([times[frame], ...stretches.map((values) => values.length ? extreme(...values) * scale : NaN)]);
      }
    }
    return rows;
  }

  static rangeOf(spec, rows) {
    const values = [...rows.flatMap((row) => row.slice(1)), ...spec.thresholds.map(({value}) => value)].filter(Number.isFinite);
    const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
    const pad = Math.max(0.25 * (high - low), 0.05);
    return spec.range ?? [low - pad, high + pad];
  }

  static drawThresholds(spec, context, area, graph) {
    context.save();
    context.font = "10px system-ui, sans-serif";
    context.textAlign = "right";
    for (const {value, name, colour} of spec.thresholds) {
      const y = graph.toDomYCoord(value);
      const isAbove = spec.thresholds.every((other) => other.colour !== colour || other.value <= value);
      context.strokeStyle = context.fillStyle = colour;
      context.setLineDash(name.startsWith("ends") ? [1, 3] : [5, 3]);
      context.beginPath();
      context.moveTo(area.x, y);
      context.lineTo(area.x + area.w, y);
      context.stroke();
      context.fillText(`${name} ${+value.toPrecision(4)}`, area.x + area.w - 2 - 120 * RUN_COLOURS.indexOf(colour), y + (isAbove ? -2 : 10));
    }
    context.restore();
  }

  makePlot(spec) {
    const area = element("div", {className: "plot"}), cursor = element("div", {className: "cursor"});
    this.container.append(element("p", {className: "caption"}, spec.caption), element("div", {className: "frame"}, area, cursor));
    const graph = new Dygraph(area, [[0, ...spec.lines.map(() => 0)]], {
      labels: ["s", ...spec.lines.map((_, index) => `line ${index}`)], colors: spec.lines.map(({colour}) => colour),
      legend: "never", rightGap: 0, strokeWidth: 1.3, drawGrid: false, axisLineColor: "#aab1bd", highlightCircleSize: 0,
      axes: {y: {axisLabelWidth: MARGIN_PX - 6, pixelsPerLabel: 15}, x: {axisLabelFormatter: (seconds) => `${+seconds.toFixed(3)} s`}},
      underlayCallback: (...view) => Plots.drawThresholds(spec, ...view),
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
      cursor.style.left = `${graph.toDomXCoord(times[state.frame])}px`;
    }
    this.span = state.span;
  }
}
