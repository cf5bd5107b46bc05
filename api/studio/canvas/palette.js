// The colours used on canvases. Those that the rest of the page also uses are repeated in base.css.

export const PALETTE = {
  rock: "#2a3242",
  floor: "#131821",
  water: "#112a40",
  grid: "rgb(148 170 210 / 5%)",
  wall: "#5c6a84",
  shore: "#3a86c4",
  door: "#e0784f",
  obstacle: "#8fa3c8",
  oneWay: "#c9d15a",
  link: "#f58fd0",
  path: "#9d8cff",
  route: "#5fd3c0",
  marker: "#d9c58b",
  ally: "#5ad18b",
  neutral: "#b4b9c4",
  effect: "#c7a6ff",
  player: "#57b8ff",
  enemy: "#ff6b6b",
  accent: "#ffb13d",
  good: "#5ad18b",
  text: "#e6e9ef",
  muted: "#939cad",
  ink: "#0b0d12",
};

/** A categorical palette, for series that only need to be told apart. */
export const SERIES = ["#57b8ff", "#ffb13d", "#5ad18b", "#ff6b6b", "#9d8cff", "#5fd3c0", "#f58fd0", "#c9d15a"];

const KIND_COLOURS = ["#5ad18b", "#c99552", "#7fb4e8", "#b79cff", "#e08a8a", "#5fd3c0"];

/** A kind of area has the same colour on every map. @param {string} kind */
export function kindColour(kind) {
  return KIND_COLOURS[[...kind].reduce((sum, letter) => sum + letter.charCodeAt(0), 5) % KIND_COLOURS.length];
}

export const FONT = getComputedStyle(document.body).fontFamily;

/** @param {string} colour as #rrggbb @param {number} opacity */
export const withAlpha = (colour, opacity) =>
  colour +
  Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0");
