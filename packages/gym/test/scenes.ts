import { SceneBuilder } from '@navgym/scene-contract';

const MARKS = {
  A: { category: 'agent' },
  W: {
    category: 'actor',
    collider: { kind: 'circle', radius: 0.5 },
    ranges: [{ role: 'awareness', label: 'aggro', radius: 2 }],
  },
  s: { category: 'actor', collider: { kind: 'circle', radius: 0.5 } },
  b: { category: 'resource', collider: { kind: 'box', halfWidth: 0.5, halfHeight: 0.5 } },
  o: { category: 'resource', collider: { kind: 'circle', radius: 0.5 } },
};

/** `#` is a wall, `A` the agent, `W` a wolf, `s` a harmless sheep, and `b` and `o` resources: a box and a circle. */
export function sceneOf(rows, init = {}) {
  const { cellSize = 1 } = init;
  const builder = new SceneBuilder({ rows, ...init });
  rows.forEach((text, row) => {
    [...text].forEach((mark, col) => {
      if (MARKS[mark]) builder.addEntity({ ...MARKS[mark], x: (col + 0.5) * cellSize, y: (row + 0.5) * cellSize });
    });
  });
  return builder.build();
}

export function run(gym, seconds, each = () => {}) {
  for (let step = Math.round(seconds / gym.settings.stepSeconds); step > 0; step--) {
    gym.step();
    each();
  }
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const NO_FAULT = { clips: 0, threatEntries: 0, firstFault: null };
