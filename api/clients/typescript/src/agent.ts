import { Body } from "./body.js";
import type * as wire from "./messages.js";
import { last, lastByName, Outbox } from "./outbox.js";
import { Stride } from "./stride.js";
import type { AgentOptions, Decision } from "./types.js";
import { finite, length, times, vectorOf, type Point, type Vector } from "./vector.js";

const UNDECIDED: Decision = Object.freeze({
  action: "idle",
  state: "",
  target: "",
  animation: "idle",
  speed: 0,
  turn: 0,
  skill: "",
  phase: "",
  phaseLeft: 0,
  task: "",
  trace: "",
});

/** Gives where a blow came from when the game does not say, if that is known. */
type OriginFinder = (victim: string, source: string) => Vector | undefined;

/** Each sum has the newest place that is known. */
function sumBySource(hits: wire.Hit[]): wire.Hit[] {
  const sums = new Map<string, wire.Hit>();
  for (const { source, amount, position } of hits) {
    const sum = sums.get(source);
    sums.set(source, { source, amount: (sum?.amount ?? 0) + amount, position: position ?? sum?.position });
  }
  return [...sums.values()];
}

/** One that Prowl decides for. */
export class Agent extends Body {
  monster = "";
  /** A patrol path's id, in place of the monster's. */
  path = "";
  /** An id that the brain cannot drop or change. */
  forcedTarget = "";
  /** @internal */
  stride!: Stride;
  private latest = UNDECIDED;
  private memory?: Uint8Array;
  private readonly hits = new Outbox(sumBySource);
  private readonly variables = new Outbox<wire.Variable>(lastByName);
  private readonly taskResult = new Outbox<string>(last);
  private readonly outboxes = [this.hits, this.variables, this.taskResult];

  /** @internal */
  constructor(
    id: string,
    private readonly findOrigin: OriginFinder,
  ) {
    super(id);
  }

  get decision(): Decision {
    return this.latest;
  }

  /** Set it when physics has moved the agent. Its step moves with it, or after a long jump is dropped. */
  get position(): Vector {
    return Object.freeze(this.stride.position);
  }

  set position(to: Point) {
    this.stride.push(vectorOf(to, `the position of "${this.id}"`));
  }

  /** A unit vector. Zero is ignored. */
  get facing(): Vector {
    return Object.freeze(this.stride.facing);
  }

  set facing(to: Point) {
    const direction = vectorOf(to, `the facing of "${this.id}"`);
    const size = length(direction);
    if (size > 0) this.stride.face(times(direction, 1 / size));
  }

  /** Only with a turret. */
  get aim(): Vector | undefined {
    return this.stride.aim;
  }

  /** How it walked in the last frame, for a game that moves the body itself. */
  get velocity(): Vector {
    return this.stride.velocity;
  }

  /** It stands there until a tick that was posted from there has come back. */
  teleport(to: Point): void {
    this.stride.teleport(vectorOf(to, `the position of "${this.id}"`));
  }

  /** Its brain reads this as `var.NAME`. */
  setVariable(name: string, value: number): void {
    this.variables.add({ name, value: finite(value, `the variable "${name}"`) });
  }

  /** Ends the running `perform`. It does nothing if the brain has moved on. */
  finishTask(succeeded = true): void {
    if (this.latest.task) this.taskResult.add(succeeded ? "success" : "failure");
  }

  /** @internal */
  protected override noteHit(hit: wire.Hit): void {
    this.hits.add({ ...hit, position: hit.position ?? this.findOrigin(this.id, hit.source) });
  }

  /** @internal */
  reset(options: AgentOptions, saved: wire.Agent = {}): this {
    if (!options.monster) throw new TypeError(`the agent "${this.id}" must have a monster`);
    this.stride = new Stride(vectorOf(options.position, `the position of "${this.id}"`));
    if (options.facing) this.facing = options.facing;
    this.take(options);
    this.monster = options.monster;
    this.path = options.path ?? "";
    this.forcedTarget = options.forcedTarget ?? "";
    this.latest = UNDECIDED;
    this.memory = saved.memory;
    for (const outbox of this.outboxes) outbox.clear();
    for (const hit of saved.hits ?? []) this.hits.add(hit);
    for (const variable of saved.variables ?? []) this.variables.add(variable);
    if (saved.task_result) this.taskResult.add(saved.task_result);
    return this;
  }

  /** @internal */
  markPosted(): void {
    this.stride.markPosted();
    for (const outbox of this.outboxes) outbox.markPosted();
  }

  /** @internal */
  asPosted(): wire.Agent {
    return Object.assign(this.postedAt(this.stride.destination), {
      monster: this.monster,
      memory: this.memory,
      facing: this.stride.lastFacing,
      path: this.path,
      target: this.forcedTarget,
      hits: this.hits.all(),
      variables: this.variables.all(),
      task_result: this.taskResult.all()[0],
    });
  }

  /** @internal */
  drop(refused: unknown): boolean {
    return this.hits.drop(refused) || this.variables.drop(refused);
  }

  /**
   * Returns whether a task begins.
   * @internal
   */
  obey(decision: wire.Decision): boolean {
    this.monstersMaxHp = decision.max_hp || undefined;
    if (this.hp === undefined && decision.max_hp > 0) {
      this.hp = this.hits.all().reduce((hp, hit) => Math.max(0, hp - hit.amount), decision.max_hp);
    }
    // Once a result has been heard, a task of the same name is the next one.
    const isOtherTask = decision.task !== this.latest.task || this.taskResult.wasPosted;
    if (isOtherTask) this.taskResult.clear();
    for (const outbox of this.outboxes) outbox.markDelivered();
    this.memory = decision.memory;
    this.stride.begin(decision);
    const { action, state, target, animation, speed, turn, skill, phase, phase_left, task, trace } = decision;
    this.latest = { action, state, target, animation, speed, turn, skill, phase, phaseLeft: phase_left, task, trace };
    return isOtherTask && task !== "";
  }
}
