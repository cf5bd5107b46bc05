// The inspector's panels for a map's summary, and for an uploaded map's file.
import { listingOf } from "../core/catalog.js";
import { badge, button, notice, rounded, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { factList } from "./fields.js";
import { FORMATS } from "./formats.js";
import { chooseLevel } from "./upload_dialog.js";

/** @param {import("./model.js").EditorScene} scene */
export function summaryPanel({ saved, draft }) {
  if (!saved) return draft?.isNew && section("Summary", null, h("p.muted", "Save the map to see its summary."));
  const { plane, endless, size, walkable_area: area, islands, doors, links, areas, markers, layers } = saved.summary;
  const [{ x, y }, height] = [saved.ground(size), saved.height(size)];
  return section(
    "Summary",
    draft?.isChanged && badge("as last saved"),
    factList([
      ["plane", plane],
      ["size", endless ? "endless" : `${rounded(x)} × ${rounded(y)}${height ? `, ${rounded(height)} high` : ""}`],
      ["origin", !endless && `${rounded(saved.box.low.x)}, ${rounded(saved.box.low.y)}`],
      [
        "walkable area",
        area?.toLocaleString("en", area < 10 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 1 }),
      ],
      ["islands", islands > 1 ? `${islands}, which no route joins` : String(islands)],
      ["doors", String(doors)],
      ["links", links > 0 && String(links)],
      ["areas", areas > 0 && String(areas)],
      ["markers", markers > 0 && String(markers)],
      ["layers", layers.join(", ")],
    ]),
  );
}

/** @param {string} id */
export function uploadPanel(id) {
  const { format = "", parameters = {}, time = "" } = listingOf("maps", id) ?? {};
  return section(
    "Level file",
    null,
    notice("info", "This map is edited in the editor that made it. Save it there, and drop the file here again."),
    factList([
      ["format", FORMATS[format]?.label ?? format],
      ...Object.entries(parameters),
      ["uploaded", new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })],
    ]),
    button("Replace the file…", () => chooseLevel(id), { icon: "upload" }),
  );
}
