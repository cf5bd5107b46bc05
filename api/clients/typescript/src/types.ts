// The package's public types. Those that mirror the wire take their fields from the generated types, in camel case.
import type * as wire from "./wire.js";

type CamelCase<Name> = Name extends `${infer Head}_${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : Name;
type Fields<T, Omitted extends keyof T = never> = { [Name in keyof T as CamelCase<Exclude<Name, Omitted>>]: T[Name] };
/** Options as a body's properties. Text that was left out reads as "", and a flag as false. */
type Properties<T> = {
  [Name in keyof Required<T>]: Required<T>[Name] extends string | boolean ? T[Name] & {} : T[Name];
};

export type Vector = Readonly<wire.Schemas["FullVector"]>;
/** Anything with x, y and z, such as a sprite or an engine's own vector. A missing part is 0. */
export type Point = Partial<Vector>;

export interface WorldOptions {
  /** A map's id, such as "open-xy". */
  map: string;
  /** Default: http://127.0.0.1:8740 */
  url?: string;
  /** The service's game token, if it has one. */
  token?: string;
  /** A whole number that seeds every random choice. Default: 0. */
  seed?: number;
  /** Game seconds between ticks. Default: 0.05. */
  interval?: number;
  /** Real seconds to wait for a reply. Default: 2. */
  timeout?: number;
  /** If false, `damage` events change nothing, and the game calls `hurt` with what it applies. Default: true. */
  applyDamage?: boolean;
  /** If false, Prowl forgets each shot after the tick that fires it, and the game flies it. Default: true. */
  flyProjectiles?: boolean;
  /** Gives each decision a `trace`. Default: false. */
  explain?: boolean;
}

export type TargetOptions = Fields<wire.Target>;
export type AgentOptions = Fields<
  wire.Agent,
  "target" | "velocity" | "memory" | "hits" | "variables" | "task_result"
> & {
  /** The id of a target that the brain cannot drop or change. */
  forcedTarget?: string;
};
export type BodyOptions = Pick<TargetOptions, keyof TargetOptions & keyof AgentOptions>;
export type AlarmOptions = Fields<wire.Schemas["Alarm"], "age" | "memory">;
export type ProjectileOptions = Fields<wire.Schemas["Projectile"], "memory"> & { velocity: Point };

/** What agents and targets share. Every option but `id` may be changed at any time. */
export interface Body extends Properties<Omit<BodyOptions, "id" | "position">> {
  readonly id: string;
  noise: number;
  readonly alive: boolean;
  /** Setting an agent's position is a push: the rest of its step shifts along, or after a long jump is dropped. */
  get position(): Vector;
  set position(to: Point);
  /** A jump that does not count as movement. An agent stands until a tick from the new position has come back. */
  teleport(to: Point): void;
  /**
   * Takes HP, down to 0. An agent is also told who hit it, and from where. By default that is the `origin` of the
   * `damage` event that is being handled, or else the source's position, unless the source is hidden.
   */
  hurt(amount: number, source?: string, origin?: Point): void;
}

/** A body that the game moves, such as a player. */
export interface Target extends Body, Properties<Omit<TargetOptions, keyof BodyOptions | "velocity">> {
  /** While this is undefined, the posted velocity is estimated from the target's movement. */
  get velocity(): Vector | undefined;
  set velocity(to: Point | undefined);
}

/** A body that Prowl decides for. If it was given no `hp` or `maxHp`, it learns its monster's from a reply. */
export interface Agent extends Body, Properties<Omit<AgentOptions, keyof BodyOptions | "facing">> {
  readonly decision: Decision;
  /** A unit vector. Setting it to zero does nothing. */
  get facing(): Vector;
  set facing(to: Point);
  /** Where its turret points, if it has one. */
  readonly aim: Vector | undefined;
  /** Its walking velocity in the last frame, for a game that moves the body itself. */
  readonly velocity: Vector;
  /** The link that it is crossing, with this frame's progress. Meanwhile setting `position` does nothing. */
  readonly link: Link | undefined;
  /** The brain reads the variable as `var.NAME`. */
  setVariable(name: string, value: number): void;
  /** Ends the running `perform`. It does nothing if the brain has moved on. */
  finishTask(succeeded?: boolean): void;
}

/** A map's link, or with the id "" a platformer's own `jump`, `drop`, `fall` or `ladder`. */
export interface Link {
  readonly id: string;
  readonly kind: string;
  /** From 0 to 1. */
  readonly progress: number;
}

/** An agent has begun or finished crossing a link. */
export interface LinkChange extends Omit<Link, "progress"> {
  readonly type: "link_started" | "link_ended";
  readonly agent: string;
}

/** A polygon has `points`. A circle has a `radius`, and a `position` unless it starts at the object that it follows. */
export interface ObstacleOptions {
  /** Unique among the world's obstacles. */
  id: string;
  points?: readonly Point[];
  position?: Point;
  radius?: number;
  /** It stops feet, but not sight or shots. */
  seeThrough?: boolean;
  /** It blocks nothing, but a platformer stands on its top. */
  oneWay?: boolean;
  /** If false, it blocks nothing. Default: true. */
  enabled?: boolean;
  /** An object with x, y and z, such as a sprite. From now on the obstacle moves as that object moves. */
  follow?: Point;
}

/** A wall that the game adds. Every option but `id` may be changed at any time. */
export interface Obstacle extends Required<Pick<ObstacleOptions, "seeThrough" | "oneWay" | "enabled">> {
  readonly id: string;
  /** Setting these makes it a polygon. */
  get points(): readonly Vector[] | undefined;
  set points(to: readonly Point[] | undefined);
  /** Setting this makes it a circle. */
  radius: number | undefined;
  /** A circle's centre, or the mean of a polygon's points. Setting it moves the whole shape. */
  get position(): Vector;
  set position(to: Point);
  follow: Point | undefined;
}

export type Projectile = Readonly<
  Pick<wire.Schemas["CarriedProjectile"], "id" | "source" | "team" | "position" | "velocity">
>;

type Movement = "position" | "via" | "velocity" | "facing" | "aim";

/** What an agent does in the step that it is walking. Fields that do not apply are "" or 0. */
export interface Decision extends Readonly<
  Required<Fields<wire.Decision, Movement | "id" | "memory" | "max_hp" | "action" | "phase" | "trace" | "link">>
> {
  readonly action: string;
  readonly phase: string;
  /** With `explain`, the trace as JSON text. */
  readonly trace: string;
}

export type EventType = wire.Schemas["Event"]["type"];

/** Fields that do not apply are "" or 0. */
export interface ProwlEvent extends Readonly<Required<Fields<wire.Schemas["Event"], "type">>> {
  /** A later service may send more types. */
  readonly type: EventType | (string & {});
}

/** Something that is wrong, but does not fail the tick. */
export type Problem = Readonly<Omit<wire.Schemas["TickProblem"], "code"> & { code: string }>;

/** A `perform` node has begun. The agent waits until `finishTask` is called. */
export interface Task {
  readonly agent: string;
  readonly name: string;
}
