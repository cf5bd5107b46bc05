// Shows the session's match on a viewport. The match runs only while such a canvas is in the page.
import { boxContains, distance } from "../canvas/geometry.js";
import { paintLevel, paintPatrol } from "../canvas/paint_level.js";
import { paintMarkers } from "../canvas/paint_markers.js";
import { Viewport } from "../canvas/viewport.js";
import { redraw } from "../ui/dom.js";
import { followFight } from "./camera.js";
import { paintVfx } from "./vfx.js";
import { isSmall, paintActors, pixelRadius } from "./paint_actors.js";
import { paintBarriers, paintBuildCursor } from "./paint_barriers.js";
import {
  paintAlarms,
  paintClue,
  paintCone,
  paintCutOffGoals,
  paintObjects,
  paintRoute,
  paintShots,
  paintTelegraph,
} from "./paint_overlays.js";
import { paintLabels } from "./paint_labels.js";
import { paintCandidates } from "./paint_picks.js";
import { poseScene } from "./scene.js";
import { session } from "./session.js";

/** @typedef {import("./match.js").Match} Match @typedef {import("./scene.js").AgentActor} AgentActor */

// This many agents get a cone, a route and a label. More would hide the map.
const MAX_WATCHED = 12;
const MAX_WATCHED_WHEN_SMALL = 2;
const MAX_TELEGRAPHS = 40;
const PANEL_MILLISECONDS = 125;
// Frames are capped at this length, so after a stall the match goes on from where it was.
const MAX_FRAME_SECONDS = 0.4;

export class MatchCanvas {
  isFollowing = true;
  /** Gives the ground under the mouse, while the mouse is over the canvas. @type {(() => Point) | undefined} */
  findPointer;
  #isLooping = false;
  #lastFrameAt = 0;
  #panelsDrawnAt = 0;
  /** What the canvas shows, so that a still picture is not painted again. @type {unknown[]} */
  #painted = [];

  /** @param {string} label */
  constructor(label) {
    const onCameraMove = () => {
      if (this.isFollowing) redraw();
      this.isFollowing = false;
    };
    this.viewport = new Viewport(label, { onCameraMove });
  }

  /** @param {() => void} [onPlaced] */
  view(onPlaced) {
    return this.viewport.view(() => {
      if (!this.#isLooping) requestAnimationFrame((now) => this.#loop((this.#lastFrameAt = now)));
      this.#isLooping = true;
      onPlaced?.();
    });
  }

  /** @param {Point} point */
  agentAt(point) {
    const { viewport } = this;
    const gap = (/** @type {AgentActor} */ actor) =>
      distance(actor.at, point) * viewport.zoom - pixelRadius(viewport, actor);
    return session.match?.scene.agents.filter((actor) => gap(actor) < 12).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** @param {number} now */
  #loop(now) {
    this.#isLooping = this.viewport.canvas.isConnected;
    if (!this.#isLooping) return;
    requestAnimationFrame((later) => this.#loop(later));
    const seconds = Math.min((now - this.#lastFrameAt) / 1000, MAX_FRAME_SECONDS);
    this.#lastFrameAt = now;
    const { match, explainer, pickHistory, selected, layers } = session;
    if (!match || !explainer || this.viewport.width === 0) return;
    match.advance(seconds);
    poseScene(match);
    const isNew = match !== this.#painted[0];
    if (isNew) this.isFollowing = true;
    if (this.isFollowing) followFight(this.viewport, match, selected, isNew ? Infinity : seconds);
    const watched = this.#watched(match);
    explainer.update(selected, layers.routes || layers.states ? watched : [], layers.routes);
    pickHistory?.update(selected);
    const { zoom, centre, width, height } = this.viewport;
    const camera = [centre.x * zoom, centre.y * zoom, zoom * 1e3, width, height, devicePixelRatio * 100]
      .map(Math.round)
      .join();
    const inputs = [
      match,
      match.scene,
      match.fraction,
      explainer.routes,
      explainer.explanation,
      explainer.claims,
      pickHistory?.shown,
      selected,
      layers,
      camera,
    ];
    if (inputs.some((part, i) => part !== this.#painted[i])) this.#paint(match, explainer, watched);
    this.#painted = inputs;
    if (match.isRunning && now - this.#panelsDrawnAt >= PANEL_MILLISECONDS) {
      this.#panelsDrawnAt = now;
      redraw();
    }
  }

  /** The selected agent, then those nearest the player. @param {Match} match */
  #watched({ scene: { agents, player } }) {
    const { box, centre } = this.viewport;
    const middle = player && boxContains(box, player.at) ? player.at : centre;
    const ranked = agents.map((actor) => ({
      actor,
      gap: actor.id === session.selected ? -1 : distance(actor.at, middle),
    }));
    return ranked
      .sort((a, b) => a.gap - b.gap)
      .slice(0, isSmall(this.viewport) ? MAX_WATCHED_WHEN_SMALL : MAX_WATCHED)
      .map(({ actor }) => actor);
  }

  /** @param {Match} match @param {import("./explainer.js").Explainer} explainer @param {AgentActor[]} watched */
  #paint(match, explainer, watched) {
    const { routes, explanation, cutOffGoals } = explainer;
    const { viewport } = this;
    const {
      assets,
      scene,
      frame: { state, snapshot },
    } = match;
    const { layers, selected } = session;
    const time = state.time + match.fraction * snapshot.dt;
    viewport.begin();
    paintLevel(viewport, assets.level, snapshot.closed_doors);
    paintBarriers(viewport, match);
    paintVfx(viewport, state.vfx, time, true);
    // In a side view, cones would cover the whole level.
    const sighted = watched.filter(({ id, stance }) => id === selected || (stance === "enemy" && !assets.isSideView));
    if (layers.sight)
      for (const actor of sighted) paintCone(viewport, match, actor, actor.id === selected, sighted.length);
    if (layers.paths) for (const path of assets.paths) paintPatrol(viewport, assets.level, path);
    for (const actor of layers.routes ? watched : []) {
      const route = routes.get(actor.id);
      if (route && actor.isAlive) paintRoute(viewport, actor, route);
    }
    if (layers.paths) paintMarkers(viewport, assets.level.markers);
    const { box } = viewport;
    const striking = scene.agents.filter(
      (actor) =>
        actor.decision.skill_position || (actor.decision.skill && boxContains(box, actor.at, 20 * actor.radius)),
    );
    for (const actor of striking.slice(0, MAX_TELEGRAPHS)) paintTelegraph(viewport, match, actor);
    const pick = layers.picks && session.pickHistory?.shown;
    if (pick) paintCandidates(viewport, match, pick);
    paintObjects(viewport, match, time);
    paintActors(viewport, scene, selected);
    paintCutOffGoals(viewport, cutOffGoals);
    if (session.isBuilding && match.isRunning && this.findPointer)
      paintBuildCursor(viewport, match, this.findPointer());
    paintShots(viewport, match);
    paintAlarms(viewport, match, time);
    if (explanation && explanation.id === selected) paintClue(viewport, match, explanation.trace);
    paintLabels(viewport, match, explainer, watched, time);
    paintVfx(viewport, state.vfx, time, false);
  }
}
