import { Body } from "./body.js";
import { defineProperties, fieldsOf, fromWire, unlessEmpty } from "./fields.js";
import { Interpolator } from "./interpolator.js";
import { keepLast, lastByName, Outbox, sumBySource } from "./outbox.js";
import { finite, vectorOf } from "./validate.js";
import { length, times, ZERO } from "./vector.js";

/** @import { Decision, Link, LinkChange, Point, Vector } from "../types.js" @import * as wire from "../wire.js" */

const MANAGED_FIELDS = ["velocity", "memory", "hits", "variables", "task_result"];
export const AGENT_OPTIONS = fieldsOf("Agent", MANAGED_FIELDS, { target: "forcedTarget" });
const DECISION_FIELDS = fieldsOf("Decision", [
  "id",
  "position",
  "via",
  "velocity",
  "facing",
  "aim",
  "memory",
  "max_hp",
  "link",
]);
/** @type {Partial<wire.Decision>} */
const UNDECIDED = { action: "idle", animation: "idle" };

/** A body that Prowl decides for. */
export class Agent extends Body {
  interpolator = new Interpolator(ZERO);
  wireDecision = UNDECIDED;
  /** @type {Decision | undefined} */
  cachedDecision;
  /** The link whose start the game has been told of, but not its end. @type {Link | undefined} */
  startedLink;
  hits = new Outbox(sumBySource);
  /** @type {Outbox<wire.Variable>} */
  variables = new Outbox(lastByName);
  /** @type {Outbox<wire.Agent["task_result"]>} */
  taskResult = new Outbox(keepLast);
  outboxes = [this.hits, this.variables, this.taskResult];

  /** @param {string} source @param {number} amount @param {Vector} [origin] */
  queueHit(source, amount, origin) {
    this.hits.add({ source, amount, position: origin ?? this.host.originOf(source, this.id) });
  }

  /** It is converted only if the game asks, which saves time with many agents. @returns {Decision} */
  get decision() {
    return (this.cachedDecision ??= /** @type {Decision} */ (fromWire(DECISION_FIELDS, this.wireDecision)));
  }

  /** @returns {Vector} */
  get position() {
    return Object.freeze(this.interpolator.position);
  }

  set position(/** @type {Point} */ to) {
    this.interpolator.push(vectorOf(to, `the position of "${this.id}"`));
  }

  /** @returns {Vector} */
  get facing() {
    return Object.freeze(this.interpolator.facing);
  }

  set facing(/** @type {Point} */ to) {
    const direction = vectorOf(to, `the facing of "${this.id}"`);
    const size = length(direction);
    if (size > 0) this.interpolator.face(times(direction, 1 / size));
  }

  get aim() {
    return this.interpolator.aim;
  }

  get velocity() {
    return this.interpolator.velocity;
  }

  get link() {
    return this.interpolator.link;
  }

  /** @param {Point} to */
  teleport(to) {
    this.interpolator.teleport(vectorOf(to, `the position of "${this.id}"`));
  }

  /** @param {string} name @param {number} value */
  setVariable(name, value) {
    this.variables.add({ name, value: finite(value, `the variable "${name}"`) });
  }

  finishTask(succeeded = true) {
    if (this.wireDecision.task) this.taskResult.add(succeeded ? "success" : "failure");
  }

  /** @param {wire.Agent} item */
  reset(item) {
    this.fields = Object.assign({}, item);
    this.interpolator = new Interpolator(vectorOf(item.position, "a position"));
    if (item.facing) this.facing = item.facing;
    this.wireDecision = UNDECIDED;
    this.cachedDecision = undefined;
    for (const outbox of this.outboxes) outbox.clear();
    for (const hit of item.hits ?? []) this.hits.add(hit);
    for (const variable of item.variables ?? []) this.variables.add(variable);
    if (item.task_result) this.taskResult.add(item.task_result);
    return this;
  }

  markPosted() {
    this.interpolator.markPosted();
    for (const outbox of this.outboxes) outbox.markPosted();
  }

  /** No velocity is posted, since the service remembers the agent's last. */
  toWire() {
    const { fields } = this;
    fields.position = this.interpolator.destination;
    fields.facing = this.interpolator.endFacing;
    fields.velocity = undefined;
    fields.hits = unlessEmpty(this.hits.all());
    fields.variables = unlessEmpty(this.variables.all());
    fields.task_result = this.taskResult.all()[0];
    return /** @type {wire.Agent} */ ({ ...fields });
  }

  /** Stops posting a hit or a variable, and returns whether the agent had it. @param {unknown} refused */
  drop(refused) {
    return this.hits.drop(refused) || this.variables.drop(refused);
  }

  /** Returns whether a task begins. @param {wire.Decision} decision */
  applyDecision(decision) {
    const { max_hp, task = "" } = decision;
    this.defaultMaxHp = max_hp || undefined;
    if (this.fields.hp === undefined && max_hp)
      this.fields.hp = this.hits.all().reduce((hp, { amount = 0 }) => Math.max(0, hp - amount), max_hp);
    // Once the service has had a result, a task of the same name is a new task.
    const isOtherTask = task !== (this.wireDecision.task ?? "") || this.taskResult.isInFlight;
    if (isOtherTask) this.taskResult.clear();
    for (const outbox of this.outboxes) outbox.markDelivered();
    this.fields.memory = decision.memory;
    this.interpolator.beginStep(decision);
    this.wireDecision = decision;
    this.cachedDecision = undefined;
    return isOtherTask && task !== "";
  }

  /** Adds the last crossing's end and the next's start, once a step has begun. @param {LinkChange[]} changes */
  reportLinks(changes) {
    const { id: agent, startedLink: old } = this;
    const { endLink: link, isNewLink } = this.interpolator;
    if (link && !isNewLink) return;
    if (old) changes.push({ type: "link_ended", agent, id: old.id, kind: old.kind });
    if (link) changes.push({ type: "link_started", agent, id: link.id, kind: link.kind });
    this.startedLink = link;
  }
}

defineProperties(Agent.prototype, AGENT_OPTIONS);
