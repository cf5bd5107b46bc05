// The API's shapes, as far as the studio reads them, and its own few.

/** A document, or a part of one. Until the service has checked it, it may hold anything. */
type Json = any;
type Kind = "monsters" | "paths" | "maps" | "encounters";

type Vector = { x?: number; y?: number; z?: number };
/** A place on the ground: `y` is the map's second axis, whichever that is. */
type Point = { x: number; y: number };
type Box = { low: Point; high: Point };

type Fault = { pointer: string; code: string; detail: string; line?: number; column?: number };
type Listing = { id: string; revision: number; time: string; format?: string; parameters?: Record<string, string> };

type Triangles = { vertices: Vector[]; indices: number[] };
type MapSummary = {
  plane: "xy" | "xz";
  origin: Vector;
  size: Vector;
  endless: boolean;
  walkable_area?: number;
  islands: number;
  doors: number;
  layers: string[];
};
type Mesh = {
  id: string;
  revision: number;
  summary: MapSummary;
  floor: Triangles;
  islands: number[];
  see_through: Triangles;
  walls: { from: Vector; to: Vector; see_through: boolean }[];
  doors: ({ id: string } & Triangles)[];
};

type View = import("./ui/patch.js").View;
type Content = View | string | number | boolean | null | undefined | Content[];

/** One of the shell's tabs. `route` is what follows its name in the address. */
type Tab = {
  enter(route: string[], isRevisit: boolean): void | Promise<void>;
  view(): Content;
  leave?(): void;
  /** It is not called while a dialog is open. */
  onKey?(event: KeyboardEvent): void;
};
