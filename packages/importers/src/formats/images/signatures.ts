export const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

export function isPng(bytes: Uint8Array): boolean {
  return PNG_SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** PGM and its colour sibling PPM, as text or binary. Only the text forms can have been saved with a byte-order mark. */
export function isNetpbm(bytes: Uint8Array): boolean {
  return /^P[2356][\s#]/.test(new TextDecoder().decode(bytes.subarray(0, 6)));
}
