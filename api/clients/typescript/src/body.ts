import type * as wire from "./messages.js";
import { Motion } from "./motion.js";
import type { BodyOptions, TargetOptions } from "./types.js";
import { finite, notNegative, vectorOf, type Point, type Vector } from "./vector.js";

export const ID_RULE = "text of 1 to 128 bytes";
export const isId = (id: unknown): boolean =>
  typeof id === "string" && id !== "" && new TextEncoder().encode(id).length <= 128;

/** What agents and targets share. Each field may be changed at any time. */
export abstract class Body {
  readonly id: string;
  team = "";
  hidden = false;
  /** @internal */
  protected monstersMaxHp?: number;
  private health?: number;
  private fullHealth?: number;
  private loudness = 0;
  private tallness?: number;

  /** @internal */
  constructor(id: string) {
    if (!isId(id)) throw new TypeError(`the id "${id}" must be ${ID_RULE}`);
    this.id = id;
  }

  abstract get position(): Vector;
  abstract set position(to: Point);

  /** 0 or less is dead. An agent that was given none learns its monster's from the first reply. */
  get hp(): number | undefined {
    return this.health;
  }

  set hp(to: number | undefined) {
    this.health = to === undefined ? to : finite(to, `the hp of "${this.id}"`);
  }

  /** An agent that was given none has its monster's, as of the last reply. */
  get maxHp(): number | undefined {
    return this.fullHealth ?? this.monstersMaxHp;
  }

  set maxHp(to: number | undefined) {
    this.fullHealth = this.checked(to, "maxHp");
  }

  /** 0 is silent, 1 is footsteps. */
  get noise(): number {
    return this.loudness;
  }

  set noise(to: number) {
    this.loudness = this.checked(to, "noise");
  }

  /** How tall it is above its position. Left out, the service decides. */
  get height(): number | undefined {
    return this.tallness;
  }

  set height(to: number | undefined) {
    this.tallness = this.checked(to, "height");
  }

  get alive(): boolean {
    return this.hp === undefined || this.hp > 0;
  }

  /**
   * Takes HP, down to 0. An agent is also told who did it, and from where. By default that is the `origin` of the
   * `damage` event that is being handled, or else where the source is, unless the source is hidden.
   */
  hurt(amount: number, source = "", origin?: Point): void {
    notNegative(amount, `damage to "${this.id}"`);
    if (typeof source !== "string") throw new TypeError(`the source of damage to "${this.id}" must be an id`);
    const position = origin === undefined ? origin : vectorOf(origin, `the origin of damage to "${this.id}"`);
    if (this.hp !== undefined) this.hp = Math.max(0, this.hp - amount);
    this.noteHit?.({ source, amount, position });
  }

  /** @internal */
  protected noteHit?(hit: wire.Hit): void;

  /** @internal */
  protected checked<T extends number | undefined>(value: T, field: string): T {
    if (value !== undefined) notNegative(value, `the ${field} of "${this.id}"`);
    return value;
  }

  /** @internal */
  protected take(options: BodyOptions): void {
    this.hp = options.hp;
    this.maxHp = options.maxHp;
    this.team = options.team ?? "";
    this.hidden = options.hidden ?? false;
    this.noise = options.noise ?? 0;
    this.height = options.height;
  }

  /** @internal */
  protected postedAt(position: Vector): wire.Agent & wire.Target {
    const { id, hp, team, hidden, noise, height } = this;
    return { id, position, hp, max_hp: this.fullHealth, team, hidden, noise, height };
  }
}

/** One that the game moves, such as a player. */
export class Target extends Body {
  private place!: Vector;
  private size?: number;
  private givenVelocity?: Vector;
  private motion = new Motion();

  /** Left out, it is 0.5. */
  get radius(): number | undefined {
    return this.size;
  }

  set radius(to: number | undefined) {
    this.size = this.checked(to, "radius");
  }

  get position(): Vector {
    return this.place;
  }

  set position(to: Point) {
    this.place = vectorOf(to, `the position of "${this.id}"`);
  }

  /** Yours to set. While it is undefined, the one that is posted is worked out from how the target moves. */
  get velocity(): Vector | undefined {
    return this.givenVelocity;
  }

  set velocity(to: Point | undefined) {
    this.givenVelocity = to === undefined ? to : vectorOf(to, `the velocity of "${this.id}"`);
  }

  /** Unlike setting its position, this does not count as movement. */
  teleport(to: Point): void {
    this.position = to;
    this.motion = new Motion();
  }

  /** @internal */
  reset(options: TargetOptions, savedVelocity?: Vector): this {
    this.position = options.position;
    this.velocity = options.velocity;
    this.motion = new Motion(savedVelocity);
    this.take(options);
    this.radius = options.radius;
    return this;
  }

  /** @internal */
  markPosted(seconds: number): void {
    this.motion.markPosted(this.place, seconds, this.size ? 2 * this.size : 1);
  }

  /** @internal */
  asPosted(): wire.Target {
    const velocity = this.givenVelocity ?? this.motion.velocity;
    return Object.assign(this.postedAt(this.place), { radius: this.radius, velocity });
  }
}
