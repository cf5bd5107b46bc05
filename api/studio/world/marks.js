// The round badge that stands for one place.
import { FONT, PALETTE } from "../stage/palette.js";
import { MARK_PIXELS } from "./handles.js";
import { stage } from "./state.js";

/** @param {Point} point @param {string} sign @param {string} colour */
export function paintMark(point, sign, colour) {
  const { pen } = stage;
  const { x, y } = stage.toPixel(point);
  stage.circle(point, MARK_PIXELS);
  stage.fill(colour);
  stage.stroke(PALETTE.ink, 1.5);
  Object.assign(pen, { font: `600 ${sign.length > 2 ? 8.5 : 11}px ${FONT}`, fillStyle: PALETTE.ink });
  pen.fillText(sign, x, y + 0.5, 2 * MARK_PIXELS - 3);
}
