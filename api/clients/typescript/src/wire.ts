// Short names for the generated types of a tick.
import type { components } from "./openapi.js";

export type Schemas = components["schemas"];
export type Agent = Schemas["Agent"];
export type Target = Schemas["Target"];
export type Hit = Schemas["Hit"];
export type Variable = Schemas["Variable"];
export type Decision = Schemas["Decision"];
export type Obstacle = Schemas["TickObstacle"];
export type WorldObject = Schemas["TickObject"];
export type Relation = Schemas["Relation"];
export type Effect = Schemas["Effect"];
export type Reply = Schemas["Reply"];

/** The lists of a snapshot that belong to no agent or target. */
export type Lists = Required<Pick<Schemas["Snapshot"], "noises" | "alarms" | "projectiles" | "variables">>;
/** A snapshot that has every list, even if it is empty. */
export type Snapshot = Schemas["Snapshot"] &
  Lists &
  Required<Pick<Schemas["Snapshot"], "agents" | "targets" | "closed_doors">>;

/** An entry of the generated table in game/schemas.js. */
export interface FieldSchema {
  /** A JSON type, "vector", or the name of another schema. For a list, it is the type of the items. */
  type: string;
  isList?: boolean;
  isRequired?: boolean;
  minimum?: number;
  default?: unknown;
  enum?: string[];
}
