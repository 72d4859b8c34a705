// For one moment: each gesture, and what keeps it from firing.
"use strict";

class Tables {
  constructor(container, choose) {
    Object.assign(this, {container, choose});
  }

  static valueText({unit, value}, frame) {
    const number = numbers(value)[frame];
    if (Number.isNaN(number)) {
      return "unknown";
    }
    return unit ? `${number.toFixed(Math.abs(number) < 100 ? 1 : 0)}${unit}` : number > 0.5 ? "on" : "off";
  }

  static why(hand, gesture, frame) {
    const obstacle = data.obstacles[numbers(gesture.obstacle)[frame]] ?? "not in use at this moment";
    const condition = hand.conditions[numbers(gesture.blamed)[frame]];
    return condition && obstacle !== "on" ?
      `${obstacle}: ${condition.measure} is ${Tables.valueText(condition, frame)}, and must be ${condition.need}` : obstacle;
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
      row.classList.toggle("on", numbers(gesture.obstacle)[frame] === 0);
      meter.value = numbers(gesture.value)[frame] || 0;
      why.textContent = Tables.why(hand, gesture, frame);
    });
    return row;
  }

  conditionRow(hand, gesture, condition) {
    const {gesture: owner, part, measure, need, on, off, needsMore, unit} = condition;
    const value = element("td", {className: "number"});
    const place = !owner ? part : part === "shape" ? owner : `${owner}.${part}`;
    const row = element("tr", {}, element("td", {}, place), element("td", {}, measure), value,
      element("td", {}, on === off ? `needs ${need}` : `needs ${need}, until ${+off.toPrecision(4)}${unit}`));
    this.updates.push((frame) => {
      const number = numbers(condition.value)[frame];
      const isOn = numbers(gesture.obstacle)[frame] === 0;
      value.textContent = Tables.valueText(condition, frame);
      row.classList.toggle("unmet", !isOn && (needsMore ? number < on : number > on));
      row.classList.toggle("blamed", !isOn && hand.conditions[numbers(gesture.blamed)[frame]] === condition);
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
