import { Navigator, NavWorld, WalkView } from '@navgym/hta';
import { SceneBuilder } from '@navgym/scene-contract';
import { drawWorld, mountViewer } from '@navgym/viewer-canvas';
import { mountPanel } from '@navgym/viewer-canvas/panel';

/** Two rooms with two doors, and one of everything that a scene can hold. The second can be made longer. */
function rooms(extraCells = 0) {
  const rows = [
    '########################################',
    ...Array(3).fill('#..................#...................#'),
    ...Array(4).fill('#......................................#'),
    ...Array(10).fill('#..................#...................#'),
    ...Array(4).fill('#......................................#'),
    '#..................#...................#',
    '########################################',
  ];
  const corners = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
    { x: 0, y: 1 },
  ];
  return new SceneBuilder({ rows: rows.map((row) => row.slice(0, -1) + row[38].repeat(extraCells) + row[39]) })
    .defineShape(1, { kind: 'disc', radius: 0.4 })
    .defineShape(2, { kind: 'polygon', points: corners })
    .defineShape(3, { kind: 'edge', from: corners[0], to: corners[1] })
    .setBlocked(3, 14, true, 1)
    .setBlocked(5, 14, true, 2)
    .setBlocked(7, 14, true, 3)
    .addPrefab({ name: 'hook', rows: ['###'], offset: { x: 0, y: 0 } })
    .addPlacement({ prefab: 'hook', x: 11, y: 15, yawDegrees: 450 })
    .addEntity({ category: 'agent', x: 5, y: 6 })
    .addEntity({ category: 'resource', x: 25.5, y: 12.5, collider: { kind: 'box', halfWidth: 1, halfHeight: 1 } })
    .addEntity({
      category: 'actor',
      label: '<img src=x onerror=alert(1)>',
      x: 34,
      y: 13,
      collider: { kind: 'circle', radius: 0.75 },
      ranges: [{ role: 'awareness', label: 'aggro', radius: 2 }],
      attributes: { mood: '<b>calm</b>' },
    })
    .build();
}

const gym = { senseRadius: 12, speed: 30, densify: false, wanderSpeed: 0 };
const navgym = { drawWorld, mountPanel, mountViewer, Navigator, NavWorld, SceneBuilder, WalkView };
Object.assign(window, { navgym, rooms, gym });
