import { length, minus, times, type Vector } from "./vector.js";

/** A target that sets off faster than this many of its widths a second has been put somewhere else. */
const FASTEST_START = 50;
/** The service's limit on a coordinate. */
const FASTEST = 1e7;

/** Works out a target's velocity from the places at which it is posted. */
export class Motion {
  private postedAt?: Vector;
  private speed: number;

  /** `velocity` holds until the second post. */
  constructor(public velocity?: Vector) {
    this.speed = velocity ? length(velocity) : 0;
  }

  /** `seconds` is the game time since the last post. */
  markPosted(place: Vector, seconds: number, width: number): void {
    if (this.postedAt) {
      if (seconds === 0) return;
      const velocity = times(minus(place, this.postedAt), 1 / seconds);
      const fastest = Math.min(Math.max(FASTEST_START * width, 2 * this.speed), FASTEST);
      this.speed = length(velocity);
      this.velocity = this.speed <= fastest ? velocity : undefined;
    }
    this.postedAt = place;
  }
}
