// A tick's shapes, as far as the studio reads them.

type Entity = {
  id: string;
  position: Vector;
  hp?: number | null;
  max_hp?: number;
  radius?: number;
  height?: number;
  velocity?: Vector;
  team?: string;
  noise?: number;
  hidden?: boolean;
};
type Agent = Entity & {
  monster: string;
  path?: string;
  target?: string;
  facing?: Vector;
  memory?: string;
  hits?: { source?: string; amount: number; position?: Vector }[];
  task_result?: string;
};
type Projectile = {
  id?: string;
  source?: string;
  position: Vector;
  velocity?: Vector;
  damage?: number;
  splash?: number;
  falloff?: string;
  life?: number;
  through_walls?: boolean;
};
type Carried = {
  alarms: { position: Vector; radius?: number }[];
  projectiles: Projectile[];
  variables: { name: string; value: number }[];
};
type Snapshot = Carried & {
  map: string;
  dt: number;
  seed?: number;
  paused?: boolean;
  explain?: boolean;
  agents: Agent[];
  targets: Entity[];
  noises: { position: Vector; loudness?: number }[];
  closed_doors: string[];
};

type Reading = number | boolean | string;
type Step = {
  node: string;
  step: string;
  detail?: string;
  expression?: string;
  value?: Reading;
  values?: { name: string; value: Reading }[];
};
type Sighting = { id: string; position: Vector; distance: number };
type Trace = {
  sensed: {
    enemy_count: number;
    alarm: boolean;
    target?: Sighting & { visible: boolean };
    heard?: Sighting;
    clue?: { kind: string; position: Vector; age: number };
  };
  thought: boolean;
  why_not?: string;
  steps: Step[];
  running: string[];
  goal?: Vector;
  won?: { node: string };
};

type Decision = {
  id: string;
  memory: string;
  action: string;
  state: string;
  target: string;
  position: Vector;
  via?: Vector[];
  facing: Vector;
  aim?: Vector;
  speed: number;
  max_hp?: number;
  skill?: string;
  phase?: string;
  phase_left?: number;
  task?: string;
  trace?: Trace;
};
type TickEvent = {
  type: string;
  source?: string;
  target?: string;
  name?: string;
  projectile?: string;
  amount?: number;
  position: Vector;
  origin?: Vector;
};
type Reply = Carried & {
  revision: number;
  agents: Decision[];
  events: TickEvent[];
  problems: (Fault & { agent: string })[];
};
