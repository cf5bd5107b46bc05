// Lines up two sequences of plain values, in bounded time.

// The search takes the cube of the number of differences, and this version of Diff has no limit of its own.
const MOST_MISSES = 150_000;
const MOST_COMPARISONS = 20_000_000;

/** @template T @param {ArrayLike<T>} a @param {ArrayLike<T>} b @returns {{start: number, end: number}} how many they share at each */
export function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { start, end };
}

/** Undefined if they differ too much. @template T @param {T[]} a @param {T[]} b */
function boundedDiff(a, b) {
  const tooMuch = new Error();
  let [misses, comparisons] = [0, 0];
  /** @param {T} left @param {T} right */
  const comparator = (left, right) => {
    if (++comparisons > MOST_COMPARISONS || (left !== right && ++misses > MOST_MISSES)) throw tooMuch;
    return left === right;
  };
  try {
    return Diff.diffArrays(a, b, { comparator });
  } catch (error) {
    if (error !== tooMuch) throw error;
  }
}

/**
 * For each item of `a`, the index of the same item in `b`, or -1. The indices rise.
 * @template T @param {T[]} a @param {T[]} b
 * @returns {{places: number[], isRough: boolean}} if rough, only items that have not shifted were found
 */
export function align(a, b) {
  const { start, end } = sharedEnds(a, b);
  const places = a.map((_, i) => (i < start ? i : i >= a.length - end ? i + b.length - a.length : -1));
  const [restOfA, restOfB] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  if (restOfA.length === 0 || restOfB.length === 0) return { places, isRough: false };
  const runs = boundedDiff(restOfA, restOfB);
  if (!runs) restOfA.forEach((item, i) => item === restOfB[i] && (places[start + i] = start + i));
  let [from, to] = [start, start];
  for (const { added, removed, count = 0 } of runs ?? []) {
    if (!added && !removed) for (let i = 0; i < count; i++) places[from + i] = to + i;
    if (!added) from += count;
    if (!removed) to += count;
  }
  return { places, isRough: !runs };
}

/**
 * The stretches between the items that are lined up, as indices from and up to. An item out of order ends none.
 * @param {number[]} places @param {number} length of the second sequence
 */
export function gapsOf(places, length) {
  const gaps = [];
  let [a, b] = [0, 0];
  for (const [i, place] of [...places, length].entries()) {
    if (place < b) continue;
    if (i > a || place > b) gaps.push({ a, aEnd: i, b, bEnd: place });
    [a, b] = [i + 1, place + 1];
  }
  return gaps;
}
