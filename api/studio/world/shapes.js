// The scene objects for polygons, which maps and encounters share.
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { asArray, childPointer } from "../core/json.js";
import { pluralize } from "../ui/controls.js";

/** @typedef {import("./model.js").Level} Level @typedef {import("./model.js").SceneObject} SceneObject */

const STYLES = /** @type {const} */ ({
  solid: { icon: "polygon", colour: PALETTE.muted, fill: PALETTE.rock },
  seeThrough: { icon: "eye", colour: PALETTE.shore, fill: PALETTE.water },
  oneWay: { icon: "up", colour: PALETTE.oneWay, fill: withAlpha(PALETTE.oneWay, 0.2) },
});

/** The parts of a polygon's scene object that are not its style. @param {Level} level @param {string} pointer @param {Json} vectors @param {string} name */
export function polygon(level, pointer, vectors, name, corners = childPointer(pointer, "points")) {
  const points = asArray(vectors).map((vector) => level.ground(vector));
  return { pointer, name, corners, points, detail: pluralize(points.length, "corner") };
}

/** @param {Json} document a map or an encounter @param {Level} level @returns {SceneObject[]} */
export function obstacleObjects({ obstacles }, level) {
  return asArray(obstacles).map((obstacle, i) => {
    const [pointer, name] = [childPointer("/obstacles", i), `Obstacle ${i + 1}`];
    const style =
      STYLES[obstacle?.one_way === true ? "oneWay" : obstacle?.see_through === true ? "seeThrough" : "solid"];
    if (typeof obstacle?.radius !== "number" || asArray(obstacle.points).length > 0)
      return { ...polygon(level, pointer, obstacle?.points, name), ...style };
    return {
      ...style,
      pointer,
      name,
      detail: "circle",
      points: [level.ground(obstacle.position)],
      position: childPointer(pointer, "position"),
      ring: { pointer: childPointer(pointer, "radius"), radius: Math.max(obstacle.radius, 0) },
    };
  });
}
