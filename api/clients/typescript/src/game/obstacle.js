import { checkOptionNames, finite, ID_RULE, isId, vectorOf } from "./validate.js";
import { cross, length, minus, plus, times, ZERO } from "./vector.js";

/** @import { ObstacleOptions, Point, Vector } from "../types.js" @import * as wire from "../wire.js" */

const OPTIONS = ["id", "points", "position", "radius", "seeThrough", "oneWay", "enabled", "follow"];
const MAX_POINTS = 256;

/** @param {Point} object @returns {Vector} */
const placeOf = ({ x = 0, y = 0, z = 0 }) => ({ x, y, z });

/** @param {readonly Vector[]} points */
function hasArea([first, ...rest]) {
  return rest.some((point, i) => i > 0 && length(cross(minus(rest[i - 1], first), minus(point, first))) > 0);
}

/** A wall that the game adds. types.ts documents the members that a game may use. */
export class Obstacle {
  /** A polygon's corners, or a circle's centre, before `shift`. @type {readonly Vector[]} */
  corners = [ZERO];
  /** Undefined for a polygon. @type {number | undefined} */
  circleRadius;
  /** Moves add up here, and not in the corners, so that rounding cannot bend the shape. */
  shift = ZERO;
  seeThrough = false;
  oneWay = false;
  enabled = true;
  /** @type {Point | undefined} */
  followed;
  /** Where the followed object is when `shift` is zero. */
  anchor = ZERO;
  /** The service has refused this shape, so it is not posted. */
  isRefused = false;
  /** The last result of `toWire`, until the obstacle moves or changes its shape. @type {wire.Obstacle | undefined} */
  cached;

  /** @param {ObstacleOptions} options */
  constructor(options) {
    checkOptionNames(options, OPTIONS, "obstacle");
    const { id, points, position, radius, follow } = options;
    if (!isId(id)) throw new TypeError(`the id "${id}" must be ${ID_RULE}`);
    this.id = id;
    if (points ? position || radius !== undefined : radius === undefined || !(position ?? follow))
      throw new TypeError(`the obstacle "${id}" must have either points, or a position and a radius`);
    if (points) this.points = points;
    else [this.position, this.radius] = [/** @type {Point} */ (position ?? follow), radius];
    this.seeThrough = options.seeThrough ?? false;
    this.oneWay = options.oneWay ?? false;
    this.enabled = options.enabled ?? true;
    this.follow = follow;
  }

  /** @returns {readonly Vector[] | undefined} */
  get points() {
    if (this.circleRadius !== undefined) return undefined;
    this.catchUp();
    return Object.freeze(this.corners.map((corner) => Object.freeze(plus(corner, this.shift))));
  }

  set points(/** @type {readonly Point[] | undefined} */ to) {
    const what = `the points of "${this.id}"`;
    if (!Array.isArray(to)) throw new TypeError(`${what} must be a list`);
    const corners = to.map((point) => vectorOf(point, `each of ${what}`));
    if (!hasArea(corners)) throw new RangeError(`${what} must enclose an area`);
    if (corners.length > MAX_POINTS) throw new RangeError(`${what} must be at most ${MAX_POINTS}`);
    this.reshape(corners, undefined);
  }

  get radius() {
    return this.circleRadius;
  }

  set radius(to) {
    const what = `the radius of "${this.id}"`;
    if (finite(/** @type {number} */ (to), what) <= 0) throw new RangeError(`${what} must be over 0`);
    this.reshape([this.position], to);
  }

  /** @returns {Vector} */
  get position() {
    this.catchUp();
    return Object.freeze(plus(this.centre(), this.shift));
  }

  set position(/** @type {Point} */ to) {
    this.moveTo(minus(vectorOf(to, `the position of "${this.id}"`), this.centre()));
    this.follow = this.followed;
  }

  get follow() {
    return this.followed;
  }

  set follow(object) {
    if (object) this.anchor = minus(vectorOf(object, `the object that "${this.id}" follows`), this.shift);
    this.followed = object;
  }

  /** An obstacle that follows an object belongs to that object, so a save does not move it. @param {Obstacle} saved */
  restore(saved) {
    this.enabled = true;
    if (this.followed) return;
    this.reshape(saved.corners, saved.circleRadius);
    ({ shift: this.shift, seeThrough: this.seeThrough, oneWay: this.oneWay } = saved);
  }

  /** Gives the same object until the obstacle changes, or undefined if the obstacle blocks nothing. */
  toWire() {
    if (!this.enabled || this.isRefused) return undefined;
    this.catchUp();
    const [see_through, one_way] = [this.seeThrough ? true : undefined, this.oneWay ? true : undefined];
    if (this.cached && this.cached.see_through === see_through && this.cached.one_way === one_way) return this.cached;
    const points = this.corners.map((corner) => plus(corner, this.shift));
    const shape = this.circleRadius === undefined ? { points } : { position: points[0], radius: this.circleRadius };
    return (this.cached = { id: this.id, ...shape, see_through, one_way });
  }

  /** @private */
  centre() {
    return times(this.corners.reduce(plus), 1 / this.corners.length);
  }

  /** @private */
  catchUp() {
    if (this.followed) this.moveTo(minus(placeOf(this.followed), this.anchor));
  }

  /** @private @param {Vector} shift */
  moveTo(shift) {
    if (shift.x === this.shift.x && shift.y === this.shift.y && shift.z === this.shift.z) return;
    this.shift = shift;
    this.cached = undefined;
  }

  /** @private @param {readonly Vector[]} corners @param {number | undefined} radius */
  reshape(corners, radius) {
    this.corners = corners;
    this.circleRadius = radius;
    this.shift = ZERO;
    this.cached = undefined;
    this.isRefused = false;
    if (this.followed) this.anchor = placeOf(this.followed);
  }
}
