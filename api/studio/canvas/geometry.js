// 2D geometry in the ground plane.

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** @param {Point} a @param {Point} b */
export const angleTo = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);

/** @param {Point} from @param {number} angle @param {number} length @returns {Point} */
export const polarOffset = (from, angle, length) => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** @param {Point} a @param {Point} b @param {number} fraction @returns {Point} */
export const lerp = (a, b, fraction) => ({ x: a.x + (b.x - a.x) * fraction, y: a.y + (b.y - a.y) * fraction });

/** Returns the shortest signed turn from one angle to another. @param {number} from @param {number} to */
export const angleDelta = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** @param {number} value @param {number} min @param {number} max */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @param {Point} point @param {Point} a @param {Point} b */
export function nearestOnSegment(point, a, b) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  return lerp(a, b, clamp(((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1), 0, 1));
}

/** @param {Iterable<Point>} points at least one @returns {Box} */
export function boundingBox(points, margin = 0) {
  const box = { low: { x: Infinity, y: Infinity }, high: { x: -Infinity, y: -Infinity } };
  for (const { x, y } of points) {
    box.low = { x: Math.min(box.low.x, x - margin), y: Math.min(box.low.y, y - margin) };
    box.high = { x: Math.max(box.high.x, x + margin), y: Math.max(box.high.y, y + margin) };
  }
  return box;
}

/** @param {Box} box @param {Point} point */
export function boxContains({ low, high }, { x, y }, margin = 0) {
  return x >= low.x - margin && x <= high.x + margin && y >= low.y - margin && y <= high.y + margin;
}

/** @param {Box} a @param {Box} b */
export const boxesOverlap = (a, b) =>
  a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;

/** Returns the point at a fraction of a polyline's length. @param {Point[]} polyline @param {number} fraction */
export function pointAlong(polyline, fraction) {
  if (polyline.length <= 2) return lerp(polyline[0], polyline[polyline.length - 1], fraction);
  const lengths = polyline.slice(1).map((point, i) => distance(polyline[i], point));
  let left = fraction * lengths.reduce((sum, length) => sum + length);
  for (const [i, length] of lengths.entries()) {
    if (left < length) return lerp(polyline[i], polyline[i + 1], left / length);
    left -= length;
  }
  return polyline[polyline.length - 1];
}

/** The segments of a polyline, or the sides of a polygon if `isClosed`. @template T @param {T[]} points */
export function segmentsOf(points, isClosed = true) {
  const segments = points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));
  return isClosed ? segments : segments.slice(0, -1);
}

/** @param {Point[]} corners @param {Point} point */
export function polygonContains(corners, { x, y }) {
  const crossed = segmentsOf(corners).filter(
    ({ from: a, to: b }) => a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}
