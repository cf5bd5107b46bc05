// The formats of level files, and the upload parameters of each.

/** The studio's name for a map in Prowl's own JSON, which is sent with no `format` parameter. */
export const OWN_FORMAT = "prowl";

const SNIFFED_BYTES = 65536;

/** @type {Record<string, {label: string, endings: string[], plane?: string, parameters: string[]} | undefined>} */
export const FORMATS = {
  tiled: {
    label: "Tiled map",
    endings: ["tmx", "tmj", "json"],
    plane: "xy",
    parameters: ["plane", "scale", "walls", "shapes"],
  },
  movingai: { label: "Moving AI grid", endings: ["map"], plane: "xy", parameters: ["plane", "scale"] },
  "navmesh-obj": {
    label: "OBJ of a baked navmesh",
    endings: ["obj"],
    plane: "xz",
    parameters: ["plane", "scale", "axes", "max_step"],
  },
  "level-obj": {
    label: "OBJ of raw geometry",
    endings: ["obj"],
    plane: "xz",
    parameters: [
      "plane",
      "scale",
      "axes",
      "height",
      "radius",
      "climb",
      "slope",
      "cell",
      "drop_height",
      "jump_distance",
    ],
  },
  godot: {
    label: "Godot navigation mesh",
    endings: ["tres", "tscn"],
    plane: "xz",
    parameters: ["plane", "scale", "axes", "max_step"],
  },
  [OWN_FORMAT]: { label: "Prowl's own JSON", endings: ["json"], parameters: [] },
};

/** @type {Record<string, {placeholder: string, help: string}>} */
export const PARAMETERS = {
  plane: { placeholder: "", help: "where the game's ground is" },
  scale: { placeholder: "1", help: "game units in a pixel, cell or unit" },
  walls: { placeholder: "found by name", help: "wall layers, between commas" },
  shapes: { placeholder: "none", help: "layers of shaped tiles, or * for all" },
  axes: { placeholder: "x,y,z", help: "the file's axes for x, y and z" },
  max_step: { placeholder: "0.5; Godot 0.25", help: "the highest step between edges" },
  height: { placeholder: "2", help: "the lowest ceiling to pass under" },
  radius: { placeholder: "0.5", help: "how far to keep from walls" },
  climb: { placeholder: "0.5", help: "the highest step" },
  slope: { placeholder: "45", help: "the steepest floor, in degrees" },
  cell: { placeholder: "radius / 3", help: "the width of a voxel" },
  drop_height: { placeholder: "0", help: "the highest ledge to drop from" },
  jump_distance: { placeholder: "0", help: "the widest gap to jump" },
};

export const ENDINGS = [...new Set(Object.values(FORMATS).flatMap((format) => format?.endings ?? []))].map(
  (ending) => `.${ending}`,
);

/** Returns a file's possible formats: none if its extension is unknown, and two for an OBJ. @param {File} file */
export async function detectFormats(file) {
  const ending = file.name.toLowerCase().split(".").at(-1) ?? "";
  if (ending !== "json") return Object.keys(FORMATS).filter((name) => FORMATS[name]?.endings.includes(ending));
  // Tiled's header fields may come before or after its layers, so both ends of the file are read.
  const ends = await new Blob([file.slice(0, SNIFFED_BYTES), file.slice(-SNIFFED_BYTES)]).text();
  return [/"(tilewidth|orientation)"\s*:/.test(ends) ? "tiled" : OWN_FORMAT];
}

/** Derives a map id from a file name. @param {string} name */
export function idFor(name) {
  const stem = name.replace(/\.[^.]*$/, "").replace(/[^\w.-]+/g, "-");
  return stem.replace(/^[_.-]+/, "").slice(0, 64);
}
