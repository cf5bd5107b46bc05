import { Polyline } from "./polyline.js";
import { length, minus, nlerp, plus, times, ZERO } from "./vector.js";

/** @import { Link, Vector } from "../types.js" @import * as wire from "../wire.js" */

/** @type {Vector} */
const DEFAULT_FACING = Object.freeze({ x: 1, y: 0, z: 0 });
/** Routes keep this far from walls, so a step that is shifted by less still crosses no wall. */
const DEFAULT_RADIUS = 0.5;
/** A step that holds a whole link, and is this many times as long as the step before, is a teleport. */
const TELEPORT_RATIO = 2;

/** Whether `link` is a later part of the same crossing. @param {Link | undefined} before @param {Link} link */
const continues = (before, link) =>
  before?.id === link.id && before.kind === link.kind && before.progress < 1 && before.progress <= link.progress;

/**
 * An agent's position and facing between ticks. The next tick is posted from the end of the current step, so its reply
 * knows nothing of later pushes, teleports and turns by the game. This class applies those on top of the reply.
 */
export class Interpolator {
  velocity = ZERO;
  startFacing = DEFAULT_FACING;
  /** Undefined until the game or a decision gives a facing. @type {Vector | undefined} */
  endFacing;
  /** @type {Vector | undefined} */
  startAim;
  /** @type {Vector | undefined} */
  endAim;
  fraction = 1;
  /** How far the game has pushed the agent off the step's line. */
  offset = ZERO;
  walkedThisFrame = ZERO;
  postedFrom = ZERO;
  teleportedSincePost = false;
  turnedSincePost = false;
  /** The link that the step crosses, as it is at the step's end. @type {Link | undefined} */
  endLink;
  startProgress = 0;
  /** Whether the crossing begins in this step. */
  isNewLink = false;
  /** Where the agent is shown while a teleport takes its time. @type {Vector | undefined} */
  waitsAt;

  /** @param {Vector} position */
  constructor(position) {
    this.line = new Polyline([position]);
  }

  get position() {
    return this.waitsAt ?? plus(this.line.at(this.fraction), this.offset);
  }

  get destination() {
    return plus(this.line.at(1), this.offset);
  }

  get facing() {
    return nlerp(this.startFacing, this.endFacing ?? DEFAULT_FACING, this.fraction);
  }

  get aim() {
    return this.endAim && nlerp(this.startAim ?? this.endAim, this.endAim, this.fraction);
  }

  /** @returns {Link | undefined} */
  get link() {
    const { endLink, startProgress, fraction } = this;
    return endLink && { ...endLink, progress: startProgress * (1 - fraction) + endLink.progress * fraction };
  }

  /** Nothing pushes an agent off a link, or gravity would pull it into the gap. @param {Vector} to */
  push(to) {
    if (this.endLink) return;
    const shift = minus(to, this.position);
    if (length(shift) > Math.max(DEFAULT_RADIUS, this.line.length)) this.teleport(to);
    else this.offset = plus(this.offset, shift);
  }

  /** @param {Vector} to */
  teleport(to) {
    this.line = new Polyline([to]);
    this.offset = ZERO;
    this.endLink = this.waitsAt = undefined;
    this.teleportedSincePost = true;
  }

  /** @param {Vector} direction */
  face(direction) {
    this.startFacing = this.endFacing = direction;
    this.turnedSincePost = true;
  }

  markPosted() {
    this.postedFrom = this.destination;
    this.teleportedSincePost = this.turnedSincePost = false;
  }

  /** @param {wire.Decision} decision */
  beginStep({ via = [], position = ZERO, facing, aim, link }) {
    if (link && !this.teleportedSincePost) {
      this.crossLink({ id: link.id ?? "", kind: link.kind ?? "", progress: link.progress }, via, position);
    } else if (!this.teleportedSincePost) {
      this.endLink = this.waitsAt = undefined;
      this.offset = minus(this.destination, this.postedFrom);
      this.line = new Polyline([this.postedFrom, ...via, position]);
    }
    this.startFacing = this.endFacing ?? DEFAULT_FACING;
    if (!this.turnedSincePost) this.endFacing = facing;
    this.startAim = this.endAim;
    this.endAim = aim;
    this.fraction = 0;
  }

  /** @private @param {Link} link @param {Vector[]} via @param {Vector} end */
  crossLink(link, via, end) {
    const start = this.waitsAt ?? this.destination;
    const line = new Polyline([this.destination, ...via, end]);
    this.isNewLink = !continues(this.endLink, link);
    this.startProgress = this.isNewLink ? 0 : (this.endLink?.progress ?? 0);
    const isWhole = this.isNewLink && link.id !== "" && link.progress >= 1;
    const isTeleport = link.kind === "teleport" || (isWhole && line.length > TELEPORT_RATIO * this.line.length);
    this.line = isTeleport ? new Polyline([end]) : line;
    this.waitsAt = isTeleport && link.progress < 1 ? start : undefined;
    this.offset = ZERO;
    this.endLink = link;
  }

  /** @param {number} fraction of the step that has now passed */
  advance(fraction) {
    this.walkedThisFrame = plus(this.walkedThisFrame, minus(this.line.at(fraction), this.line.at(this.fraction)));
    this.fraction = fraction;
  }

  /** @param {number} seconds */
  endFrame(seconds) {
    this.velocity = times(this.walkedThisFrame, 1 / seconds);
    this.walkedThisFrame = ZERO;
  }
}
