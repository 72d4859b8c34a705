// For one moment: each gesture, and what keeps it from firing.
"use strict";

class Tables {
  static PARTS = {shape: "to be made", start: "to start", unless: "to be allowed", until: "to end", start_gate: "start gate"};

  constructor(container, choose) {
    Object.assign(this, {container, choose});
  }

  static status(run, side, frame) {
    const hand = run[side];
    const source = data.sources[numbers(hand.source)[frame]];
    const pressed = hand.presses.filter(({from, to}) => from <= times[frame] + 1e-6 && times[frame] + 1e-6 < (to ?? Infinity));
    return !source ? "the app has no focus" : [
      `source ${source}`, `quality ${data.qualities[numbers(hand.quality)[frame]]}`,
      numbers(hand.asleep)[frame] && "asleep", numbers(run.paused)[frame] && "paused",
      pressed.length ? `pressed ${pressed.map(({input}) => input).join(", ")}` : "nothing pressed",
    ].filter(Boolean).join("; ");
  }

  gestureRow(hand, gesture, isChosen) {
    const meter = element("meter"), why = element("td");
    const name = element("td", {}, element("button", {}, gesture.name), element("span", {className: "hint"}, gesture.drives));
    const row = element("tr", {className: isChosen ? "chosen" : "", onclick: () => this.choose(gesture.name)}, name, element("td", {}, meter), why);
    this.updates.push((frame) => {
      row.classList.toggle("on", numbers(gesture.on)[frame] === 1);
      meter.value = numbers(gesture.value)[frame] || 0;
      why.textContent = whyText(hand, gesture, frame);
    });
    return row;
  }

  conditionRow(hand, gesture, condition) {
    const {part, depth, isList, subject, need, start, startKey, needsMore, unit} = condition;
    const value = element("td", {className: "number"});
    const name = element("td", {}, isList ? `${need}:` : subject, element("div", {className: "hint"}, isList ? "" : startKey));
    name.style.paddingLeft = `${6 + 14 * depth}px`;
    const end = endOf(condition);
    const limits = isList ? "" : `needs ${need}${end === null ? "" : `; ends ${needsMore ? "below" : "above"} ${+end.toPrecision(4)}${unit}`}`;
    const row = element("tr", {}, element("td", {}, depth ? "" : Tables.PARTS[part]), name, value, element("td", {}, limits));
    this.updates.push((frame) => {
      const number = numbers(condition.value)[frame], limit = unit ? start : 0.5;
      const isOff = numbers(gesture.on)[frame] === 0 && part !== "until";
      value.textContent = valueText(condition, frame);
      row.classList.toggle("unmet", isOff && (needsMore ? number < limit : number > limit));
      row.classList.toggle("blamed", isOff && hand.conditions[numbers(gesture.blamed)[frame]] === condition);
    });
    return row;
  }

  partsFor(run, index, {side, gesture: chosen, all}) {
    const hand = run[side];
    const status = element("span", {className: "hint"});
    this.updates.push((frame) => status.textContent = Tables.status(run, side, frame));
    const title = element("h3", {}, `${runName(index)} `, status);
    title.style.color = RUN_COLOURS[index];
    const listed = hand.gestures.filter(({name, drives}) => all || drives || name === chosen);
    const details = listed.filter(({name}) => name === chosen).flatMap((gesture) => [
      element("h3", {}, `Conditions of ${gesture.name}`),
      element("table", {className: "conditions"}, ...conditionsOf(hand, gesture).map((condition) => this.conditionRow(hand, gesture, condition))),
    ]);
    return [title, element("table", {className: "gestures"}, ...listed.map((gesture) => this.gestureRow(hand, gesture, gesture.name === chosen))), ...details];
  }

  draw(state) {
    const subject = JSON.stringify([state.side, state.gesture, state.all]);
    if (subject !== this.subject) {
      Object.assign(this, {subject, updates: []});
      this.container.replaceChildren(...data.runs.flatMap((run, index) => this.partsFor(run, index, state)));
    }
    this.updates.forEach((update) => update(state.frame));
  }
}
