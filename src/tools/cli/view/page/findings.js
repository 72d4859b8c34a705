// The lists for the whole trace: why two runs differ, and each near miss with its cause.
"use strict";

class Findings {
  static MOST_ROWS = 200;

  constructor(container, visit) {
    Object.assign(this, {container, visit});
  }

  /** Why another run did not do what `cause` did between these frames. */
  static whyNot(run, {side, gesture: cause}, first, last) {
    const hand = run[side];
    const twin = hand.gestures.find(({name}) => name === cause.name);
    if (twin?.drives !== cause.drives) {
      return `${cause.name} works ${twin?.drives || "nothing"}, and not ${cause.drives}. Change bindings.`;
    }
    const miss = hand.nearMisses.find((near) => near.gesture === cause.name && near.first <= last && first <= near.last);
    if (!miss && numbers(twin.on)[first] === 1) {
      return whyWithheld(run, side, twin, first) ??
        `${cause.name} is on too, but it has not ended since an earlier press, or its binding is set otherwise.`;
    }
    return miss?.why ?? whyText(hand, twin, first);
  }

  /** Each press that has no partner in the other run. */
  static differences(side) {
    return data.runs.flatMap((run, index) => {
      const other = data.runs[1 - index][side];
      const unpaired = new Set(other.presses);
      return run[side].presses.flatMap((press) => {
        const partner = other.presses.find((near) => unpaired.has(near) && near.input === press.input &&
          near.from < (press.to ?? Infinity) && press.from < (near.to ?? Infinity));
        if (unpaired.delete(partner)) {
          return [];
        }
        const [frame, last] = framesOf(press), cause = causeOf(run, side, press);
        const why = cause ? Findings.whyNot(data.runs[1 - index], cause, frame, last) : "no gesture works it.";
        const text = `Only ${"AB"[index]} presses ${press.input}. In ${"BA"[index]}, ${why}`;
        return [{frame, side: cause?.side ?? side, gesture: cause?.gesture.name ?? "", text}];
      });
    });
  }

  static nearMisses(run, side) {
    return run[side].nearMisses.map(({gesture, nearest, why, remedy}) => ({frame: nearest, side, gesture, text: why, remedy}));
  }

  listOf(title, findings) {
    const rows = findings.sort((a, b) => a.frame - b.frame).slice(0, Findings.MOST_ROWS).map(({frame, side, gesture, text, remedy}) =>
      element("div", {className: "row", onclick: () => this.visit({frame, side, gesture})},
        element("button", {}, `${times[frame].toFixed(2)} s ${gesture}`),
        element("div", {className: "wide"}, text, ...(remedy ? [" To loosen it, put this in your config.json:", element("code", {}, remedy)] : []))));
    const count = findings.length > rows.length ? `the first ${rows.length} of ${findings.length}` : findings.length || "none";
    return [element("h3", {}, `${title}: ${count}`), ...rows];
  }

  draw({side}) {
    if (side !== this.side) {
      this.side = side;
      this.container.replaceChildren(
        ...(data.runs.length > 1 ? this.listOf("Differences between A and B", Findings.differences(side)) : []),
        ...data.runs.flatMap((run, index) => this.listOf(`${runPrefix(index)}Near misses`, Findings.nearMisses(run, side))));
    }
  }
}
