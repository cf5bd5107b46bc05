// Checks what only this client has: obstacles that follow an object, or are disabled. Usage: node obstacles.js
import assert from "node:assert/strict";
import { World } from "prowl-client";

const world = new World({ map: "open-xy" });
const posted = () => (JSON.parse(world.save()).obstacles ?? []).map((each) => (each.position ?? each.points[0]).x);

const sprite = { x: 6, y: 1, texture: "cart.png" };
const barrel = world.addObstacle({ id: "barrel", radius: 1, follow: sprite });
const cart = world.addObstacle({ id: "cart", points: [{ x: 7 }, { x: 9 }, { x: 8, y: 3 }], follow: sprite });
const rock = world.addObstacle({ id: "rock", position: { x: 20 }, radius: 1 });
const saved = world.save();
sprite.x = 16;
rock.position = { x: 30 };
assert.deepEqual(posted(), [16, 17, 30]);
assert.deepEqual(cart.position, { x: 18, y: 1, z: 0 });

barrel.enabled = false;
assert.deepEqual(posted(), [17, 30]);
world.restore(world.save());
barrel.enabled = true;
world.restore(saved);
assert.deepEqual(posted(), [16, 17, 20]);
assert.equal(world.obstacles.get("rock"), rock);

barrel.radius = 2;
cart.position = { x: 1, y: 1 };
sprite.x = 17;
assert.deepEqual(posted(), [17, 1, 20]);
cart.follow = undefined;
sprite.x = 18;
assert.deepEqual(posted(), [18, 1, 20]);

assert.throws(() => world.addObstacle({ id: "a", radius: 1, follow: { x: NaN } }), /"a" must be a finite/);
assert.throws(() => world.addObstacle({ id: "a", radius: 1, position: {}, see_through: true }), /seeThrough/);
assert.throws(() => world.addObstacle({ id: "a", radius: 1, points: cart.points }), /either points/);
for (let i = world.obstacles.size; i < 10_000; i++) world.addObstacle({ id: `${i}`, position: {}, radius: 1 });
assert.throws(() => world.addObstacle({ id: "a", position: {}, radius: 1 }), /at most 10000/);
