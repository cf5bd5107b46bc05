// Paints the match's labels. Those that matter most come first, and so get the room.
import { boxContains } from "../canvas/geometry.js";
import { markerLabels } from "../canvas/paint_markers.js";
import { PALETTE } from "../canvas/palette.js";
import { LabelLayout } from "./label_layout.js";
import { isSmall, pixelRadius } from "./paint_actors.js";
import { paintPicks, paintScores } from "./paint_picks.js";
import { paintEffectsAndTokens, paintStunsAndSuspicion } from "./paint_status.js";
import { activityOf } from "./scene.js";
import { session } from "./session.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport @typedef {import("./match.js").Match} Match
 * @typedef {import("./scene.js").Actor} Actor @typedef {import("./scene.js").AgentActor} AgentActor
 */

const INTRODUCTION_SECONDS = 5;
const MAX_TARGETS = 12;
const MAX_ALARMS = 12;

/** @param {AgentActor} actor */
function captionOf(actor) {
  const { skill, phase, link } = actor.decision;
  if (link) return `${activityOf(actor)} · ${link.kind || link.id}`;
  if (!skill) return activityOf(actor);
  return skill === activityOf(actor) ? `${skill} · ${phase}` : `${activityOf(actor)} · ${skill} ${phase}`;
}

/** @param {Viewport} viewport @param {Match} match @param {import("./explainer.js").Explainer} explainer @param {AgentActor[]} watched @param {number} time */
export function paintLabels(viewport, match, { claims, explanation }, watched, time) {
  const { assets, scene, frame } = match;
  const { layers, selected, pickHistory } = session;
  const layout = new LabelLayout(viewport);
  const targets = scene.targets.filter(({ at }) => boxContains(layout.box, at)).slice(0, MAX_TARGETS);
  const bodies = [...watched, ...targets];
  for (const body of bodies)
    layout.reserve(viewport.toPixel(body.at), 2 * pixelRadius(viewport, body), 2 * pixelRadius(viewport, body));
  /** @param {Actor} actor @param {string} text @param {string} colour */
  const name = (actor, text, colour) => layout.add(text, actor.at, 1.3 * pixelRadius(viewport, actor) + 6, colour);

  paintStunsAndSuspicion(layout, scene, time);
  if (layers.states) paintEffectsAndTokens(layout, bodies, claims);
  for (const { text, at } of markerLabels(viewport, scene.objects)) layout.add(text, at, 10, PALETTE.accent);
  const explained = watched.find(({ id }) => id === selected && id === explanation?.id);
  const trace = explained && explanation?.trace;
  if (trace && layers.picks) paintPicks(layout, match, explained, trace);
  for (const actor of layers.states ? watched : []) {
    const text =
      assets.monsters.size > 1 && !isSmall(viewport)
        ? `${actor.posted.monster}: ${captionOf(actor)}`
        : captionOf(actor);
    name(actor, text, actor.decision.skill ? PALETTE.accent : actor.isAlive ? PALETTE.text : PALETTE.muted);
  }
  const others = layers.states ? targets.filter((target) => target !== scene.player && !target.isBase) : [];
  if (scene.player && (others.length > 0 || time < INTRODUCTION_SECONDS))
    name(scene.player, "you", scene.player.colour);
  for (const target of others) name(target, target.id, PALETTE.muted);

  const clue = trace?.sensed.clue;
  if (clue && clue.kind !== "alarm")
    layout.add(clue.kind.replace("_", " "), assets.level.ground(clue.position), 12, PALETTE.accent);
  for (const { position } of frame.snapshot.alarms.slice(0, MAX_ALARMS))
    layout.add("alarm", assets.level.ground(position), 26, PALETTE.enemy);
  if (isSmall(viewport)) return;
  if (layers.picks && pickHistory?.shown) paintScores(layout, match, pickHistory.shown);
  for (const { text, at } of layers.paths ? markerLabels(viewport, assets.level.markers) : [])
    layout.add(text, at, 10, PALETTE.marker);
}
