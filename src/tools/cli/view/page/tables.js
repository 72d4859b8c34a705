// The tables for the current frame: each gesture, and what keeps it from turning on.
"use strict";

class Tables {
  static PARTS = {shape: "to be made", start: "to start", unless: "to be allowed", until: "to end", start_gate: "start gate"};

  constructor(gestures, conditions, choose) {
    Object.assign(this, {gestures, conditions, choose});
  }

  static status(run, side, frame) {
    const hand = run[side];
    const source = data.sources[numbers(hand.source)[frame]];
    const held = controllerOf(run, side, frame);
    const pressed = pressesAt(run[held], frame);
    return !source ? "the app has no focus" : [
      `source ${source}`, `quality ${data.qualities[numbers(hand.quality)[frame]]}`,
      numbers(hand.asleep)[frame] && "asleep", numbers(run.paused)[frame] && "paused",
      held !== side && `switched to the ${held} controller`,
      pressed.length ? `pressed ${pressed.map(({input}) => input).join(", ")}` : "nothing pressed",
    ].filter(Boolean).join("; ");
  }

  gestureRow(run, side, gesture) {
    const meter = element("meter", {ariaLabel: "value"}), why = element("div", {className: "wide"});
    const button = element("button", {}, gesture.name);
    const row = element("div", {className: "row", onclick: () => this.choose(gesture.name)},
      element("div", {}, button, element("span", {className: "hint"}, gesture.drives)), meter, why);
    this.gestureUpdates.push(({frame, gesture: chosen, all}) => {
      const isListed = all || gesture.drives || gesture.name === chosen;
      const withheld = isListed && whyWithheld(run, side, gesture, frame);
      row.hidden = !isListed;
      row.classList.toggle("chosen", gesture.name === chosen);
      row.classList.toggle("withheld", Boolean(withheld));
      row.classList.toggle("on", numbers(gesture.on)[frame] === 1 && !withheld);
      button.ariaPressed = gesture.name === chosen;
      meter.value = numbers(gesture.value)[frame] || 0;
      why.textContent = withheld || whyText(run[side], gesture, frame);
    });
    return row;
  }

  conditionRow(hand, gesture, condition) {
    const {part, depth, isList, subject, need, start, startKey, needsMore, unit} = condition;
    const value = element("div", {className: "number"});
    const end = endOf(condition);
    const limits = `needs ${need}${end === null ? "" : `; ends ${needsMore ? "below" : "above"} ${+end.toPrecision(4)}${unit}`}`;
    const row = element("div", {className: "row"},
      element("div", {}, element("span", {className: "hint"}, depth ? "" : `${Tables.PARTS[part]}: `), isList ? `${need}:` : subject), value,
      ...(isList ? [] : [element("div", {className: "wide"}, limits), element("div", {className: "wide hint"}, startKey)]));
    row.style.paddingLeft = `${6 + 14 * depth}px`;
    this.conditionUpdates.push(({frame}) => {
      const number = numbers(condition.value)[frame], limit = unit ? start : 0.5;
      const isOff = numbers(gesture.on)[frame] === 0 && part !== "until";
      value.textContent = valueText(condition, frame);
      row.classList.toggle("unmet", isOff && (needsMore ? number < limit : number > limit));
      row.classList.toggle("blamed", isOff && hand.conditions[numbers(gesture.blamed)[frame]] === condition);
    });
    return row;
  }

  gesturesOf(run, index, side) {
    const status = element("span", {className: "hint"});
    this.gestureUpdates.push(({frame}) => status.textContent = Tables.status(run, side, frame));
    return element("div", {}, element("h3", {}, colouredText(`${runName(index)} `, RUN_COLOURS[index]), status),
      ...run[side].gestures.map((gesture) => this.gestureRow(run, side, gesture)));
  }

  conditionsOfChosen(run, index, {side, gesture: chosen}) {
    const hand = run[side];
    return hand.gestures.filter(({name}) => name === chosen).flatMap((gesture) => [
      element("h3", {}, colouredText(runPrefix(index), RUN_COLOURS[index]), `Conditions of ${gesture.name}`),
      ...conditionsOf(hand, gesture).map((condition) => this.conditionRow(hand, gesture, condition)),
    ]);
  }

  /** How far the list must scroll to show the chosen gesture, of either run. */
  distanceToChosen() {
    const list = this.gestures;
    const moves = [...list.querySelectorAll(".chosen")].map((row) => {
      const heading = row.parentElement.firstElementChild;
      return clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop - heading.offsetHeight) - list.scrollTop;
    });
    return moves.some((move) => Math.abs(move) < 1) ? 0 : moves[0] ?? 0;
  }

  draw(state) {
    const isNewHand = state.side !== this.side, isNewChoice = isNewHand || state.gesture !== this.chosen;
    // Explanations change length from frame to frame, which must not push the chosen gesture out of view.
    const showsChosen = isNewChoice || this.distanceToChosen() === 0;
    Object.assign(this, {side: state.side, chosen: state.gesture});
    // The rows are not rebuilt when a gesture is chosen, so that the focused row keeps the keyboard focus.
    if (isNewHand) {
      this.gestureUpdates = [];
      this.gestures.replaceChildren(...data.runs.map((run, index) => this.gesturesOf(run, index, state.side)));
    }
    if (isNewChoice) {
      this.conditionUpdates = [];
      this.conditions.replaceChildren(...data.runs.flatMap((run, index) => this.conditionsOfChosen(run, index, state)));
    }
    [...this.gestureUpdates, ...this.conditionUpdates].forEach((update) => update(state));
    const distance = showsChosen ? this.distanceToChosen() : 0;
    if (distance !== 0) {
      this.gestures.scrollTop += distance;
    }
  }
}
