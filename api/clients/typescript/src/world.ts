import { EventQueue, type Notices } from "./event_queue.js";
import type { Agent } from "./game/agent.js";
import { GameState } from "./game/game_state.js";
import { checkOptionNames, notNegative } from "./game/validate.js";
import { Endpoint, type Failure } from "./http.js";
import { interpolateProjectiles } from "./projectiles.js";
import { readSaved, writeSaved } from "./saved.js";
import { retryDelay, TickScheduler } from "./tick_scheduler.js";
import type * as types from "./types.js";
import type * as wire from "./wire.js";

const OPTIONS = ["map", "url", "token", "seed", "interval", "timeout", "applyDamage", "flyProjectiles", "explain"];

/** The tick that is in flight. */
interface TickRequest {
  snapshot: wire.Snapshot;
  agents: Agent[];
  stop: AbortController;
  /** Game seconds since the post. */
  age: number;
  outcome?: wire.Reply | Failure;
  /** Set by the frame that finds the reply, which then waits for the current step to end. */
  reply?: wire.Reply;
}

/** The reply that the agents are walking. */
interface Step {
  reply: wire.Reply;
  dt: number;
  elapsed: number;
}

function within(value: number, most: number, what: string): number {
  if (!(value > 0 && value <= most)) throw new RangeError(`${what} must be over 0 and at most ${most} seconds`);
  return value;
}

/** One match. Call `update` on each frame: it posts ticks, applies their replies and moves the agents. */
export class World extends GameState {
  /** While true, `update` moves nothing and posts nothing. */
  paused = false;
  explain: boolean;

  private readonly interval: number;
  private readonly endpoint: Endpoint;
  private readonly eventQueue = new EventQueue();
  private readonly scheduler = new TickScheduler();
  protected override damageBeingHandled = () => this.eventQueue.damage;
  private request?: TickRequest;
  private step?: Step;
  private failures = 0;
  private retryAt = 0;
  private secondsSincePost = 0;
  private isUpdating = false;
  private isClosed = false;

  constructor(options: types.WorldOptions) {
    super();
    checkOptionNames(options, OPTIONS, "world");
    this.map = options.map;
    this.seed = options.seed ?? 0;
    if (!Number.isSafeInteger(this.seed)) throw new RangeError("seed must be a whole number, within 2^53");
    this.applyDamage = options.applyDamage ?? true;
    this.flyProjectiles = options.flyProjectiles ?? true;
    this.explain = options.explain ?? false;
    this.interval = within(options.interval ?? 0.05, 10, "interval");
    const timeout = within(options.timeout ?? 2, 3600, "timeout");
    this.endpoint = new Endpoint(options.url ?? "http://127.0.0.1:8740", options.token ?? "", timeout);
  }

  /** The shots in the air, where they are on this frame. */
  get projectiles(): types.Projectile[] {
    return this.step ? interpolateProjectiles(this.step.reply, this.step.dt, this.step.elapsed / this.step.dt) : [];
  }

  /** True from a post until its reply has come, retries included. */
  get isWaiting(): boolean {
    return this.request ? !this.request.reply : this.failures > 0;
  }

  /** Listeners are called inside `update`. Returns a function that removes the listener. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void {
    return this.eventQueue.addListener(name, listener);
  }

  /** Moves on by that much game time. It never waits for the network. */
  update(seconds: number): void {
    notNegative(seconds, "a frame's seconds");
    if (this.isUpdating) throw new Error("a listener must not call update");
    const runs = !this.paused && !this.isClosed;
    if (runs) this.runFrame(seconds);
    if (seconds > 0) for (const agent of this.agentsById.values()) agent.interpolator.endFrame(seconds);
    for (const change of this.effectSet.takeChanges()) this.eventQueue.addChange(change);
    this.isUpdating = true;
    const thrown = this.eventQueue.dispatch();
    this.isUpdating = false;
    if (runs && !this.isClosed && !this.request && performance.now() >= this.retryAt) this.post();
    if (thrown.length > 0) throw thrown[0];
  }

  /** All of the AI's state: the next snapshot, as JSON. */
  save(): string {
    return writeSaved(this.snapshot(this.interval));
  }

  /** What the world already has keeps its object. Text that is no save throws, and changes nothing. */
  restore(saved: string): void {
    const snapshot = readSaved(saved);
    this.cancelTick();
    this.replaceState(snapshot);
  }

  /** Drops the tick in flight, and posts no more. */
  close(): void {
    this.cancelTick();
    this.isClosed = true;
  }

  private cancelTick(): void {
    this.request?.stop.abort();
    this.request = this.step = undefined;
    this.failures = this.retryAt = 0;
    this.eventQueue.clear();
  }

  private post(): void {
    const agents = this.markPosted(this.secondsSincePost);
    this.secondsSincePost = 0;
    const snapshot = { ...this.snapshot(this.scheduler.dt(this.interval)), explain: this.explain };
    const request: TickRequest = { snapshot, agents, stop: new AbortController(), age: 0 };
    this.request = request;
    void this.endpoint.post(snapshot, request.stop).then((outcome) => (request.outcome = outcome));
  }

  private runFrame(seconds: number): void {
    this.secondsSincePost += seconds;
    if (this.request && !this.request.reply) this.poll(this.request, seconds);
    const left = this.advance(seconds);
    if (!this.request?.reply || (this.step && this.step.elapsed < this.step.dt)) return;
    this.beginStep(this.request, this.request.reply);
    this.advance(left);
  }

  private poll(request: TickRequest, seconds: number): void {
    request.age += seconds;
    if (!request.outcome) return;
    if ("error" in request.outcome) return this.fail(request, request.outcome);
    request.reply = request.outcome;
    this.failures = 0;
    this.scheduler.recordRoundTrip(request.age, seconds);
  }

  private fail(request: TickRequest, { error, retryAfter }: Failure): void {
    this.request = undefined;
    // An item that the service refuses would otherwise fail every tick from now on.
    const dropped = error.faults.filter(({ pointer }) => this.drop(request, pointer));
    this.failures = dropped.length > 0 ? 1 : this.failures + 1;
    this.retryAt = performance.now() + 1000 * retryDelay(this.failures, retryAfter);
    this.eventQueue.addError(error);
  }

  private drop({ snapshot, agents }: TickRequest, pointer: string): boolean {
    const [, list, index, part, partIndex] = pointer.split("/");
    if (list === "noises" || list === "alarms" || list === "projectiles" || list === "variables")
      return this.shared.drop(snapshot[list][Number(index)]);
    if (list === "obstacles") return this.obstacleSet.drop(snapshot.obstacles?.[Number(index)]);
    if (list === "effects") return this.effectSet.drop(snapshot.effects?.[Number(index)]);
    if (list === "relations") return this.relations.drop(snapshot.relations?.[Number(index)]);
    if (list !== "agents" || (part !== "hits" && part !== "variables")) return false;
    return agents[Number(index)]?.drop(snapshot.agents[Number(index)][part]?.[Number(partIndex)]) ?? false;
  }

  /** Moves the agents along the current step, and returns the seconds that are left after its end. */
  private advance(seconds: number): number {
    const { step } = this;
    if (!step) return seconds;
    const left = Math.max(0, step.elapsed + seconds - step.dt);
    step.elapsed = Math.min(step.elapsed + seconds, step.dt);
    this.moveAgents(step.elapsed / step.dt);
    return left;
  }

  private beginStep(request: TickRequest, reply: wire.Reply): void {
    this.request = undefined;
    this.step = { reply, dt: request.snapshot.dt, elapsed: 0 };
    const { events, tasks, links } = this.applyReply(request.agents, reply);
    this.eventQueue.addProblems(reply.problems);
    for (const change of links) this.eventQueue.addChange(change);
    for (const event of events) this.eventQueue.addEvent(event);
    for (const task of tasks) this.eventQueue.addTask(task);
  }
}
