const COS_SIXTEENTH = 0.9238795325112867;
const SIN_SIXTEENTH = 0.3826834323650898;
const QUARTER = [1, COS_SIXTEENTH, Math.SQRT1_2, SIN_SIXTEENTH];

export const COMPASS_POINTS = 16;

/** The cosine of each sixteenth of a turn. A table, because engines may round `Math.cos` differently. */
export const COSINES = /* @__PURE__ */ Float64Array.from({ length: COMPASS_POINTS }, (_, point) => {
  const fromAxis = Math.min(point & 7, 8 - (point & 7));
  return fromAxis === 4 ? 0 : QUARTER[fromAxis] * (point > 4 && point < 12 ? -1 : 1);
});

export const SINES = /* @__PURE__ */ COSINES.map((_, point) => COSINES[(point + 12) & 15]);
