/* global process, setTimeout, console */
// Lets a summoner summon, with a listener or with none. Usage: node summons.js URL [listen]
import { World } from "prowl-client";

const [url, listens] = process.argv.slice(2);
const world = new World({ map: "open-xy", url });
world.addAgent({ id: "boss", monster: "summoner", position: {} });
if (listens) world.on("spawn", ({ target }) => console.log(world.agents.get(target).monster));
while (world.agents.size < 3) {
  world.update(0.05);
  await new Promise((wake) => setTimeout(wake, 1));
}
world.close();
