// The Select tool, which selects, moves and reshapes objects. A drag on empty ground pans.
import { h } from "../ui/dom.js";
import { handleAt } from "./handles.js";
import { state, viewport } from "./state.js";

/** @type {import("./model.js").Tool} */
export const selectTool = {
  label: "Select",
  icon: "pointer",
  key: "v",
  hint({ selected, objects }) {
    if (!selected) return `${objects.length > 0 ? "Click to select. " : ""}Drag to pan, and scroll to zoom.`;
    const more = selected.corners
      ? "Drag a + for a new corner. "
      : selected.ring
        ? "The amber handle sets its spread. "
        : "";
    const turning = selected.facing && [h("kbd", "Q"), " and ", h("kbd", "E"), " turn it. "];
    return ["Drag or nudge it. ", more, turning, h("kbd", "Del"), " removes."];
  },
  press(scene, point) {
    const handle = handleAt(scene, point);
    state.selection = handle?.pointer ?? "";
    if (handle) return handle.grab(point);
    return { move: (to) => viewport.panBy((to.x - point.x) * viewport.zoom, (to.y - point.y) * viewport.zoom) };
  },
};
