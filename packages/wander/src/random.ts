/** Draws are whole numbers below this. They stay small enough that no engine allocates to return one. */
export const DRAW_LIMIT = 1 << 30;

/** A generator's first state, as the FNV-1a hash of a name. */
export function seedFrom(name: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash;
}

/** Advances the generator at `states[index]`: a Weyl sequence through a 32-bit mixer. */
export function draw(states: Int32Array, index: number): number {
  states[index] += 0x9e3779b9 | 0;
  let bits = states[index];
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 2;
}
