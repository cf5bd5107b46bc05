// Paints what agents sense and mean to do, and what is in the air.
import { ahead, between, distance, nearestOnSegment } from "../stage/geometry.js";
import { faded, PALETTE } from "../stage/palette.js";
import { coneOf } from "./cone.js";
import { pixelsOf } from "./paint_actors.js";
import { playerOf } from "./player.js";

/**
 * @typedef {import("../stage/stage.js").Stage} Stage
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./scene.js").AgentActor} AgentActor
 */

/**
 * @param {Stage} stage @param {Match} match @param {AgentActor} actor @param {boolean} isSelected
 * @param {number} count of the cones that are shown, whose colours add up
 */
export function paintCone(stage, { cast, frame }, actor, isSelected, count) {
  if (!actor.monster || !actor.isAlive) return;
  const { sight, lose_sight, fov, near, through_walls } = actor.monster.senses;
  const inView = distance(stage.centre, actor.at) + Math.hypot(stage.width, stage.height) / stage.zoom;
  const range = Math.min(actor.decision.target ? (lose_sight ?? sight) : sight, inView);
  const walls = through_walls
    ? []
    : cast.walls.near(actor, range, frame.snapshot.closed_doors).filter((wall) => !wall.isSeeThrough);
  const colour = actor.decision.target ? PALETTE.enemy : PALETTE.accent;
  const strength = (fov < 360 ? 0.12 : 0.05) * (isSelected ? 2 : Math.min(1, 2 / Math.sqrt(count)));
  /** @param {number} degrees @param {number} reach */
  const paint = (degrees, reach) => {
    stage.path(coneOf(actor.at, actor.facing, (degrees * Math.PI) / 180, reach, walls), true);
    stage.fill(faded(colour, strength));
    if (isSelected || fov < 360 || through_walls) stage.stroke(faded(colour, isSelected ? 0.5 : 0.25));
  };
  paint(fov, range);
  if (near > 0 && fov < 360) paint(360, Math.min(near, range));
}

/** The route was found a moment ago, so the part that is behind the agent is left out. @param {Stage} stage @param {AgentActor} actor @param {Point[]} route */
export function paintRoute(stage, actor, route) {
  const gaps = route.slice(1).map((to, i) => distance(actor.at, nearestOnSegment(actor.at, route[i], to)));
  stage.path([actor.at, ...route.slice(gaps.indexOf(Math.min(...gaps)) + 1)]);
  stage.stroke(faded(PALETTE.route, 0.6), 1.25);
  stage.circle(route[route.length - 1], 3.5);
  stage.stroke(PALETTE.route, 1.25);
}

/** A strip that starts at the actor. @param {Stage} stage @param {AgentActor} actor @param {number} from @param {number} to @param {number} half its width */
function strip(stage, { at, facing }, from, to, half) {
  const corners = [
    [from, -half],
    [to, -half],
    [to, half],
    [from, half],
  ];
  stage.path(
    corners.map(([forward, side]) => ahead(ahead(at, facing, forward), facing + Math.PI / 2, side)),
    true,
  );
}

/** Where a skill that is winding up will land. @param {Stage} stage @param {Match} match @param {AgentActor} actor */
export function paintWarning(stage, { cast, frame, share }, actor) {
  const { skill: name, phase, phase_left = 0 } = actor.decision;
  const skill = actor.monster?.skills.find((/** @type {Json} */ skill) => skill.name === name);
  if (!skill || (phase !== "windup" && phase !== "locked")) return;
  const left = phase_left + (phase === "windup" ? skill.lock : 0) + (1 - share) * frame.snapshot.dt;
  const done = Math.max(1 - left / skill.windup, 0);
  const colour = phase === "locked" ? PALETTE.enemy : PALETTE.accent;
  if (skill.type === "rush") {
    const length = cast.walls.freeRun(
      actor,
      actor.facing,
      skill.distance ?? skill.range,
      frame.snapshot.closed_doors,
      "feet",
    );
    strip(stage, actor, 0, length * done, actor.radius);
    stage.fill(faded(colour, 0.3));
    strip(stage, actor, 0, length, actor.radius);
  } else if (skill.box.half) {
    strip(stage, actor, skill.box.ahead - skill.box.half, skill.box.ahead + skill.box.half, skill.box.half);
  } else {
    const { x, y } = stage.toPixel(actor.at);
    stage.pen.beginPath();
    stage.pen.arc(x, y, 1.6 * pixelsOf(stage, actor), -Math.PI / 2, 2 * Math.PI * (done - 0.25));
    return stage.stroke(colour, 2);
  }
  stage.fill(faded(colour, 0.14));
  stage.stroke(faded(colour, 0.8), 1.25);
}

/** @param {Stage} stage @param {Match} match @param {number} time */
export function paintAlarms(stage, { cast, frame }, time) {
  for (const { position, radius } of frame.snapshot.alarms) {
    const at = cast.level.ground(position);
    for (const age of [time % 1, (time + 0.5) % 1]) {
      stage.circle(at, 12 + 26 * age);
      stage.stroke(faded(PALETTE.enemy, 1 - age), 2);
    }
    stage.circle(at, (radius ?? 0) * stage.zoom);
    stage.stroke(faded(PALETTE.enemy, 0.4));
    stage.label("alarm", at, 34, PALETTE.enemy);
  }
}

/** @param {Stage} stage @param {Match} match */
export function paintShots(stage, { cast: { level }, frame: { snapshot, reply }, share }) {
  const impacts = new Map(
    reply.events.filter(({ type }) => type === "impact").map((event) => [event.projectile, event.position]),
  );
  for (const shot of snapshot.projectiles) {
    const [from, velocity] = [level.ground(shot.position), level.ground(shot.velocity)];
    const [angle, speed] = [Math.atan2(velocity.y, velocity.x), Math.hypot(velocity.x, velocity.y)];
    const end = shot.id && impacts.get(shot.id);
    const at = between(from, end ? level.ground(end) : ahead(from, angle, speed * snapshot.dt), share);
    const colour = shot.source === playerOf(snapshot)?.id ? PALETTE.player : PALETTE.accent;
    stage.path([ahead(at, angle, -Math.min(16 / stage.zoom, speed / 10)), at]);
    stage.stroke(faded(colour, 0.5), 4);
    stage.circle(at, 2.5);
    stage.fill("#fff");
  }
}

/** What the selected agent knows of. @param {Stage} stage @param {Match} match @param {Trace} trace */
export function paintClue(stage, { cast }, { sensed: { clue } }) {
  if (!clue) return;
  const at = cast.level.ground(clue.position);
  stage.circle(at, 8);
  stage.stroke(PALETTE.accent, 1.25, [2, 3]);
  stage.label(clue.kind.replace("_", " "), at, -20, PALETTE.accent);
}
