import type { ProwlError } from "./error.js";
import type { EventType, Problem, ProwlEvent, Task } from "./types.js";

/** What each name of `World.on` is called with. `event` hears events of every type. */
export interface Notices extends Record<EventType, ProwlEvent> {
  event: ProwlEvent;
  task: Task;
  problem: Problem;
  error: ProwlError;
}

type Listener = (notice: never) => void;

const EVENT_TYPES = ["spotted", "lost", "skill", "damage", "fire", "impact", "died", "despawn", "respawn", "custom"];
const NAMES = [...EVENT_TYPES, "event", "task", "problem", "error"];

/** Notices wait in line until the world is whole, so that a listener may do anything to it. */
export class Listeners {
  /** The `damage` event whose listeners are being called. */
  damage?: ProwlEvent;
  private readonly byName = new Map(NAMES.map((name) => [name, new Set<Listener>()]));
  private waiting: [string, unknown][] = [];
  private lastProblems = new Set<string>();
  private lastError = "";

  add(name: string, listener: Listener): () => void {
    const listeners = this.byName.get(name);
    if (!listeners) throw new TypeError(`there is no event "${name}"; there are ${NAMES.join(", ")}`);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  noteEvent(event: ProwlEvent): void {
    this.waiting.push(["event", event]);
    if (EVENT_TYPES.includes(event.type)) this.waiting.push([event.type, event]);
  }

  noteTask(task: Task): void {
    this.waiting.push(["task", task]);
  }

  /** All of a reply's. One that lasts is told once. */
  noteProblems(problems: Problem[]): void {
    const before = this.lastProblems;
    this.lastProblems = new Set();
    this.lastError = "";
    for (const problem of problems) {
      const key = JSON.stringify([problem.agent, problem.code, problem.detail]);
      const isKnown = before.has(key) || this.lastProblems.has(key);
      this.lastProblems.add(key);
      if (isKnown) continue;
      if (this.isHeard("problem")) this.waiting.push(["problem", problem]);
      else console.warn(`Prowl: ${problem.agent && `"${problem.agent}": `}${problem.detail}`);
    }
  }

  noteError(error: ProwlError): void {
    if (this.isHeard("error")) this.waiting.push(["error", error]);
    else if (error.message !== this.lastError) console.warn(`Prowl: ${error.message}`);
    this.lastError = error.message;
  }

  /** What is still in line was about a world that is gone. */
  forget(): void {
    this.waiting.length = 0;
    this.damage = undefined;
    this.lastProblems.clear();
  }

  /** Returns what listeners threw, since one's fault must not cost the others their notices. */
  tell(): unknown[] {
    const thrown: unknown[] = [];
    for (const [name, notice] of this.waiting) {
      this.damage = (notice as ProwlEvent).type === "damage" ? (notice as ProwlEvent) : undefined;
      for (const listener of [...(this.byName.get(name) ?? [])]) {
        try {
          listener(notice as never);
        } catch (error) {
          thrown.push(error);
        }
      }
    }
    this.waiting = [];
    this.damage = undefined;
    return thrown;
  }

  private isHeard(name: string): boolean {
    return Boolean(this.byName.get(name)?.size);
  }
}
