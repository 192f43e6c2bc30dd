import type { LiveMap } from '../publication/live-map.js';
import { Box } from '../space/box.js';
import type { GridConfig } from '../space/grid-config.js';
import { linesUp, Placement } from './placement.js';

/** Sorts maps into sets that line up and touch, directly or through each other. Each set keeps the order given. */
export function clustersOf(maps: readonly LiveMap[]): LiveMap[][] {
  const clusters: LiveMap[][] = [];
  for (let left = maps; left.length > 0; ) {
    const frame = left[0].geometry;
    const alike = new Set(left.filter(({ geometry }) => linesUp(frame, geometry)));
    left = left.filter((map) => !alike.has(map));
    let loose = Array.from(alike, (map, order) => ({ map, order, box: new Placement(frame, map.geometry).box }));
    while (loose.length > 0) {
      const cluster = loose.splice(0, 1);
      for (const { box } of cluster) loose = loose.filter((other) => !(box.meets(other.box, 1) && cluster.push(other)));
      clusters.push(cluster.sort((a, b) => a.order - b.order).map(({ map }) => map));
    }
  }
  return clusters;
}

/** The smallest grid that holds some maps which line up, with the first one's pattern of shifted rows or columns. */
export function gridAround(maps: readonly LiveMap[]): GridConfig {
  const frame = maps[0].geometry;
  const { config, pitchX, pitchY } = frame;
  const { least, most } = maps.reduce((all, { geometry }) => {
    const { box } = new Placement(frame, geometry);
    return all.include(box.least).include(box.most);
  }, new Box());
  const x = config.topology === 'hex-flat' ? least.x & ~1 : least.x;
  const y = config.topology === 'hex-pointy' ? least.y & ~1 : least.y;
  return {
    ...config,
    size: { x: most.x - x + 1, y: most.y - y + 1, z: most.z - least.z + 1 },
    origin: { x: config.origin.x + x * pitchX, y: config.origin.y + y * pitchY, z: frame.floorZ(least.z) },
  };
}
