const BODY = ["id", "position", "hp", "maxHp", "team", "hidden", "noise", "height"];

const NAMES = {
  world: ["map", "url", "token", "seed", "interval", "timeout", "applyDamage", "flyProjectiles", "explain"],
  agent: [...BODY, "monster", "facing", "path", "forcedTarget"],
  target: [...BODY, "radius", "velocity"],
  alarm: ["position", "team", "target", "radius"],
  shot: ["position", "velocity", "id", "source", "team", "damage", "splash", "falloff", "life", "throughWalls"],
};

/** In plain JavaScript nothing else keeps a typo from passing as a default. */
export function checked<T extends object>(options: T, kind: keyof typeof NAMES): T {
  const unknown = Object.keys(options).find((name) => !NAMES[kind].includes(name));
  if (unknown) throw new TypeError(`"${unknown}" is no ${kind} option; there are ${NAMES[kind].join(", ")}`);
  return options;
}
