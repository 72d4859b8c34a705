// For the whole trace: why two runs differ, and each near miss with what held it back.
"use strict";

class Findings {
  static MOST_ROWS = 200;
  static TARGETS = {a: "primary", x: "primary", b: "secondary", y: "secondary", "thumbstick/click": "stick_click", thumbstick: "stick"};

  constructor(container, visit) {
    Object.assign(this, {container, visit});
  }

  /** A press's time is rounded, and may fall just short of its frame's. */
  static frameOf({from}) {
    return frameAt(from + 0.0005);
  }

  /** The gesture that made a press. */
  static causeOf(hand, press) {
    const {input} = press;
    const control = input.split("/")[0];
    const target = Findings.TARGETS[input] ?? Findings.TARGETS[control] ?? control;
    const drives = (gesture) => gesture.drives.split(", ").some((name) => name.replace(/_[xy]$/, "") === target);
    return hand.gestures.find((gesture) => drives(gesture) && numbers(gesture.on)[Findings.frameOf(press)] === 1);
  }

  /** Why the hand of another run did not do what `cause` did between these frames. */
  static whyNot(hand, cause, first, last) {
    const twin = hand.gestures.find(({name}) => name === cause.name);
    if (twin?.drives !== cause.drives) {
      return `${cause.name} works ${twin?.drives || "nothing"}, and not ${cause.drives}. Change bindings.`;
    }
    const miss = hand.nearMisses.find((near) => near.gesture === cause.name && near.first <= last && first <= near.last);
    if (!miss && numbers(twin.on)[first] === 1) {
      return numbers(hand.asleep)[first] ? "the hand is asleep. Change awake." :
        `${cause.name} is on too, but it has not ended since an earlier press, or its binding is paused or set otherwise.`;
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
        const frame = Findings.frameOf(press), cause = Findings.causeOf(run[side], press);
        const why = cause ? Findings.whyNot(other, cause, frame, frameAt(press.to ?? wholeSpan[1])) :
          "no gesture of this hand works it.";
        return [{frame, gesture: cause?.name ?? "", text: `Only ${"AB"[index]} presses ${press.input}. In ${"BA"[index]}, ${why}`}];
      });
    });
  }

  static nearMisses(run, side) {
    return run[side].nearMisses.map(({gesture, nearest, why, remedy}) => ({frame: nearest, gesture, text: why, remedy}));
  }

  listOf(title, findings) {
    const rows = findings.sort((a, b) => a.frame - b.frame).slice(0, Findings.MOST_ROWS).map(({frame, gesture, text, remedy}) =>
      element("tr", {onclick: () => this.visit(frame, gesture)}, element("td", {}, `${times[frame].toFixed(2)} s ${gesture}`),
        element("td", {}, text, ...(remedy ? [" To loosen it, put this in your config.json:", element("code", {}, remedy)] : []))));
    const count = findings.length > rows.length ? `the first ${rows.length} of ${findings.length}` : findings.length || "none";
    return [element("h3", {}, `${title}: ${count}`), element("table", {className: "findings"}, ...rows)];
  }

  draw({side}) {
    if (side !== this.side) {
      this.side = side;
      this.container.replaceChildren(
        ...(data.runs.length > 1 ? this.listOf("Differences between A and B", Findings.differences(side)) : []),
        ...data.runs.flatMap((run, index) => this.listOf(`${Timeline.prefix(index)}Near misses`, Findings.nearMisses(run, side))));
    }
  }
}
