// Skeletons, controller rays and the head, seen from a camera that the user turns.
"use strict";

class Scene {
  constructor(canvas, notes, redraw) {
    this.canvas = canvas;
    this.notes = notes;
    this.yaw = -30;
    this.pitch = -22;
    this.zoom = 1;
    this.centre = [0, 1.4, -0.3];
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      if (event.buttons) {
        this.yaw -= event.movementX / 2;
        this.pitch = Math.min(89, Math.max(-89, this.pitch - event.movementY / 2));
        redraw();
      }
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom = Math.min(8, Math.max(0.2, this.zoom * Math.exp(-event.deltaY / 600)));
      redraw();
    };
  }

  static jointsAt(skeleton, frame) {
    const wrist = vectorAt(skeleton.wrist, frame);
    return wrist && skeleton.joints.map((joint) => Scene.along(wrist, vectorAt(joint, frame) ?? [NaN, NaN, NaN], 1));
  }

  static along(start, direction, metres) {
    return start.map((value, axis) => value + direction[axis] * metres);
  }

  aimCamera({frame, side, closeUp}) {
    const PALM = 0;
    const head = vectorAt(data.trace.head, frame);
    const palm = (Scene.jointsAt(data.runs[0][side].skeleton, frame) ?? Scene.jointsAt(data.trace[side].skeleton, frame))?.[PALM];
    this.centre = (closeUp || !head ? palm : Scene.along(head, [0, -1, -1], 0.22)) ?? this.centre;
    this.distance = (closeUp ? 0.42 : 1.5) / this.zoom;
    // The camera starts on the hand's thumb side, from which a pinch is visible.
    this.toCamera = new DOMMatrix().translate(0, 0, -this.distance).rotate(-this.pitch, 0, 0)
      .rotate(0, side === "right" ? -this.yaw : this.yaw, 0).translate(...this.centre.map((value) => -value));
  }

  /** Where a point is on the canvas, and how many pixels a metre is there; null behind the camera. */
  project([x, y, z]) {
    const seen = this.toCamera.transformPoint({x, y, z});
    const scale = 1.7 * Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / -seen.z;
    return seen.z < -0.03 ? [this.canvas.clientWidth / 2 + seen.x * scale, this.canvas.clientHeight / 2 - seen.y * scale, scale] : null;
  }

  line(from, to) {
    const [start, end] = [this.project(from), this.project(to)];
    if (start && end) {
      this.context.beginPath();
      this.context.moveTo(start[0], start[1]);
      this.context.lineTo(end[0], end[1]);
      this.context.stroke();
    }
  }

  ball(place, radius) {
    const seen = this.project(place);
    if (seen) {
      this.context.beginPath();
      this.context.arc(seen[0], seen[1], radius * seen[2], 0, 2 * Math.PI);
      this.context.fill();
    }
  }

  pen(colour, width, dashes = []) {
    Object.assign(this.context, {strokeStyle: colour, fillStyle: colour, lineWidth: width, lineCap: "round"});
    this.context.setLineDash(dashes);
  }

  /** A level grid of 5 cm squares that stays put in the world, so that movement shows in a close-up. */
  drawGrid() {
    const STEP = 0.05, REACH = 0.3;
    const [x, , z] = this.centre.map((value) => Math.round(value / STEP) * STEP);
    const y = this.centre[1] - 0.12;
    this.pen("#dde2e9", 1);
    for (let offset = -REACH; offset < REACH + STEP / 2; offset += STEP) {
      this.line([x + offset, y, z - REACH], [x + offset, y, z + REACH]);
      this.line([x - REACH, y, z + offset], [x + REACH, y, z + offset]);
    }
  }

  drawSkeleton(skeleton, frame, colour, width) {
    this.pen(colour, width, numbers(skeleton.tracked)[frame] ? [] : [1, 2 * width + 2]);
    const joints = Scene.jointsAt(skeleton, frame);
    joints?.forEach((joint, index) => {
      if (index > 0) {
        this.line(joint, joints[data.parents[index]]);
        this.ball(joint, 0.0011 * width);
      }
    });
  }

  drawRay(origin, direction, colour) {
    this.pen(colour, 1, [6, 4]);
    // The ray is drawn in pieces, so that it still shows when one end is behind the camera.
    for (let metres = 0; origin && direction && metres < 1; metres += 0.2) {
      this.line(Scene.along(origin, direction, metres), Scene.along(origin, direction, metres + 0.2));
    }
  }

  /** Captions for what the skeletons cannot show: gaps, lost tracking and labels. */
  static notesFor({frame, side}) {
    const NEAR_GAP_S = 1;
    const {labels, skeleton} = data.trace[side];
    const label = labels.findLast(([first]) => first <= frame)?.[1];
    const gap = gapAfter.get(frame) ?? gaps.findLast(({to}) => to <= times[frame] && times[frame] < to + NEAR_GAP_S);
    return [
      gap && `${gapText(gap)}. Playing skips the gap.`,
      numbers(skeleton.tracked)[frame] !== 1 && `The ${side} hand is not tracked.`,
      label && `Label: ${label}`,
    ].filter(Boolean);
  }

  draw(state) {
    const {frame} = state;
    this.notes.textContent = Scene.notesFor(state).join("\n");
    this.context = freshContext(this.canvas);
    this.aimCamera(state);
    this.drawGrid();
    const head = vectorAt(data.trace.head, frame);
    if (head && !state.closeUp) {
      this.pen("#c9cfd9", 1);
      this.ball(head, 0.09);
      this.drawRay(head, vectorAt(data.trace.gaze, frame), RAW_COLOUR);
    }
    for (const side of SIDES) {
      this.context.globalAlpha = side === state.side ? 1 : 0.35;
      data.runs.forEach(({[side]: hand}, index) => {
        this.drawSkeleton(hand.skeleton, frame, RUN_COLOURS[index], 3);
        this.drawRay(vectorAt(hand.rayOrigin, frame), vectorAt(hand.rayDirection, frame), RUN_COLOURS[index]);
      });
      this.drawSkeleton(data.trace[side].skeleton, frame, RAW_COLOUR, 1.2);
    }
  }
}
