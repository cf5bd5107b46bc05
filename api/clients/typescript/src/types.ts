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
  /** If false, `damage` and `heal` events change nothing, and the game calls `hurt` and `heal`. Default: true. */
  applyDamage?: boolean;
  /** If false, Prowl forgets each shot after the tick that fires it, and the game flies it. Default: true. */
  flyProjectiles?: boolean;
  /** Gives each decision a `trace`. Default: false. */
  explain?: boolean;
}

/** Values by name, such as `{ fuse: 3 }`. */
export type Variables = Readonly<Record<string, number>>;
type Tagged = { tags?: readonly string[] };

export type TargetOptions = Fields<wire.Target, "tags" | "variables"> & Tagged & { variables?: Variables };
export type ObjectOptions = Fields<wire.WorldObject, "tags" | "variables"> & Tagged & { variables?: Variables };
export type AgentOptions = Fields<
  wire.Agent,
  "target" | "velocity" | "memory" | "hits" | "variables" | "task_result" | "tags"
> &
  Tagged & {
    /** The id of a target that the brain cannot drop or change. */
    forcedTarget?: string;
  };
export type BodyOptions = Pick<TargetOptions, Exclude<keyof TargetOptions & keyof AgentOptions, "facing">>;
export type AlarmOptions = Fields<wire.Schemas["Alarm"], "age" | "memory">;
export type EffectOptions = Fields<wire.Effect, "target">;
/** A shot needs a `velocity`, unless it is a lob, which has `landsAt`. */
export type ProjectileOptions = Fields<wire.Schemas["Projectile"], "memory" | "effects"> & {
  effects?: Omit<EffectOptions, "source">[];
} & ({ velocity: Point } | { landsAt: Point });
export type Stance = wire.Relation["stance"];

/** A status effect on a body. `seconds` is the time that is left at the end of the current step. */
export type Effect = Readonly<Required<Fields<wire.Effect>>>;

/** A body has gained an effect, or has lost it. An effect that is renewed does neither. */
export interface EffectChange extends Effect {
  readonly type: "effect_started" | "effect_ended";
}

/** The variables of a target or an object. A brain that has picked it as P reads them as `P.var.NAME`. */
export interface HasVariables {
  variable(name: string): number;
  setVariable(name: string, value: number): void;
}

/** A thing that brains can pick and that is no body, such as a grenade or a lever. */
export interface WorldObject extends HasVariables {
  readonly id: string;
  get position(): Vector;
  set position(to: Point);
  get facing(): Vector | undefined;
  set facing(to: Point | undefined);
  /** Assign a whole list. */
  tags: readonly string[];
}

/** What agents and targets share. Every option but `id` may be changed at any time. */
export interface Body extends Properties<Omit<BodyOptions, "id" | "position">> {
  readonly id: string;
  noise: number;
  visibility: number;
  /** Assign a whole list. An agent also has its monster's tags. */
  tags: readonly string[];
  readonly alive: boolean;
  /** Setting an agent's position is a push: the rest of its step shifts along, or after a long jump is dropped. */
  get position(): Vector;
  set position(to: Point);
  /** A jump that does not count as movement. An agent stands until a tick from the new position has come back. */
  teleport(to: Point): void;
  /**
   * Takes HP, down to 0. An agent is also told who hit it, and from where. By default that is the `origin` of the
   * `damage` event that is being handled, or else the source's position, unless the source is hidden.
   * The amount is scaled by the body's `damageTaken` and the source's `damageDealt`, unless it comes from the event
   * that is being handled. Returns the scaled amount.
   */
  hurt(amount: number, source?: string, origin?: Point): number;
  /** As `hurt`, for an amount that effects have already scaled. */
  hurtExactly(amount: number, source?: string, origin?: Point): void;
  /** Adds HP to a living body, up to its `maxHp`. */
  heal(amount: number): void;
  readonly effects: Effect[];
  readonly stunned: boolean;
  /** The product of its effects' `speed`, or 0 while it is stunned. Multiply a player's speed by it. */
  readonly speedFactor: number;
  hasEffect(name: string): boolean;
  /** Replaces any effect of that name on the body. */
  addEffect(options: EffectOptions): void;
  /** Returns whether the body had that effect. */
  dispel(name: string): boolean;
}

/** A body that the game moves, such as a player. */
export interface Target
  extends Body, HasVariables, Properties<Omit<TargetOptions, keyof BodyOptions | "velocity" | "facing" | "variables">> {
  get facing(): Vector | undefined;
  set facing(to: Point | undefined);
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
  Pick<wire.Schemas["CarriedProjectile"], "id" | "source" | "team" | "position" | "velocity"> & Partial<Lob>
>;

/** Only a lobbed shot has these: where it will burst, in how many seconds from this frame, and how widely. */
export interface Lob {
  readonly landsAt: Vector;
  readonly seconds: number;
  readonly splash: number;
}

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
