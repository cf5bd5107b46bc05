// Paints bodies, with their HP and what they are doing.
import { boxHolds, clamp } from "../stage/geometry.js";
import { faded, PALETTE } from "../stage/palette.js";
import { doingOf } from "./scene.js";

/**
 * @typedef {import("../stage/stage.js").Stage} Stage
 * @typedef {import("./scene.js").Actor} Actor
 * @typedef {import("./scene.js").AgentActor} AgentActor
 */

// More than this many in view are drawn plainly.
const MOST_IN_DETAIL = 60;
const MOST_POINTED_TO = 12;
const HUD_PIXELS = 56;
const LETTER_PIXELS = 6.5;

/** As the picture beside a brain is. @param {Stage} stage */
export const isSmall = (stage) => stage.width < 400;

/** Never so small that it is lost. @param {Stage} stage @param {Actor} actor */
export const pixelsOf = (stage, actor, least = 6) => Math.max(actor.radius * stage.zoom, least);

/** @param {Actor} actor */
const colourOf = (actor) => (actor.isAlive ? actor.colour : "#4a5263");

/** In radii, facing along x. @param {Stage} stage @param {Actor} actor */
function paintHull(stage, actor) {
  const { pen } = stage;
  pen.beginPath();
  pen.roundRect(-1.05, -0.95, 2.1, 0.5, 0.15);
  pen.roundRect(-1.05, 0.45, 2.1, 0.5, 0.15);
  stage.fill(PALETTE.ink);
  stage.fill(faded(colourOf(actor), 0.45));
  pen.beginPath();
  pen.roundRect(-0.9, -0.6, 1.85, 1.2, [0.12, 0.35, 0.35, 0.12]);
  stage.fill(PALETTE.ink);
  stage.fill(faded(colourOf(actor), 0.75));
}

/** @param {Stage} stage @param {Actor} actor */
function paintWalker(stage, actor) {
  const { pen } = stage;
  pen.beginPath();
  pen.arc(0, 0, 0.94, 0, 2 * Math.PI);
  stage.fill(PALETTE.ink);
  stage.fill(faded(colourOf(actor), 0.35));
  stage.stroke(colourOf(actor), 0.16);
  pen.beginPath();
  pen.moveTo(0.85, 0);
  pen.lineTo(-0.45, 0.55);
  pen.lineTo(-0.15, 0);
  pen.lineTo(-0.45, -0.55);
  stage.fill(colourOf(actor));
}

/** @param {Stage} stage @param {Actor} actor @param {number} pixels */
function paintBody(stage, actor, pixels) {
  const { pen } = stage;
  const { x, y } = stage.toPixel(actor.at);
  pen.save();
  pen.transform(pixels, 0, 0, pixels, x, y);
  const facing = actor.isVehicle ? actor.facing : actor.aim;
  pen.rotate(facing);
  (actor.isVehicle ? paintHull : paintWalker)(stage, actor);
  if (actor.isVehicle && actor.aims) {
    pen.rotate(actor.aim - facing);
    pen.beginPath();
    pen.arc(0, 0, 0.5, 0.3, -0.3);
    pen.lineTo(1.55, -0.14);
    pen.lineTo(1.55, 0.14);
    pen.closePath();
    stage.stroke(PALETTE.ink, 0.2);
    stage.fill(colourOf(actor));
  }
  pen.restore();
}

/** @param {Stage} stage @param {Actor} actor @param {number} pixels */
function paintHealth(stage, { at, hp, maxHp, isAlive }, pixels) {
  if (hp === undefined || !maxHp || !isAlive) return;
  const { pen } = stage;
  const { x, y } = stage.toPixel(at);
  const width = clamp(2.6 * pixels, 12, 44);
  const share = clamp(hp / maxHp, 0, 1);
  const top = y - 1.45 * pixels - 7;
  pen.fillStyle = PALETTE.ink;
  pen.fillRect(x - width / 2 - 1, top - 1, width + 2, 5);
  pen.fillStyle = share > 0.5 ? PALETTE.good : share > 0.25 ? PALETTE.accent : PALETTE.enemy;
  pen.fillRect(x - width / 2, top, width * share, 3);
}

/** @param {Stage} stage @param {AgentActor[]} actors */
function paintCrowd(stage, actors) {
  const { pen } = stage;
  for (const actor of actors) {
    const { x, y } = stage.toPixel(actor.at);
    const pixels = pixelsOf(stage, actor, 2.5);
    pen.beginPath();
    pen.arc(x, y, pixels, actor.facing + 0.75, actor.facing - 0.75);
    pen.lineTo(x + 1.45 * pixels * Math.cos(actor.facing), y + 1.45 * pixels * Math.sin(actor.facing));
    stage.fill(colourOf(actor));
    if (actor.hp !== actor.maxHp) paintHealth(stage, actor, pixels);
  }
}

/** An arrow at the edge, for one that is out of view. @param {Stage} stage @param {Actor} actor */
function paintPointer(stage, actor) {
  const { pen, width, height } = stage;
  const { x, y } = stage.toPixel(actor.at);
  const [across, down] = [x - width / 2, y - height / 2];
  const share = Math.min((width / 2 - 12) / Math.abs(across), (height / 2 - HUD_PIXELS) / Math.abs(down));
  pen.save();
  pen.translate(width / 2 + across * share, height / 2 + down * share);
  pen.rotate(Math.atan2(down, across));
  pen.beginPath();
  for (const [forward, side] of [
    [6, 0],
    [-5, 5],
    [-2, 0],
    [-5, -5],
  ])
    pen.lineTo(forward, side);
  stage.fill(faded(actor.colour, 0.75));
  pen.restore();
}

/** @param {Stage} stage @param {import("./scene.js").Scene} scene @param {string | undefined} selected */
export function paintActors(stage, { agents, targets }, selected) {
  const { box } = stage;
  const shown = agents.filter((actor) => boxHolds(box, actor.at, 2 * actor.radius));
  const isCrowded = shown.length > MOST_IN_DETAIL;
  if (isCrowded) paintCrowd(stage, shown);
  for (const actor of isCrowded ? targets : [...shown, ...targets]) {
    const pixels = pixelsOf(stage, actor, isSmall(stage) ? 3 : 6);
    paintBody(stage, actor, pixels);
    paintHealth(stage, actor, pixels);
  }
  if (agents.length <= MOST_POINTED_TO)
    for (const actor of agents) if (actor.isAlive && !shown.includes(actor)) paintPointer(stage, actor);
  const chosen = agents.find(({ id }) => id === selected);
  if (!chosen) return;
  stage.circle(chosen.at, 1.6 * pixelsOf(stage, chosen) + 3);
  stage.stroke(PALETTE.accent, 1.5);
}

/** @param {AgentActor} actor */
function captionOf(actor) {
  const { skill, phase } = actor.decision;
  if (!skill) return doingOf(actor);
  return skill === doingOf(actor) ? `${skill} · ${phase}` : `${doingOf(actor)} · ${skill} ${phase}`;
}

/** The pixels from its middle down to its label. @param {Stage} stage @param {Actor} actor */
const labelDrop = (stage, actor) => 1.6 * pixelsOf(stage, actor) + 14;

/**
 * A label that would cover the player, or an earlier label, is left out.
 * @param {Stage} stage @param {AgentActor[]} actors @param {Actor | undefined} player @param {boolean} namesPlayer
 */
export function paintLabels(stage, actors, player, namesPlayer) {
  const taken = player ? [{ ...stage.toPixel(player.at), half: pixelsOf(stage, player) }] : [];
  /** @param {Actor} actor @param {string} text @param {string} colour */
  const label = (actor, text, colour) => {
    const [drop, pixel] = [labelDrop(stage, actor), stage.toPixel(actor.at)];
    const place = { x: pixel.x, y: pixel.y + drop, half: (LETTER_PIXELS * text.length) / 2 };
    if (taken.some(({ x, y, half }) => Math.abs(x - place.x) < half + place.half && Math.abs(y - place.y) < 16)) return;
    taken.push(place);
    stage.label(text, actor.at, drop, colour);
  };
  for (const actor of actors) label(actor, captionOf(actor), actor.decision.skill ? PALETTE.accent : PALETTE.text);
  if (player && namesPlayer) label(player, "you", player.colour);
}
