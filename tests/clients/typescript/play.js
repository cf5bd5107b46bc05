/* global setTimeout */
// Plays a script of tests/clients/scripts.py, in Node or in a browser.
import { World } from "prowl-client";

const NAMES = {
  max_hp: "maxHp",
  apply_damage: "applyDamage",
  fly_projectiles: "flyProjectiles",
  through_walls: "throughWalls",
  see_through: "seeThrough",
  one_way: "oneWay",
  lands_at: "landsAt",
  damage_dealt: "damageDealt",
  damage_taken: "damageTaken",
  hp_per_second: "hpPerSecond",
};

const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
const renamed = (fields, more = {}) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [more[name] ?? NAMES[name] ?? name, value ?? undefined]),
  );
const ofBody = (fields) => renamed(fields, { target: "forcedTarget" });

function lookAtBody({ id, hp = null, effects, stunned, speedFactor }) {
  const brief = effects.map(({ name, seconds, speed }) => ({ name, seconds, speed }));
  return { id, hp, effects: brief, stunned, speed_factor: speedFactor };
}

function lookAtAgent(agent) {
  const { position, velocity, facing, team, maxHp: max_hp = null, link = null } = agent;
  const { action, state, task, suspicion, skillPosition: skill_position, skillRadius: skill_radius } = agent.decision;
  const decision = { action, state, task, suspicion, skill_position, skill_radius };
  return { ...lookAtBody(agent), position, velocity, facing, team, max_hp, link, ...decision };
}

function lookAt(world) {
  return {
    agents: [...world.agents.values()].map(lookAtAgent),
    targets: [...world.targets.values()].map(lookAtBody),
    projectiles: world.projectiles.map(({ landsAt, seconds, splash, ...shot }) => ({
      ...shot,
      lob: landsAt ? { lands_at: landsAt, seconds, splash } : null,
    })),
  };
}

function driverOf(world, log) {
  let errors = 0;
  for (const kind of ["event", "problem", "task"]) world.on(kind, (notice) => log.push({ [kind]: notice }));
  for (const type of ["effect_started", "effect_ended"])
    world.on(type, ({ target, name, source, seconds }) =>
      log.push({ effect: { type, target, name, source, seconds } }),
    );
  for (const type of ["link_started", "link_ended"]) world.on(type, (link) => log.push({ link }));
  world.on("error", ({ code, status, body, message }) => {
    log.push({ error: { code, status, body, message } });
    errors++;
  });

  async function idleUntil(isDone) {
    while (!isDone()) {
      await sleep(0.001);
      world.update(0);
    }
  }

  const STEPS = {
    add_agent: (fields) => world.addAgent(ofBody(fields)),
    add_target: (fields) => world.addTarget(ofBody(fields)),
    set: ({ id, ...fields }) => Object.assign(world.body(id), ofBody(fields)),
    remove: ({ id }) => world.remove(id),
    teleport: ({ id, position }) => world.body(id).teleport(position),
    hurt: ({ id, amount, source, origin }) => world.body(id).hurt(amount, source, origin),
    hurt_exactly: ({ id, amount, source }) => world.body(id).hurtExactly(amount, source),
    heal: ({ id, amount }) => world.body(id).heal(amount),
    add_effect: ({ id, ...fields }) => world.body(id).addEffect(renamed(fields)),
    dispel: ({ id, name }) => world.body(id).dispel(name),
    add_object: (fields) => world.addObject(fields),
    move_object: ({ id, position }) => (world.objects.get(id).position = position),
    remove_object: ({ id }) => world.removeObject(id),
    relation: ({ teams, stance }) => world.setRelation(...teams, stance),
    finish_task: ({ id, succeeded }) => world.body(id).finishTask(succeeded),
    variable: ({ id, name, value }) => (id ? world.body(id) : world).setVariable(name, value),
    noise: ({ position, loudness }) => world.makeNoise(position, loudness),
    alarm: (fields) => world.raiseAlarm(fields),
    fire: (fields) => world.fire({ ...renamed(fields), effects: fields.effects?.map((effect) => renamed(effect)) }),
    clear_alarms: () => world.clearAlarms(),
    door: ({ id, closed }) => world.closedDoors[closed ? "add" : "delete"](id),
    lock: ({ id, locked }) => world.lockedDoors[locked ? "add" : "delete"](id),
    add_obstacle: (fields) => world.addObstacle(renamed(fields)),
    move_obstacle: ({ id, position }) => (world.obstacles.get(id).position = position),
    remove_obstacle: ({ id }) => world.removeObstacle(id),
    pause: ({ paused }) => (world.paused = paused),
    update: ({ seconds }) => world.update(seconds),
    sleep: ({ seconds }) => sleep(seconds),
    settle: () => idleUntil(() => !world.isWaiting),
    await_error: ({ before = errors }) => idleUntil(() => errors > before),
    when: ({ type, steps }) => {
      const stop = world.on(type, () => (stop(), steps.forEach(take)));
    },
    look: () => log.push({ look: lookAt(world) }),
    save: () => log.push({ saved: world.save() }),
    restore: ({ text }) => world.restore(text),
  };

  function take({ do: name, ...fields }) {
    try {
      return STEPS[name](fields);
    } catch ({ message }) {
      log.push({ refused: message });
    }
  }
  return take;
}

export async function play(text) {
  const script = JSON.parse(text, (_, value) => (value === "NaN" ? NaN : value));
  let world;
  try {
    world = new World(renamed(script.world));
  } catch ({ message }) {
    return [{ refused: message }];
  }
  const log = [];
  const take = driverOf(world, log);
  for (const step of script.steps) await take(step);
  world.close();
  return log;
}
