// Runs a match against the service, with pause, single steps and seeking. While one tick is shown, the next is in flight.
import { request } from "../core/api.js";
import { redraw } from "../ui/dom.js";
import { loadAssets } from "./assets.js";
import { applyWallEdits, takeWallEdits } from "./building.js";
import { nextVfx } from "./vfx.js";
import { takeInput } from "./input.js";
import { applyOrders } from "./orders.js";
import { firstPose, steer } from "./player.js";
import { frameOf, Recording } from "./recording.js";
import { baseOf, enemiesOf, isAlive, playerOf } from "./bodies.js";
import { Game } from "./game.js";
import { sceneOf } from "./scene.js";

/**
 * @typedef {import("./orders.js").Order} Order
 * @typedef {import("./recording.js").Frame} Frame
 * @typedef {import("./recording.js").PlayState} PlayState
 * @typedef {{snapshot: Snapshot, state: PlayState, frame?: Frame, sentAt?: number, orders: Order[]}} PendingFrame
 */

// A match uses the shortest tick that the round trip allows.
const TICK_SECONDS = [0.05, 0.1, 0.2, 0.4];
const CROWD_SIZE = 200;
const CROUCHED_VISIBILITY = 0.6;
const RETRY_MILLISECONDS = 1000;
const LATE_MILLISECONDS = 2000;

/** @param {Snapshot} snapshot @param {PlayState} state */
async function post(snapshot, state) {
  const snapshotText = JSON.stringify(snapshot);
  const { text } = await request("POST", "v1/tick", { body: snapshotText, isBackground: true, hasTimeout: true });
  return frameOf({ state, snapshotText, replyText: text }, snapshot);
}

/** @param {Snapshot} before @param {Snapshot} after */
function killsBetween(before, after) {
  const living = new Set(before.agents.filter(isAlive).map(({ id }) => id));
  return enemiesOf(after).filter((agent) => !isAlive(agent) && living.has(agent.id)).length;
}

export class Match {
  recording = new Recording();
  isRunning = false;
  speed = 1;
  isInvincible = false;
  isCrouching = false;
  /** A factor on the player's visibility. */
  light = 1;
  /** How much of the shown tick has passed, from 0 to 1. */
  fraction = 0;
  /** Why the next tick failed, if it did. */
  fault = "";
  /** @type {PendingFrame | undefined} */
  pending;
  #game = new Game();
  /** The orders that no shown tick has carried out yet. @type {Order[]} */
  #orders = [];
  /** A moving average, in seconds. */
  #roundTrip = 0;
  /** The single steps that the person has asked for and that are still to take. @type {{left: number} | undefined} */
  #stepping;
  /** @type {Promise<unknown> | undefined} */
  #assetsLoading;

  /** @param {Snapshot} snapshot */
  static async begin(snapshot) {
    const assets = await loadAssets(snapshot);
    const pose = firstPose(assets, playerOf(snapshot));
    return new Match(await post(snapshot, { tick: 0, time: 0, kills: 0, pose, vfx: [], tasks: [], fuses: [] }), assets);
  }

  /** @param {Frame} frame @param {import("./assets.js").Assets} assets */
  constructor(frame, assets) {
    this.firstSnapshot = frame.snapshot;
    this.assets = assets;
    this.frame = frame;
    this.scene = sceneOf(frame, assets, this.firstSnapshot);
    this.recording.add(frame);
  }

  get isCrowd() {
    return this.frame.snapshot.agents.length > CROWD_SIZE;
  }

  get isWaiting() {
    const { frame, sentAt = Infinity } = this.pending ?? {};
    return !frame && performance.now() - sentAt > LATE_MILLISECONDS;
  }

  get isStepping() {
    return Boolean(this.#stepping);
  }

  /** Loads the documents again after an edit. */
  async reloadAssets() {
    const loading = (this.#assetsLoading = loadAssets(this.firstSnapshot, this.assets));
    const assets = await loading;
    if (loading !== this.#assetsLoading) return;
    this.assets = assets;
    this.scene = sceneOf(this.frame, assets, this.firstSnapshot);
  }

  /** Plays on from the shown tick. The next tick then replaces all later ticks in the recording. */
  resume() {
    this.isRunning = true;
    this.#stepping = undefined;
  }

  pause() {
    if (this.isRunning) this.#dropPending();
    this.isRunning = false;
  }

  /** @param {number} tick */
  seek(tick) {
    const entry = this.recording.at(tick);
    if (!entry) return;
    this.isRunning = false;
    this.#stepping = undefined;
    this.#orders = [];
    this.#dropPending();
    this.#show(frameOf(entry));
  }

  /** A paused match takes a new step, to show the result. @param {Order} order */
  order(order) {
    this.#orders.push(order);
    return this.isRunning || this.step();
  }

  /** Shows the next recorded tick, or posts a new one. Calls queue up, and a seek or a resume drops the queue. */
  async step() {
    this.pause();
    const { tick } = this.frame.state;
    if (tick < this.recording.last.tick && this.#orders.length === 0) return this.seek(tick + 1);
    if (this.#stepping) return void this.#stepping.left++;
    const stepping = (this.#stepping = { left: 1 });
    try {
      while (stepping.left-- > 0) {
        const { snapshot, state, orders } = this.#prepareNext();
        const frame = await post(snapshot, state);
        if (stepping !== this.#stepping) return;
        this.#advanceTo(frame, orders);
        redraw();
      }
    } finally {
      if (stepping === this.#stepping) this.#stepping = undefined;
    }
  }

  /** @param {number} seconds since the last animation frame */
  advance(seconds) {
    if (!this.isRunning) return;
    const { dt } = this.frame.snapshot;
    this.fraction += (seconds * this.speed) / dt;
    if (this.fraction >= 1 && this.pending?.frame) {
      const spare = Math.min(this.fraction - 1, 0.9) * dt;
      this.#advanceTo(this.pending.frame, this.pending.orders);
      if (!this.isRunning) return redraw();
      this.fraction = spare / this.frame.snapshot.dt;
    }
    this.fraction = Math.min(this.fraction, 1);
    this.pending ??= this.#prepareNext();
    if (this.pending.sentAt === undefined) this.#send(this.pending, seconds);
  }

  #dropPending() {
    this.pending = undefined;
    this.fraction = 0;
    this.fault = "";
  }

  /** @param {Frame} frame @param {import("./scene.js").Scene} [before] */
  #show(frame, before) {
    this.frame = frame;
    this.scene = sceneOf(frame, this.assets, this.firstSnapshot, before);
  }

  /** @param {Frame} frame @param {Order[]} orders that it carries out */
  #advanceTo(frame, orders) {
    this.#orders.splice(0, orders.length);
    this.#dropPending();
    this.recording.add(frame);
    this.#show(frame, this.isRunning ? this.scene : undefined);
    if (frame.state.outcome) this.isRunning = false;
  }

  /** A failed tick changed nothing, so the same snapshot is posted again. @param {PendingFrame} pending @param {number} frameSeconds */
  async #send(pending, frameSeconds) {
    const began = (pending.sentAt = performance.now());
    try {
      pending.frame = await post(pending.snapshot, pending.state);
      const seconds = Math.max((performance.now() - began) / 1000, frameSeconds);
      this.#roundTrip += (Math.min(seconds, 1) - this.#roundTrip) / 10;
    } catch (error) {
      if (pending === this.pending) this.fault = /** @type {Error} */ (error).message;
      setTimeout(() => (pending.sentAt = undefined), RETRY_MILLISECONDS);
    }
  }

  /** @returns {PendingFrame} */
  #prepareNext() {
    const { snapshot: now, reply, state } = this.frame;
    const time = Number((state.time + now.dt).toFixed(6));
    const game = this.#game;
    game.loadTick(now, reply);
    const player = game.targets.get(playerOf(now)?.id ?? "");
    for (const before of this.isInvincible ? [playerOf(now), baseOf(now)] : []) {
      const body = before && game.targets.get(before.id);
      if (body && Number(body.hp) < Number(before.hp)) body.hp = before.hp;
    }
    const height = this.assets.level.height(player?.position);
    const style = { height, seeThrough: Boolean(this.firstSnapshot.obstacles?.[0]?.see_through) };
    applyWallEdits(this.assets, game, takeWallEdits(), style);
    const input = takeInput();
    input.isSneaking ||= this.isCrouching;
    if (player) Object.assign(player, { visibility: this.#visibility });
    const pose = player?.alive ? steer(this.assets, game, player, input, state.pose, { time, dt: now.dt }) : state.pose;
    const orders = [...this.#orders];
    const fuses = applyOrders(this.assets, game, playerOf(now), orders, state.fuses, time);
    const tasks = game.finishTasks(reply, state.tasks, state.time, time);
    const lengths = TICK_SECONDS.slice(Number(this.isCrowd));
    const dt = lengths.find((dt) => dt >= 1.2 * this.#roundTrip * this.speed) ?? lengths[lengths.length - 1];
    const snapshot = game.nextSnapshot(now, dt);
    const outcome = this.#outcomeOf(now) ? undefined : this.#outcomeOf(snapshot);
    if (outcome) snapshot.paused = true;
    const kills = state.kills + killsBetween(now, snapshot);
    const vfx = nextVfx(this.frame, snapshot, this.assets, time);
    return { snapshot, state: { tick: state.tick + 1, time, kills, pose, vfx, tasks, fuses, outcome }, orders };
  }

  get #visibility() {
    const own = playerOf(this.firstSnapshot)?.visibility;
    const factor = this.light * (this.isCrouching ? CROUCHED_VISIBILITY : 1);
    return factor === 1 ? own : factor * (own ?? 1);
  }

  /** @param {Snapshot} snapshot @returns {PlayState["outcome"]} */
  #outcomeOf(snapshot) {
    const player = playerOf(snapshot);
    if (!player || !isAlive(player) || !isAlive(baseOf(snapshot) ?? {})) return "lost";
    const comesBack = (/** @type {Agent} */ agent) =>
      this.assets.monsters.get(agent.monster)?.death.respawn_after !== undefined;
    return enemiesOf(snapshot).some((agent) => isAlive(agent) || comesBack(agent)) ? undefined : "won";
  }
}
