export type { BlockKind, BlockType, BlockTypes } from './voxels/block-types.js';
export type { Blocks } from './voxels/chunk.js';
export { VOXEL_WALKER, type VoxelPathOptions, VoxelWorld, type VoxelWorldOptions } from './voxels/voxel-world.js';
