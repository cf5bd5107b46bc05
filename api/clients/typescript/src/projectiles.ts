import { lerp, minus, times, ZERO } from "./game/vector.js";
import type { Projectile } from "./types.js";
import type { Reply } from "./wire.js";

/** Where a reply's projectiles are at that fraction of its step. A shot that was just fired starts at its muzzle. */
export function interpolateProjectiles(reply: Reply, dt: number, fraction: number): Projectile[] {
  const muzzles = new Map(reply.events.filter(({ type }) => type === "fire").map((e) => [e.projectile, e.position]));
  return reply.projectiles.map(({ id, source, team, position = ZERO, velocity = ZERO, splash, life, lands_at }) => {
    const start = muzzles.get(id) ?? minus(position, times(velocity, dt));
    const shot = { id, source, team, position: lerp(start, position, fraction), velocity };
    return lands_at ? { ...shot, landsAt: lands_at, seconds: life + (1 - fraction) * dt, splash } : shot;
  });
}
