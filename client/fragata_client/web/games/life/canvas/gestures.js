// Mouse, wheel and fingers on the canvas.

import { set } from "../../../kit.js";

/**
 * One pointer uses the pen's tool. Two fingers, or another button of the mouse, always move the view.
 * @param {import("./canvas.js").BoardCanvas} canvas
 * @param {import("./pen.js").Pen} pen
 */
export function followGestures(canvas, pen) {
  const { element, camera } = canvas;
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let drawing = false;

  /** @param {MouseEvent} event @returns {[number, number]} */
  function place({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function grip() {
    const [first, second = first] = pointers.values();
    const spread = Math.hypot(first[0] - second[0], first[1] - second[1]);
    return { x: (first[0] + second[0]) / 2, y: (first[1] + second[1]) / 2, spread };
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    drawing = pointers.size === 1 && event.button === 0 && pen.tool !== "move";
    if (drawing) pen.press(camera.cellAt(...place(event)));
    else pen.cancel();
  }

  /** @param {PointerEvent} event */
  function onpointermove(event) {
    if (drawing || !pointers.size) return pen.moveTo(camera.cellAt(...place(event)));
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, place(event));
    const { x, y, spread } = grip();
    camera.pan(x - before.x, y - before.y);
    if (before.spread && spread) camera.zoom(spread / before.spread, x, y);
    canvas.repaint();
  }

  /** @param {PointerEvent} event */
  function onpointerup(event) {
    pointers.delete(event.pointerId);
    if (drawing && event.type === "pointerup") pen.lift();
    else pen.cancel();
    drawing = false;
  }

  /** @param {WheelEvent} event */
  function onwheel(event) {
    event.preventDefault();
    // Some wheels count lines, and a pinch on a touchpad comes as small turns with Ctrl.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    camera.zoom(2 ** (-pixels / 300), ...place(event));
    canvas.repaint();
  }

  set(element, { onpointerdown, onpointermove, onpointerup, onpointercancel: onpointerup, onwheel });
  // Or Chromium takes a quick drag for a fling, and the next tap on any button for its end.
  set(element, { ontouchmove: (event) => event.preventDefault() });
  set(element, { onpointerleave: () => pen.cancel(), oncontextmenu: (event) => event.preventDefault() });
}
