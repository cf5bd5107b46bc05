// Global names for the API's types, which are generated from api/openapi.yaml.

/** Any schema by its name, as in `Api["Mesh"]`. */
type Api = import("../clients/typescript/src/wire.js").Schemas;

type Snapshot = import("../clients/typescript/src/wire.js").Snapshot;
type Vector = Api["Vector"];
type Fault = Api["Fault"];
type Listing = Api["DocumentEntry"];
type Mesh = Api["Mesh"];
type Agent = Api["Agent"];
type Obstacle = import("../clients/typescript/src/wire.js").Obstacle;
type Target = Api["Target"];
type Reply = Api["Reply"];
type Decision = Api["Decision"];
type TickEvent = Api["Event"];
type Trace = Api["Trace"];
