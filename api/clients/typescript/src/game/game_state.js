// The game's side of the tick loop: it keeps the bodies, makes snapshots and applies replies. It has no network and no
// clock. `World` adds those for games, and the studio's Play view adds its own.
//
// The service embeds this folder and serves it to the studio as it is written. So its files are JavaScript with types
// in JSDoc, and import only types from outside it.
import { Agent, AGENT_OPTIONS } from "./agent.js";
import { EffectSet } from "./effect_set.js";
import { fieldsOf, fromWire, optionsToWire, unlessEmpty } from "./fields.js";
import { ObstacleSet, obstaclesOf } from "./obstacle_set.js";
import { Relations } from "./relations.js";
import { SharedLists } from "./shared_lists.js";
import { Target, TARGET_OPTIONS } from "./target.js";
import { finite, vectorOf } from "./validate.js";
import { variableIn } from "./variables.js";
import { OBJECT_OPTIONS, WorldObject } from "./world_object.js";

/** @import * as types from "../types.js" @import * as wire from "../wire.js" */

const MAX_OBJECTS = 10_000;
const ALARM_OPTIONS = fieldsOf("Alarm", ["age", "memory"]);
const SHOT_OPTIONS = fieldsOf("Projectile", ["memory"]);
const EVENT_FIELDS = fieldsOf("Event");

export class GameState {
  map = "";
  seed = 0;
  applyDamage = true;
  flyProjectiles = true;
  /**
   * The ids of the map's doors that are closed.
   * @readonly @type {Set<string>}
   */
  closedDoors = new Set();
  /**
   * The ids of the closed doors that no monster may open.
   * @readonly @type {Set<string>}
   */
  lockedDoors = new Set();

  /** @protected @type {Map<string, Agent & types.Agent>} */
  agentsById = new Map();
  /** @private @type {Map<string, Target & types.Target>} */
  targetsById = new Map();
  /**
   * The reply in flight may speak of earlier bodies that had these ids.
   * @private @type {Set<string>}
   */
  addedSincePost = new Set();
  /** @private @type {Map<string, WorldObject & types.WorldObject>} */
  objectsById = new Map();
  /** @protected */
  effectSet = new EffectSet();
  /** @protected */
  relations = new Relations();
  /** @private @type {import("./body.js").Host} */
  host = {
    effects: this.effectSet,
    has: (body) => this.findBody(body.id) === body,
    originOf: (source, victim) => this.originOf(source, victim),
    damageFactor: (source, victim) => this.damageFactor(source, victim),
  };
  /** @protected */
  shared = new SharedLists();
  /** @protected */
  obstacleSet = new ObstacleSet();
  /**
   * Gives the `damage` event whose listeners are running, if any.
   * @protected @type {() => types.ProwlEvent | undefined}
   */
  damageBeingHandled = () => undefined;

  /** @returns {ReadonlyMap<string, types.Agent>} */
  get agents() {
    return this.agentsById;
  }

  /** @returns {ReadonlyMap<string, types.Target>} */
  get targets() {
    return this.targetsById;
  }

  /** @param {types.AgentOptions} options @returns {types.Agent} */
  addAgent(options) {
    const agent = this.newAgent(this.checkUnused(options.id));
    if (!options.monster) throw new TypeError(`the agent "${agent.id}" must have a monster`);
    this.agentsById.set(agent.id, agent.reset(optionsToWire(AGENT_OPTIONS, options, "agent")));
    this.addedSincePost.add(agent.id);
    return agent;
  }

  /** @param {types.TargetOptions} options @returns {types.Target} */
  addTarget(options) {
    const target = this.newTarget(this.checkUnused(options.id));
    this.targetsById.set(target.id, target.reset(optionsToWire(TARGET_OPTIONS, options, "target")));
    this.addedSincePost.add(target.id);
    return target;
  }

  /** @param {string} id @returns {types.Body | undefined} */
  body(id) {
    return this.findBody(id);
  }

  /** Returns whether the world had that body. @param {string} id */
  remove(id) {
    const body = this.findBody(id);
    if (body) this.effectSet.forget(body);
    return this.agentsById.delete(id) || this.targetsById.delete(id);
  }

  /** @returns {ReadonlyMap<string, types.WorldObject>} */
  get objects() {
    return this.objectsById;
  }

  /** @param {types.ObjectOptions} options @returns {types.WorldObject} */
  addObject(options) {
    if (this.objectsById.has(options.id)) throw new Error(`the object "${options.id}" is already in this world`);
    if (this.objectsById.size >= MAX_OBJECTS) throw new RangeError(`a world has at most ${MAX_OBJECTS} objects`);
    const object = this.newObject(options.id).reset(optionsToWire(OBJECT_OPTIONS, options, "object"));
    this.objectsById.set(object.id, object);
    return object;
  }

  /** Returns whether the world had that object. @param {string} id */
  removeObject(id) {
    return this.objectsById.delete(id);
  }

  /** @param {string} team @param {string} other @returns {types.Stance} */
  relation(team, other) {
    return this.relations.get(team, other);
  }

  /** It holds both ways. @param {string} team @param {string} other @param {types.Stance} stance */
  setRelation(team, other, stance) {
    this.relations.set(team, other, stance);
  }

  /** @returns {ReadonlyMap<string, types.Obstacle>} */
  get obstacles() {
    return this.obstacleSet.byId;
  }

  /** @param {types.ObstacleOptions} options @returns {types.Obstacle} */
  addObstacle(options) {
    return this.obstacleSet.add(options);
  }

  /** Returns whether the world had that obstacle. @param {string} id */
  removeObstacle(id) {
    return this.obstacleSet.byId.delete(id);
  }

  /** The noise is heard on one tick. A loudness of 1 is that of footsteps. @param {types.Point} position */
  makeNoise(position, loudness = 1) {
    finite(loudness, "a noise's loudness");
    this.shared.noises.add({ position: vectorOf(position, "a noise's position"), loudness });
  }

  /** @param {types.AlarmOptions} options */
  raiseAlarm(options) {
    this.shared.alarms.add(optionsToWire(ALARM_OPTIONS, options, "alarm"));
  }

  clearAlarms() {
    this.shared.clearAlarms();
  }

  /** @returns {Required<types.AlarmOptions>[]} */
  get alarms() {
    return this.shared.currentAlarms().map((alarm) => fromWire(ALARM_OPTIONS, alarm));
  }

  /** Has Prowl fly a shot that the game fires, such as the player's. @param {types.ProjectileOptions} options */
  fire(options) {
    /** @type {wire.Schemas["Projectile"]} */
    const shot = optionsToWire(SHOT_OPTIONS, options, "shot");
    if (!shot.lands_at) vectorOf(shot.velocity, "the velocity of the shot");
    this.shared.projectiles.add(shot);
  }

  /** What every brain reads as `global.NAME`. @param {string} name */
  variable(name) {
    return variableIn(this.shared.currentVariables(), name);
  }

  /** @param {string} name @param {number} value */
  setVariable(name, value) {
    this.shared.variables.add({ name, value: finite(value, `the variable "${name}"`) });
  }

  /**
   * Replaces the whole state. Bodies, objects and obstacles that the snapshot also has keep their objects.
   * @protected @param {wire.Snapshot} snapshot with no null or empty text in place of a field that is left out
   */
  replaceState(snapshot) {
    const { map, seed = 0, agents, targets, noises, alarms, projectiles, variables } = snapshot;
    this.obstacleSet.restore(obstaclesOf(snapshot.obstacles ?? []));
    const [oldAgents, oldTargets] = [new Map(this.agentsById), new Map(this.targetsById)];
    for (const each of [this.agentsById, this.targetsById, this.closedDoors, this.lockedDoors]) each.clear();
    for (const item of agents)
      this.agentsById.set(item.id, (oldAgents.get(item.id) ?? this.newAgent(item.id)).reset(item));
    for (const { velocity, ...item } of targets)
      this.targetsById.set(item.id, (oldTargets.get(item.id) ?? this.newTarget(item.id)).reset(item, velocity));
    const oldObjects = new Map(this.objectsById);
    this.objectsById.clear();
    for (const item of snapshot.objects ?? [])
      this.objectsById.set(item.id, (oldObjects.get(item.id) ?? this.newObject(item.id)).reset(item));
    this.effectSet.restore(snapshot.effects ?? [], (id) => this.findBody(id));
    this.relations = new Relations(snapshot.relations);
    for (const door of snapshot.closed_doors) this.closedDoors.add(door);
    for (const door of snapshot.locked_doors ?? []) this.lockedDoors.add(door);
    this.map = map;
    this.seed = seed;
    this.shared = new SharedLists({ noises, alarms, projectiles, variables });
  }

  /** @protected @param {number} dt @returns {wire.Snapshot} */
  snapshot(dt) {
    return {
      map: this.map,
      dt,
      seed: this.seed,
      agents: Array.from(this.agentsById.values(), (agent) => agent.toWire()),
      targets: Array.from(this.targetsById.values(), (target) => target.toWire()),
      closed_doors: [...this.closedDoors],
      locked_doors: unlessEmpty([...this.lockedDoors]),
      obstacles: unlessEmpty(this.obstacleSet.toWire()),
      objects: unlessEmpty(Array.from(this.objectsById.values(), (object) => object.toWire())),
      relations: unlessEmpty(this.relations.toWire()),
      effects: unlessEmpty(this.effectSet.toWire()),
      ...this.shared.toWire(),
    };
  }

  /**
   * Marks all that is queued as in flight. Returns the agents in the order of the snapshot, for `applyReply`.
   * @protected @param {number} seconds of game time since the last post @returns {Agent[]}
   */
  markPosted(seconds) {
    const agents = [...this.agentsById.values()];
    for (const agent of agents) agent.markPosted();
    for (const target of this.targetsById.values()) target.markPosted(seconds);
    this.shared.markPosted();
    this.effectSet.markPosted();
    this.addedSincePost.clear();
    return agents;
  }

  /**
   * Starts the agents' steps and applies the events. Returns the events that still hold, the tasks that begin,
   * and the crossings of links that begin or end.
   * @protected @param {Agent[]} posted @param {wire.Reply} reply
   * @returns {{events: types.ProwlEvent[], tasks: types.Task[], links: types.LinkChange[]}}
   */
  applyReply(posted, reply) {
    this.shared.carryOver(reply, this.flyProjectiles);
    this.effectSet.carryOver(reply.effects ?? [], (id) => this.postedBody(id));
    const tasks = posted
      .filter((agent, i) => this.agentsById.get(agent.id) === agent && agent.applyDecision(reply.agents[i]))
      .map(({ id, decision }) => ({ agent: id, name: decision.task }));
    /** @type {types.LinkChange[]} */
    const links = [];
    for (const agent of posted) if (this.agentsById.get(agent.id) === agent) agent.reportLinks(links);
    /** @type {types.ProwlEvent[]} */
    const events = reply.events.map((event) => fromWire(EVENT_FIELDS, event));
    /** A summoner may despawn on the tick on which it summons. @type {Map<string, types.Agent>} */
    const despawned = new Map();
    return { events: events.filter((event) => this.applyEvent(event, despawned)), tasks, links };
  }

  /** @protected @param {number} fraction of the step that has now passed */
  moveAgents(fraction) {
    for (const agent of this.agentsById.values()) agent.interpolator.advance(fraction);
  }

  /**
   * Where a hit came from, when the game does not say.
   * @private @param {string} source @param {string} victim @returns {types.Vector | undefined}
   */
  originOf(source, victim) {
    const damage = this.damageBeingHandled();
    if (damage && (source ? source === damage.source : victim === damage.target)) return damage.origin;
    const attacker = this.body(source);
    return attacker?.hidden ? undefined : attacker?.position;
  }

  /**
   * What effects do to damage that the game deals. The `damage` event that is being handled has had its factors.
   * @private @param {string} source @param {import("./body.js").Body} victim
   */
  damageFactor(source, victim) {
    const damage = this.damageBeingHandled();
    const hasDealt = source === damage?.source;
    const hasTaken = victim.id === damage?.target && (hasDealt || !source);
    const dealt = hasDealt ? 1 : this.effectSet.factor(this.findBody(source), "damage_dealt");
    return hasTaken ? dealt : dealt * this.effectSet.factor(victim, "damage_taken");
  }

  /**
   * Returns false for an event about a body that the game has removed or replaced since the post.
   * @private @param {types.ProwlEvent} event @param {Map<string, types.Agent>} despawned by this reply
   */
  applyEvent(event, despawned) {
    const { type, source, target, amount, position, origin } = event;
    const agent = this.addedSincePost.has(source) ? undefined : this.agentsById.get(source);
    if (type === "spawn") return this.spawn(event, agent ?? despawned.get(source));
    if ((type === "damage" || type === "heal") && this.addedSincePost.has(target)) return false;
    if (!agent && (type === "died" || type === "despawn" || type === "respawn")) return false;
    if (type === "damage" && this.applyDamage) this.body(target)?.hurtExactly(amount, source, origin);
    if (type === "heal" && this.applyDamage) this.body(target)?.heal(amount);
    if (type === "despawn" && agent) {
      despawned.set(source, agent);
      this.remove(source);
    }
    if (type === "respawn" && agent) {
      agent.hp = amount;
      agent.teleport(position);
    }
    return true;
  }

  /** Returns whether the agent joins. @private @param {types.ProwlEvent} event @param {types.Agent} [summoner] */
  spawn({ target: id, name: monster, position }, summoner) {
    if (!summoner || this.body(id)) return false;
    this.addAgent({ id, monster, position, team: summoner.team || undefined });
    return true;
  }

  /** @private @param {string} id */
  findBody(id) {
    return this.agentsById.get(id) ?? this.targetsById.get(id);
  }

  /** The body that the reply in flight means by that id, if the world still has it. @private @param {string} id */
  postedBody(id) {
    return this.addedSincePost.has(id) ? undefined : this.findBody(id);
  }

  /** @private @param {string} id */
  checkUnused(id) {
    if (this.body(id)) throw new Error(`the id "${id}" is already in this world`);
    return id;
  }

  // The casts add the properties that `defineProperties` makes.

  /** @private @param {string} id */
  newAgent(id) {
    return /** @type {Agent & types.Agent} */ (new Agent(id, this.host));
  }

  /** @private @param {string} id */
  newTarget(id) {
    return /** @type {Target & types.Target} */ (new Target(id, this.host));
  }

  /** @private @param {string} id */
  newObject(id) {
    return /** @type {WorldObject & types.WorldObject} */ (new WorldObject(id));
  }
}
