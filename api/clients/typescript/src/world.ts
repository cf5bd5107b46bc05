import { Agent } from "./agent.js";
import { Target, type Body } from "./body.js";
import { Endpoint, type Failure } from "./http.js";
import { Listeners, type Notices } from "./listeners.js";
import type * as wire from "./messages.js";
import { checked } from "./options.js";
import { Pace, retryDelay } from "./pace.js";
import { readSaved, writeSaved } from "./saved.js";
import { Shared } from "./shared.js";
import { shotsOf } from "./shots.js";
import type * as types from "./types.js";
import { finite, notNegative, vectorOf, ZERO, type Point, type Vector } from "./vector.js";

interface Flight {
  snapshot: wire.Snapshot;
  agents: Agent[];
  stop: AbortController;
  /** Game seconds since it was posted. */
  age: number;
  outcome?: wire.Reply | Failure;
  /** Set by the frame that finds it. It then waits for the step to end. */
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

/** One match. Call `update` on each frame; it does the rest. */
export class World {
  map: string;
  seed: number;
  /** While true, `update` moves nothing and posts nothing. */
  paused = false;
  applyDamage: boolean;
  flyProjectiles: boolean;
  explain: boolean;
  /** Ids of the map's doors. */
  readonly closedDoors = new Set<string>();

  private readonly interval: number;
  private readonly endpoint: Endpoint;
  private readonly listeners = new Listeners();
  private readonly pace = new Pace();
  private readonly agentsById = new Map<string, Agent>();
  private readonly targetsById = new Map<string, Target>();
  /** Ids of those added since the post. Its reply may speak of others that had them. */
  private readonly newcomers = new Set<string>();
  private shared = new Shared();
  private flight?: Flight;
  private step?: Step;
  private failures = 0;
  private retryAt = 0;
  private secondsSincePost = 0;
  private isUpdating = false;
  private isClosed = false;

  constructor(options: types.WorldOptions) {
    this.map = checked(options, "world").map;
    this.seed = options.seed ?? 0;
    if (!Number.isSafeInteger(this.seed)) throw new RangeError("seed must be a whole number, within 2^53");
    this.applyDamage = options.applyDamage ?? true;
    this.flyProjectiles = options.flyProjectiles ?? true;
    this.explain = options.explain ?? false;
    this.interval = within(options.interval ?? 0.05, 10, "interval");
    const timeout = within(options.timeout ?? 2, 3600, "timeout");
    this.endpoint = new Endpoint(options.url ?? "http://127.0.0.1:8740", options.token ?? "", timeout);
  }

  get agents(): ReadonlyMap<string, Agent> {
    return this.agentsById;
  }

  get targets(): ReadonlyMap<string, Target> {
    return this.targetsById;
  }

  /** The shots in the air, where they are on this frame. */
  get projectiles(): types.Projectile[] {
    return this.step ? shotsOf(this.step.reply, this.step.dt, this.step.elapsed / this.step.dt) : [];
  }

  /** True from a post until its reply has come, retries included. */
  get isWaiting(): boolean {
    return this.flight ? !this.flight.reply : this.failures > 0;
  }

  /** Listeners are called inside `update`. Returns a function that removes this one. */
  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void {
    return this.listeners.add(name, listener);
  }

  addAgent(options: types.AgentOptions): Agent {
    const agent = this.newAgent(this.unused(options.id)).reset(checked(options, "agent"));
    this.agentsById.set(agent.id, agent);
    this.newcomers.add(agent.id);
    return agent;
  }

  addTarget(options: types.TargetOptions): Target {
    const target = new Target(this.unused(options.id)).reset(checked(options, "target"));
    this.targetsById.set(target.id, target);
    this.newcomers.add(target.id);
    return target;
  }

  body(id: string): Body | undefined {
    return this.agentsById.get(id) ?? this.targetsById.get(id);
  }

  /** Returns whether it was there. */
  remove(id: string): boolean {
    return this.agentsById.delete(id) || this.targetsById.delete(id);
  }

  /** It is heard on one tick. 1 is as loud as footsteps. */
  makeNoise(position: Point, loudness = 1): void {
    finite(loudness, "a noise's loudness");
    this.shared.noises.add({ position: vectorOf(position, "a noise's position"), loudness });
  }

  raiseAlarm(options: types.AlarmOptions): void {
    const { position, team, target, radius = 0 } = checked(options, "alarm");
    finite(radius, "an alarm's radius");
    this.shared.alarms.add({ position: vectorOf(position, "an alarm's position"), team, target, radius });
  }

  clearAlarms(): void {
    this.shared.clearAlarms();
  }

  get alarms(): Required<types.AlarmOptions>[] {
    return this.shared.currentAlarms().map(({ position = ZERO, team = "", target = "", radius = 0 }) => {
      return { position, team, target, radius };
    });
  }

  /** Has Prowl fly a shot of the game's, such as the player's. */
  fire(options: types.ProjectileOptions): void {
    const { position, velocity, id, source, team, damage = 0, splash = 0, falloff, life } = checked(options, "shot");
    if (life !== undefined) finite(life, "a shot's life");
    this.shared.projectiles.add({
      id,
      source,
      team,
      falloff,
      life,
      through_walls: options.throughWalls,
      position: vectorOf(position, "a shot's position"),
      velocity: vectorOf(velocity, "a shot's velocity"),
      damage: finite(damage, "a shot's damage"),
      splash: finite(splash, "a shot's splash"),
    });
  }

  /** What every brain reads as `global.NAME`. */
  variable(name: string): number {
    return this.shared.currentVariables().find((variable) => variable.name === name)?.value ?? 0;
  }

  setVariable(name: string, value: number): void {
    this.shared.variables.add({ name, value: finite(value, `the variable "${name}"`) });
  }

  /** Moves on by that much game time. It never waits for the network. */
  update(seconds: number): void {
    notNegative(seconds, "a frame's seconds");
    if (this.isUpdating) throw new Error("a listener must not call update");
    const runs = !this.paused && !this.isClosed;
    if (runs) this.play(seconds);
    if (seconds > 0) for (const agent of this.agentsById.values()) agent.stride.endFrame(seconds);
    this.isUpdating = true;
    const thrown = this.listeners.tell();
    this.isUpdating = false;
    if (runs && !this.isClosed && !this.flight && performance.now() >= this.retryAt) this.post();
    if (thrown.length > 0) throw thrown[0];
  }

  /** All of the AI's state: the next snapshot, as JSON. */
  save(): string {
    return writeSaved(this.snapshot(this.interval));
  }

  /** Bodies that the world already has keep their objects. If the text is wrong it throws, and nothing changes. */
  restore(saved: string): void {
    const { map, seed, agents, targets, closed_doors, noises, alarms, projectiles, variables } = readSaved(saved);
    this.abandon();
    const [oldAgents, oldTargets] = [new Map(this.agentsById), new Map(this.targetsById)];
    for (const each of [this.agentsById, this.targetsById, this.closedDoors]) each.clear();
    for (const agent of agents) {
      const options = { ...agent, maxHp: agent.max_hp, forcedTarget: agent.target } as types.AgentOptions;
      this.agentsById.set(options.id, (oldAgents.get(options.id) ?? this.newAgent(options.id)).reset(options, agent));
    }
    for (const target of targets) {
      const options = { ...target, maxHp: target.max_hp, velocity: undefined } as types.TargetOptions;
      this.targetsById.set(
        options.id,
        (oldTargets.get(options.id) ?? new Target(options.id)).reset(options, target.velocity),
      );
    }
    for (const door of closed_doors) this.closedDoors.add(door);
    this.map = map;
    this.seed = seed;
    this.shared = new Shared({ noises, alarms, projectiles, variables });
  }

  /** Drops the tick in flight, and posts no more. */
  close(): void {
    this.abandon();
    this.isClosed = true;
  }

  private unused(id: string): string {
    if (this.body(id)) throw new Error(`the id "${id}" is already in this world`);
    return id;
  }

  private newAgent(id: string): Agent {
    return new Agent(id, (victim, source) => this.originOf(victim, source));
  }

  private originOf(victim: string, source: string): Vector | undefined {
    const { damage } = this.listeners;
    if (damage && (source ? source === damage.source : victim === damage.target)) return damage.origin;
    const attacker = this.body(source);
    return attacker?.hidden ? undefined : attacker?.position;
  }

  private abandon(): void {
    this.flight?.stop.abort();
    this.flight = this.step = undefined;
    this.failures = this.retryAt = 0;
    this.listeners.forget();
  }

  private snapshot(dt: number): wire.Snapshot {
    return {
      map: this.map,
      dt,
      seed: this.seed,
      agents: Array.from(this.agentsById.values(), (agent) => agent.asPosted()),
      targets: Array.from(this.targetsById.values(), (target) => target.asPosted()),
      closed_doors: [...this.closedDoors],
      ...this.shared.asPosted(),
    };
  }

  private post(): void {
    const agents = [...this.agentsById.values()];
    for (const agent of agents) agent.markPosted();
    for (const target of this.targetsById.values()) target.markPosted(this.secondsSincePost);
    this.secondsSincePost = 0;
    this.shared.markPosted();
    this.newcomers.clear();
    const snapshot = { ...this.snapshot(this.pace.dt(this.interval)), explain: this.explain };
    const flight: Flight = { snapshot, agents, stop: new AbortController(), age: 0 };
    this.flight = flight;
    void this.endpoint.post(snapshot, flight.stop).then((outcome) => (flight.outcome = outcome));
  }

  private play(seconds: number): void {
    this.secondsSincePost += seconds;
    if (this.flight && !this.flight.reply) this.collect(this.flight, seconds);
    const left = this.advance(seconds);
    if (!this.flight?.reply || (this.step && this.step.elapsed < this.step.dt)) return;
    this.apply(this.flight, this.flight.reply);
    this.advance(left);
  }

  private collect(flight: Flight, seconds: number): void {
    flight.age += seconds;
    if (!flight.outcome) return;
    if ("error" in flight.outcome) return this.fail(flight, flight.outcome);
    flight.reply = flight.outcome;
    this.failures = 0;
    this.pace.note(flight.age, seconds);
  }

  private fail(flight: Flight, { error, retryAfter }: Failure): void {
    this.flight = undefined;
    // An item that the service refuses would otherwise fail every tick from now on.
    const dropped = error.faults.filter(({ pointer }) => this.drop(flight, pointer));
    this.failures = dropped.length > 0 ? 1 : this.failures + 1;
    this.retryAt = performance.now() + 1000 * retryDelay(this.failures, retryAfter);
    this.listeners.noteError(error);
  }

  private drop({ snapshot, agents }: Flight, pointer: string): boolean {
    const [, list, index, part, partIndex] = pointer.split("/");
    if (list === "noises" || list === "alarms" || list === "projectiles" || list === "variables")
      return this.shared.drop(snapshot[list][Number(index)]);
    if (list !== "agents" || (part !== "hits" && part !== "variables")) return false;
    return agents[Number(index)]?.drop(snapshot.agents[Number(index)][part]?.[Number(partIndex)]) ?? false;
  }

  /** Returns the seconds that the step had no use for. */
  private advance(seconds: number): number {
    const { step } = this;
    if (!step) return seconds;
    const left = Math.max(0, step.elapsed + seconds - step.dt);
    step.elapsed = Math.min(step.elapsed + seconds, step.dt);
    for (const agent of this.agentsById.values()) agent.stride.advance(step.elapsed / step.dt);
    return left;
  }

  private apply(flight: Flight, reply: wire.Reply): void {
    this.flight = undefined;
    this.step = { reply, dt: flight.snapshot.dt, elapsed: 0 };
    this.shared.carry(reply, this.flyProjectiles);
    const tasks: types.Task[] = [];
    flight.agents.forEach((agent, i) => {
      if (this.agentsById.get(agent.id) !== agent) return;
      if (agent.obey(reply.agents[i])) tasks.push({ agent: agent.id, name: agent.decision.task });
    });
    this.listeners.noteProblems(reply.problems);
    for (const { type, source, target, name, projectile, amount, position = ZERO, origin = ZERO } of reply.events) {
      const agent = this.newcomers.has(source) ? undefined : this.agentsById.get(source);
      if (type === "damage" && this.newcomers.has(target)) continue;
      if (!agent && (type === "died" || type === "despawn" || type === "respawn")) continue;
      if (type === "damage" && this.applyDamage) this.body(target)?.hurt(amount, source, origin);
      if (type === "despawn") this.remove(source);
      if (type === "respawn" && agent) {
        agent.hp = amount;
        agent.teleport(position);
      }
      this.listeners.noteEvent({ type, source, target, name, projectile, amount, position, origin });
    }
    for (const task of tasks) this.listeners.noteTask(task);
  }
}
