// Keyboard and mouse input for the player. Keys are read by physical position, so that they suit any layout.

/**
 * @typedef {object} Input
 * @property {Point} move
 * @property {Point} [pointer] where the mouse aims, unless the keyboard fired last
 * @property {boolean} isSneaking
 * @property {boolean} fires
 * @property {boolean} throws
 * @property {boolean} usesDoor
 * @property {boolean} locksDoor
 */

const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  sneak: ["ShiftLeft", "ShiftRight"],
  fire: ["Space", "Mouse"],
  throw: ["KeyQ"],
  door: ["KeyE"],
  lock: ["KeyL"],
};

/** @type {Input} */
export const NO_INPUT = {
  move: { x: 0, y: 0 },
  isSneaking: false,
  fires: false,
  throws: false,
  usesDoor: false,
  locksDoor: false,
};

/** @type {Set<string>} */
const held = new Set();
/** Keys pressed since the last tick, which may have been released again. @type {Set<string>} */
const tapped = new Set();
/** @type {(() => Point) | undefined} */
let findPointer;

/** Returns whether the game uses that key. @param {string} code */
export function press(code) {
  if (!Object.values(KEYS).flat().includes(code)) return false;
  if (!held.has(code)) tapped.add(code);
  held.add(code);
  if (code === "Space") findPointer = undefined;
  return true;
}

/** The ground moves under a still mouse, so the aim point is computed anew for each tick. @param {(() => Point) | undefined} find */
export function aimWith(find) {
  findPointer = find;
}

export function releaseAll() {
  held.clear();
  tapped.clear();
}

/** @returns {Input} */
export function takeInput() {
  const wasTapped = (/** @type {string[]} */ codes) => codes.some((code) => tapped.has(code));
  const isOn = (/** @type {string[]} */ codes) => wasTapped(codes) || codes.some((code) => held.has(code));
  const input = {
    move: { x: Number(isOn(KEYS.right)) - Number(isOn(KEYS.left)), y: Number(isOn(KEYS.down)) - Number(isOn(KEYS.up)) },
    pointer: findPointer?.(),
    isSneaking: isOn(KEYS.sneak),
    fires: isOn(KEYS.fire),
    throws: wasTapped(KEYS.throw),
    usesDoor: wasTapped(KEYS.door),
    locksDoor: wasTapped(KEYS.lock),
  };
  tapped.clear();
  return input;
}

// On a Mac, a key that is let go while Command is down sends no event.
addEventListener("keyup", (event) => (event.key === "Meta" ? held.clear() : held.delete(event.code)));
// Unlike "pointerup", "mouseup" also comes while another button is still down.
addEventListener("mouseup", (event) => event.button === 0 && held.delete("Mouse"));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => held.delete("Mouse"));
addEventListener("blur", releaseAll);
