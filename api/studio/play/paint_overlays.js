// Paints sight cones, routes, attack telegraphs, alarms, shots, objects and clues.
import { boxContains, polarOffset, lerp, distance, nearestOnSegment } from "../canvas/geometry.js";
import { paintCross, paintMarkers } from "../canvas/paint_markers.js";
import { withAlpha, PALETTE } from "../canvas/palette.js";
import { sightCone } from "./sight_cone.js";
import { pixelRadius } from "./paint_actors.js";
import { blastRadius, FUSE_SECONDS } from "./orders.js";
import { playerOf } from "./bodies.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./scene.js").AgentActor} AgentActor
 */

/**
 * @param {Viewport} viewport @param {Match} match @param {AgentActor} actor @param {boolean} isSelected
 * @param {number} count of the cones that are shown, whose colours add up
 */
export function paintCone(viewport, { assets, frame, scene }, actor, isSelected, count) {
  if (!actor.monster || !actor.isAlive) return;
  const { sight, lose_sight, fov, near, through_walls } = actor.monster.senses;
  const inView = distance(viewport.centre, actor.at) + Math.hypot(viewport.width, viewport.height) / viewport.zoom;
  // An enemy's cone shows how far off it would see the player.
  const scale = actor.stance === "enemy" ? (scene.player?.visibility ?? 1) : 1;
  const range = Math.min(scale * (actor.decision.target ? (lose_sight ?? sight) : sight), inView);
  const walls = through_walls
    ? []
    : assets.walls.near(actor, range, frame.snapshot).filter((wall) => !wall.isSeeThrough);
  const colour = actor.decision.target ? PALETTE.enemy : PALETTE.accent;
  const strength = (fov < 360 ? 0.12 : 0.05) * (isSelected ? (fov < 360 ? 2 : 1.2) : Math.min(1, 3 / count));
  /** @param {number} degrees @param {number} reach */
  const paint = (degrees, reach) => {
    viewport.path(sightCone(actor.at, actor.facing, (degrees * Math.PI) / 180, reach, walls), true);
    viewport.fill(withAlpha(colour, strength));
    if (isSelected || fov < 360 || through_walls)
      viewport.stroke(withAlpha(colour, isSelected && fov < 360 ? 0.5 : 0.25));
  };
  paint(fov, range);
  if (near > 0 && fov < 360) paint(360, Math.min(scale * near, range));
}

/** The route was found a moment ago, so the part that is behind the agent is left out. @param {Viewport} viewport @param {AgentActor} actor @param {import("./explainer.js").ShownRoute} shown */
export function paintRoute(viewport, actor, { points: route, goal, isCutOff }) {
  if (isCutOff) {
    viewport.path([route.at(-1) ?? actor.at, goal]);
    viewport.stroke(withAlpha(PALETTE.enemy, 0.5), 1.25, [4, 5]);
  }
  if (route.length < 2) return;
  const gaps = route.slice(1).map((to, i) => distance(actor.at, nearestOnSegment(actor.at, route[i], to)));
  viewport.path([actor.at, ...route.slice(gaps.indexOf(Math.min(...gaps)) + 1)]);
  viewport.stroke(withAlpha(PALETTE.route, 0.6), 1.25);
  viewport.circle(route[route.length - 1], 3.5);
  viewport.stroke(PALETTE.route, 1.25);
}

/** Crosses out each goal that no route reaches. @param {Viewport} viewport @param {Point[]} goals */
export function paintCutOffGoals(viewport, goals) {
  goals.forEach((goal, i) => {
    if (goals.slice(0, i).some((other) => distance(other, goal) * viewport.zoom < 40)) return;
    paintCross(viewport, goal, 10, PALETTE.enemy, 3);
    viewport.label("no route", goal, 24, PALETTE.enemy);
  });
}

/** Traces a rectangle along the actor's facing. @param {Viewport} viewport @param {AgentActor} actor @param {number} from @param {number} to @param {number} half its width */
function traceStrip(viewport, { at, facing }, from, to, half) {
  const corners = [
    [from, -half],
    [to, -half],
    [to, half],
    [from, half],
  ];
  viewport.path(
    corners.map(([forward, side]) => polarOffset(polarOffset(at, facing, forward), facing + Math.PI / 2, side)),
    true,
  );
}

/** A circle that fills from its centre as the time runs out. @param {Viewport} viewport @param {Point} at @param {number} radius @param {number} done @param {string} colour */
function paintWarning(viewport, at, radius, done, colour) {
  viewport.circle(at, radius * done * viewport.zoom);
  viewport.fill(withAlpha(colour, 0.2));
  viewport.circle(at, radius * viewport.zoom);
  viewport.fill(withAlpha(colour, 0.1));
  viewport.stroke(withAlpha(colour, 0.9), 1.5);
}

/** Whether a skill or a shot is for allies. @param {{affects?: string, heal?: number, damage?: number}} payload */
const isHelpful = ({ affects, heal, damage }) => (affects ? affects === "allies" : Boolean(heal) && !damage);

/** Where a skill that is winding up will land. @param {Viewport} viewport @param {Match} match @param {AgentActor} actor */
export function paintTelegraph(viewport, { assets, frame, fraction }, actor) {
  const { skill: name, phase, phase_left = 0, skill_position, skill_radius = 0 } = actor.decision;
  const skill = actor.monster?.skills.find((/** @type {Json} */ skill) => skill.name === name);
  if (!skill || (phase !== "windup" && phase !== "locked")) return;
  const left = phase_left + (phase === "windup" ? skill.lock : 0) + (1 - fraction) * frame.snapshot.dt;
  const done = Math.max(1 - left / skill.windup, 0);
  const colour = isHelpful(skill)
    ? PALETTE.good
    : phase === "locked" || skill_position
      ? PALETTE.enemy
      : PALETTE.accent;
  if (skill_position) paintWarning(viewport, assets.level.ground(skill_position), skill_radius, done, colour);
  if (skill.type === "rush") {
    const length = assets.walls.raycast(actor, actor.facing, skill.distance ?? skill.range, frame.snapshot, "feet");
    traceStrip(viewport, actor, 0, length * done, actor.radius);
    viewport.fill(withAlpha(colour, 0.3));
    traceStrip(viewport, actor, 0, length, actor.radius);
  } else if (skill.box.half) {
    traceStrip(viewport, actor, skill.box.ahead - skill.box.half, skill.box.ahead + skill.box.half, skill.box.half);
  } else {
    const { x, y } = viewport.toPixel(actor.at);
    viewport.ctx.beginPath();
    viewport.ctx.arc(x, y, 1.6 * pixelRadius(viewport, actor), -Math.PI / 2, 2 * Math.PI * (done - 0.25));
    return viewport.stroke(colour, 2);
  }
  viewport.fill(withAlpha(colour, 0.14));
  viewport.stroke(withAlpha(colour, 0.8), 1.25);
}

/** @param {Viewport} viewport @param {Match} match @param {number} time */
export function paintAlarms(viewport, { assets, frame }, time) {
  for (const { position, radius } of frame.snapshot.alarms) {
    const at = assets.level.ground(position);
    for (const age of [time % 1, (time + 0.5) % 1]) {
      viewport.circle(at, 12 + 26 * age);
      viewport.stroke(withAlpha(PALETTE.enemy, 1 - age), 2);
    }
    viewport.circle(at, (radius ?? 0) * viewport.zoom);
    viewport.stroke(withAlpha(PALETTE.enemy, 0.4));
  }
}

/** The snapshot's objects, and the blast that each thrown object will make. @param {Viewport} viewport @param {Match} match @param {number} time */
export function paintObjects(viewport, { assets, scene, frame: { snapshot, state } }, time) {
  const player = playerOf(snapshot);
  for (const { id, burstsAt } of state.fuses) {
    const at = scene.objects.find((object) => object.id === id)?.at;
    const done = 1 - (burstsAt - time) / FUSE_SECONDS;
    if (at && player) paintWarning(viewport, at, blastRadius(assets, player), done, PALETTE.player);
  }
  paintMarkers(viewport, scene.objects, PALETTE.accent);
}

/** A lob rises from its shadow, on the way to a ring where it lands. @param {Viewport} viewport @param {Match} match @param {Api["Projectile"]} shot @param {string} colour */
function paintLob(viewport, { assets: { level }, frame, fraction, recording }, shot, colour) {
  const [from, to, life] = [level.ground(shot.position), level.ground(shot.lands_at), shot.life ?? 0];
  const at = lerp(from, to, Math.min((fraction * frame.snapshot.dt) / life || 0, 1));
  const launch = shot.id && recording.log.findLast(({ type, projectile }) => type === "fire" && projectile === shot.id);
  const length = distance(launch ? level.ground(launch.position) : from, to);
  const done = length > 0 ? Math.max(1 - distance(at, to) / length, 0) : 1;
  paintWarning(viewport, to, shot.splash || 6 / viewport.zoom, done, colour);
  viewport.circle(at, 3);
  viewport.fill("rgb(0 0 0 / 70%)");
  viewport.circle({ x: at.x, y: at.y - done * (1 - done) * length }, 4);
  viewport.fill("#fff");
  viewport.stroke(colour, 2);
}

/** @param {Viewport} viewport @param {Match} match */
export function paintShots(viewport, match) {
  const {
    assets: { level },
    frame: { snapshot, reply },
    fraction,
  } = match;
  const impacts = new Map(
    reply.events.filter(({ type }) => type === "impact").map((event) => [event.projectile, event.position]),
  );
  const { box } = viewport;
  for (const shot of snapshot.projectiles) {
    const colour = isHelpful(shot)
      ? PALETTE.good
      : shot.source === playerOf(snapshot)?.id
        ? PALETTE.player
        : PALETTE.accent;
    if (shot.lands_at) {
      if ([shot.position, shot.lands_at].some((end) => boxContains(box, level.ground(end), shot.splash)))
        paintLob(viewport, match, shot, colour);
      continue;
    }
    const [from, velocity] = [level.ground(shot.position), level.ground(shot.velocity)];
    const [angle, speed] = [Math.atan2(velocity.y, velocity.x), Math.hypot(velocity.x, velocity.y)];
    const end = shot.id && impacts.get(shot.id);
    const at = lerp(from, end ? level.ground(end) : polarOffset(from, angle, speed * snapshot.dt), fraction);
    viewport.path([polarOffset(at, angle, -Math.min(16 / viewport.zoom, speed / 10)), at]);
    viewport.stroke(withAlpha(colour, 0.5), 4);
    viewport.circle(at, 2.5);
    viewport.fill("#fff");
  }
}

/** The place that the selected agent would investigate. @param {Viewport} viewport @param {Match} match @param {Trace} trace */
export function paintClue(viewport, { assets }, { sensed: { clue } }) {
  if (!clue) return;
  const at = assets.level.ground(clue.position);
  viewport.circle(at, 8);
  viewport.stroke(PALETTE.accent, 1.25, [2, 3]);
}
