import type { ProwlError } from "./error.js";
import { SCHEMAS } from "./game/schemas.js";
import type { EffectChange, EventType, LinkChange, Problem, ProwlEvent, Task } from "./types.js";

/** The argument of a listener, for each name that `World.on` takes. `event` gets events of every type. */
export interface Notices extends Record<EventType, ProwlEvent> {
  event: ProwlEvent;
  task: Task;
  link_started: LinkChange;
  link_ended: LinkChange;
  effect_started: EffectChange;
  effect_ended: EffectChange;
  problem: Problem;
  error: ProwlError;
}

type Listener = (notice: never) => void;

const EVENT_TYPES = SCHEMAS.Event.type.enum ?? [];
const CHANGES = ["link_started", "link_ended", "effect_started", "effect_ended"];
const NAMES = [...EVENT_TYPES, "event", "task", ...CHANGES, "problem", "error"];

/** Queues notices until a reply has been applied whole, so that a listener may do anything to the world. */
export class EventQueue {
  /** The `damage` event whose listeners are being called. */
  damage?: ProwlEvent;
  private readonly byName = new Map(NAMES.map((name) => [name, new Set<Listener>()]));
  private queued: [string, unknown][] = [];
  private lastProblems = new Set<string>();
  private lastError = "";
  private hasWarnedOfSpawn = false;

  addListener(name: string, listener: Listener): () => void {
    const listeners = this.byName.get(name);
    if (!listeners) throw new TypeError(`there is no event "${name}"; there are ${NAMES.join(", ")}`);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  addEvent(event: ProwlEvent): void {
    this.queued.push(["event", event]);
    if (EVENT_TYPES.includes(event.type)) this.queued.push([event.type, event]);
    if (event.type !== "spawn" || this.hasWarnedOfSpawn || this.hasListener("spawn") || this.hasListener("event"))
      return;
    this.hasWarnedOfSpawn = true;
    console.warn(`Prowl: "${event.source}" summoned a "${event.name}". Give it a body in world.on("spawn", ...).`);
  }

  addTask(task: Task): void {
    this.queued.push(["task", task]);
  }

  addChange(change: LinkChange | EffectChange): void {
    this.queued.push([change.type, change]);
  }

  /** Takes all the problems of one reply. A problem that lasts is reported only once. */
  addProblems(problems: Problem[]): void {
    const before = this.lastProblems;
    this.lastProblems = new Set();
    this.lastError = "";
    for (const problem of problems) {
      const key = JSON.stringify([problem.agent, problem.code, problem.detail]);
      const isKnown = before.has(key) || this.lastProblems.has(key);
      this.lastProblems.add(key);
      if (isKnown) continue;
      if (this.hasListener("problem")) this.queued.push(["problem", problem]);
      else console.warn(`Prowl: ${problem.agent && `"${problem.agent}": `}${problem.detail}`);
    }
  }

  addError(error: ProwlError): void {
    if (this.hasListener("error")) this.queued.push(["error", error]);
    else if (error.message !== this.lastError) console.warn(`Prowl: ${error.message}`);
    this.lastError = error.message;
  }

  /** For a restore or a close, after which the queued notices no longer hold. */
  clear(): void {
    this.queued.length = 0;
    this.damage = undefined;
    this.lastProblems.clear();
  }

  /** Calls the listeners, and returns what they threw, so that one listener's bug cannot stop the others. */
  dispatch(): unknown[] {
    const thrown: unknown[] = [];
    for (const [name, notice] of this.queued) {
      this.damage = (notice as ProwlEvent).type === "damage" ? (notice as ProwlEvent) : undefined;
      for (const listener of [...(this.byName.get(name) ?? [])]) {
        try {
          listener(notice as never);
        } catch (error) {
          thrown.push(error);
        }
      }
    }
    this.queued = [];
    this.damage = undefined;
    return thrown;
  }

  private hasListener(name: string): boolean {
    return Boolean(this.byName.get(name)?.size);
  }
}
