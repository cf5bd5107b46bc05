import type { Point, Vector } from "./vector.js";

export interface WorldOptions {
  /** A map's id, such as "open-xy". */
  map: string;
  /** Default: http://127.0.0.1:8740 */
  url?: string;
  /** The service's game token, if it has one. */
  token?: string;
  /** A whole number that drives all chance. Default: 0. */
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

export interface BodyOptions {
  id: string;
  position: Point;
  /** Left out, an agent has its monster's full HP, and a target cannot die. */
  hp?: number;
  maxHp?: number;
  team?: string;
  hidden?: boolean;
  /** 0 is silent, 1 is footsteps. */
  noise?: number;
  /** How tall it is above its position. Left out, it is an agent's monster's; else 2, or its width if that is more. */
  height?: number;
}

export interface TargetOptions extends BodyOptions {
  radius?: number;
  /** Left out, it is worked out from how the target moves. */
  velocity?: Point;
}

export interface AgentOptions extends BodyOptions {
  monster: string;
  facing?: Point;
  /** A patrol path's id, in place of the monster's. */
  path?: string;
  /** An id that the brain cannot drop or change. */
  forcedTarget?: string;
}

export interface AlarmOptions {
  position: Point;
  team?: string;
  target?: string;
  /** 0 reaches the whole map. */
  radius?: number;
}

export interface ProjectileOptions {
  position: Point;
  velocity: Point;
  id?: string;
  source?: string;
  team?: string;
  damage?: number;
  splash?: number;
  falloff?: "none" | "inverse";
  /** Seconds. Default: 5. */
  life?: number;
  /** Walls stop neither it nor its splash. */
  throughWalls?: boolean;
}

export interface Projectile {
  readonly id: string;
  readonly source: string;
  readonly team: string;
  readonly position: Vector;
  readonly velocity: Vector;
}

/** What an agent does in the step that it is walking. Text that does not apply is "". */
export interface Decision {
  readonly action: string;
  readonly state: string;
  readonly target: string;
  readonly animation: string;
  readonly speed: number;
  readonly turn: number;
  readonly skill: string;
  readonly phase: string;
  /** Seconds that will be left in the phase when the step ends. */
  readonly phaseLeft: number;
  readonly task: string;
  /** With `explain`, the trace as JSON text. */
  readonly trace: string;
}

export type EventType =
  "spotted" | "lost" | "skill" | "damage" | "fire" | "impact" | "died" | "despawn" | "respawn" | "custom";

/** Fields that do not apply are "" or 0. */
export interface ProwlEvent {
  /** A later service may send more types. */
  readonly type: EventType | (string & {});
  readonly source: string;
  readonly target: string;
  readonly name: string;
  readonly projectile: string;
  readonly amount: number;
  readonly position: Vector;
  /** Of `damage`: where the blow came from. */
  readonly origin: Vector;
}

/** Something that is wrong, but does not fail the tick. */
export interface Problem {
  readonly agent: string;
  readonly pointer: string;
  readonly code: string;
  readonly detail: string;
}

/** A `perform` node has begun. The agent waits until `finishTask` is called. */
export interface Task {
  readonly agent: string;
  readonly name: string;
}
