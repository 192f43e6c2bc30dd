import { exportNavMesh, NavMeshQuery } from '@recast-navigation/core';
import { DEFAULT_QUERY_FILTER, findPath } from 'navcat';
import { detourMesh, navcatMesh } from '../maps/nav-meshes.js';
import type { Contender } from './finder.js';

const LIMITS = { maxPathPolys: 4096, maxStraightPathPoints: 4096, halfExtents: { x: 0.5, y: 1, z: 0.5 } };

export const detour: Contender = {
  name: 'Detour',
  setUp(map) {
    const mesh = detourMesh(map, { size: map.isNoisy ? 0.5 : 1, radius: 0 });
    const query = new NavMeshQuery(mesh, { maxNodes: 65_535 });
    return {
      findPath({ from, to }) {
        const { path } = query.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y }, LIMITS);
        return path.map(({ x, z }) => ({ x, y: z }));
      },
      wasmBytes: () => exportNavMesh(mesh).byteLength,
      free() {
        query.destroy();
        mesh.destroy();
      },
    };
  },
};

export const navcat: Contender = {
  name: 'navcat',
  sitsOut: (map) => map.isNoisy === true && map.width > 128,
  setUp(map) {
    const mesh = navcatMesh(map, { size: map.isNoisy ? 0.5 : 1, radius: 0 });
    return {
      findPath({ from, to }) {
        const { path } = findPath(mesh, [from.x, 0, from.y], [to.x, 0, to.y], [0.5, 1, 0.5], DEFAULT_QUERY_FILTER);
        return path.map(({ position }) => ({ x: position[0], y: position[2] }));
      },
    };
  },
};
