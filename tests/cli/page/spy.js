// Runs before the page's own scripts, and notes what cannot be read back: text on canvases, and changes of address.
"use strict";

window.spied = {texts: new Map(), addressTimesMs: []};

{
  const {fillText} = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const {actualBoundingBoxLeft: left, actualBoundingBoxRight: right, actualBoundingBoxAscent: up, actualBoundingBoxDescent: down} = this.measureText(text);
    spied.texts.set(this.canvas, [...spied.texts.get(this.canvas) ?? [], {text, left: x - left, right: x + right, top: y - up, bottom: y + down}]);
    fillText.call(this, text, x, y, ...rest);
  };

  const {clearRect} = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    spied.texts.delete(this.canvas);
    clearRect.apply(this, box);
  };

  const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
  Object.defineProperty(HTMLCanvasElement.prototype, "width", {...width, set(pixels) {
    spied.texts.delete(this);
    width.set.call(this, pixels);
  }});

  const {replaceState} = History.prototype;
  History.prototype.replaceState = function (...entry) {
    spied.addressTimesMs.push(performance.now());
    replaceState.apply(this, entry);
  };
}

/** Each text on a canvas or an axis, with its box in the window. */
spied.labels = () => [
  ...[...spied.texts].filter(([canvas]) => canvas.isConnected).flatMap(([canvas, texts]) => {
    const {x, y} = canvas.getBoundingClientRect();
    return texts.filter(({text}) => text).map(({text, left, right, top, bottom}) =>
      ({text, place: canvas.id || "plot", left: x + left, right: x + right, top: y + top, bottom: y + bottom}));
  }),
  ...[...document.querySelectorAll(".dygraph-axis-label")].map((label) => {
    const range = new Range();
    range.selectNodeContents(label);
    const {left, right, top, bottom} = range.getBoundingClientRect();
    return {text: label.textContent, place: "plot", left, right, top: top + 2, bottom: bottom - 2};
  }),
];

/** How many pixels of the wrist plot are blue, in the column at that share of its width. */
spied.inkAt = (share) => {
  const {x, w, h} = parts[2].plots[0].graph.getArea();
  const {data} = document.querySelector(".plot canvas").getContext("2d").getImageData(x + share * w, 0, 1, h);
  return data.filter((red, at) => at % 4 === 0 && data[at + 3] > 60 && data[at + 2] - red > 100).length;
};
