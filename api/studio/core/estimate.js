// Estimates a monster's number that is an expression, for drawing and for default settings. The estimate is for an
// unhurt agent at rest: `random` gives its mean, and every name but a param and `self.hp_ratio` gives 0.
import { numberOr } from "./json.js";

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-z_][\w.]*|[<>=!]=|\S/gi;
const ONES = ["true", "self.hp_ratio"];

/** @typedef {(...values: number[]) => number | boolean} Operation */

/** From the lowest precedence to the highest. @type {Record<string, Operation>[]} */
const OPERATORS = [
  { or: (a, b) => Boolean(a || b) },
  { and: (a, b) => Boolean(a && b) },
  {
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
    "==": (a, b) => a === b,
    "!=": (a, b) => a !== b,
  },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => b && a / b },
];
const COMPARISONS = 2;

/** @type {Record<string, Operation>} */
const FUNCTIONS = {
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  random: (a, b) => (a + b) / 2,
  clamp: (x, a, b) => Math.min(Math.max(x, a), b),
};

/** Returns anything but an expression as it is. @param {Json} value @param {Json} params @returns {Json} */
export function estimate(value, params) {
  if (typeof value === "boolean") return Number(value);
  if (typeof value !== "string" || value === "") return value;
  const tokens = (value.match(TOKEN) ?? []).reverse();
  const take = (/** @type {string} */ token) => tokens.at(-1) === token && tokens.pop();
  /** Reads up to the closing parenthesis. */
  const list = () => {
    const values = [];
    while (tokens.length > 0 && !take(")")) if (!take(",")) values.push(binary(0));
    return values;
  };
  /** @returns {number} */
  const operand = () => {
    const token = tokens.pop() ?? "";
    if (token === "-") return -operand();
    if (token === "not") return Number(!binary(COMPARISONS));
    if (token === "(") return list()[0];
    if (!take("(")) return Number(token) || numberOr(params?.[token], Number(ONES.includes(token)));
    const values = list();
    return Object.hasOwn(FUNCTIONS, token) ? Number(FUNCTIONS[token](...values)) : 0;
  };
  /** @param {number} level @returns {number} */
  const binary = (level) => {
    if (level === OPERATORS.length) return operand();
    let left = binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], tokens.at(-1) ?? ""))
      left = Number(OPERATORS[level][tokens.pop() ?? ""](left, binary(level + 1)));
    return left;
  };
  const result = binary(0);
  return Number.isFinite(result) ? Math.max(result, 0) : 0;
}
