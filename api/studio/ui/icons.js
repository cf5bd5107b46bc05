// The studio's icons, as inline SVG.
import { h } from "./dom.js";

// Each icon is an SVG path on a grid of 16 by 16.
const STROKES = {
  back: "M4 3v10M12.5 3.5v9L6.5 8z",
  balance: "M2 2v12h12M4.5 10.5l3-4 2.5 2 3.5-5",
  brain: "M6 2h4v3H6zM1.5 11h4v3h-4zM10.5 11h4v3h-4zM8 5v3M3.5 11V8h9v3",
  check: "M3 8.5l3.2 3.2L13 4.5",
  chevron: "M6 3.5L10.5 8 6 12.5",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  door: "M4 14V2.5h8V14M2 14h12M9.5 8v1",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  edit: "M2.5 13.5l.8-3.3 7.7-7.7 2.5 2.5-7.7 7.7z",
  eye: "M1.5 8C4.5 2.5 11.5 2.5 14.5 8 11.5 13.5 4.5 13.5 1.5 8zM8 6.5v3",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  forward: "M12 3v10M3.5 3.5v9l6-4.5z",
  graph: "M1.5 2.5h5v4h-5zM9.5 9.5h5v4h-5zM6.5 4.5H12v5M9.5 11.5H4v-5",
  group: "M8 2.5a2 2 0 100 4 2 2 0 000-4zM4 9.5a2 2 0 100 4 2 2 0 000-4zM12 9.5a2 2 0 100 4 2 2 0 000-4z",
  history: "M2.5 8a5.5 5.5 0 101.8-4L2.5 5.7M2.5 2.7v3h3M8 5v3.2l2 1.3",
  key: "M5 8a2.75 2.75 0 100 5.5A2.75 2.75 0 005 8zM7 8.8l6-6.3M11 4.7l2 2",
  keyboard: "M1.5 4h13v8h-13zM4 6.7h.1M6.7 6.7h.1M9.3 6.7h.1M12 6.7h.1M5 9.5h6",
  left: "M13 8H3M7 4L3 8l4 4",
  map: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  marker: "M8 2l6 6-6 6-6-6zM8 8v.1",
  minus: "M3 8h10",
  path: "M2.5 12.5l3-8 5 6 3-7",
  pause: "M5.5 3v10M10.5 3v10",
  play: "M4.5 2.8v10.4L13 8z",
  plus: "M8 3v10M3 8h10",
  pointer: "M3.5 2.5l9 5-4 1.3-1.5 4.2z",
  polygon: "M3 5l6-2.5 4.5 4.5L11 13.5 4 12z",
  rectangle: "M2.5 3.5h11v9h-11z",
  redo: "M13 6H6.5a3.5 3.5 0 000 7H9M10 3l3 3-3 3",
  restart: "M13.5 8a5.5 5.5 0 11-1.8-4l1.8 1.7M13.5 2.7v3h-3",
  right: "M3 8h10M9 4l4 4-4 4",
  route:
    "M3.5 11a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM12.5 2a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM5 12.5h4a2.25 2.25 0 000-4.5H7a2.25 2.25 0 010-4.5h4",
  target: "M8 3.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  undo: "M3 6h6.5a3.5 3.5 0 010 7H7M6 3L3 6l3 3",
  up: "M8 13V3M4 7l4-4 4 4",
  upload: "M8 10.5v-8M4.5 5.5L8 2l3.5 3.5M2.5 13.5h11",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: STROKES[name] }));
}
