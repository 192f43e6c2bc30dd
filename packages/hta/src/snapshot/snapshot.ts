import type { Point } from '@navgym/grid';
import type { Column, Table } from '../columns.js';
import type { Shape } from '../map/shapes.js';
import type { WorldMap } from '../map/world-map.js';
import { type NavWorld, stateOf } from '../nav-world.js';
import type { WorldState } from '../world-state.js';
import { digest, pack } from './container.js';

type Section = [name: string, values: Column];

/**
 * Everything that decides what a world does next, as versioned bytes. Listeners and the diagnostics hook are not part of
 * it. Take it between ticks, or in an event listener.
 */
export function snapshotWorld(world: NavWorld): Uint8Array {
  const state = stateOf(world);
  const context = state.simulation?.context;
  const sections = [
    ...worldSections(state),
    ...mapSections(state.map),
    ...tableSections('threats', state.threats.table),
    ...(context ? tableSections('agents', context.agents) : []),
    ['refinements', context?.queue.refinements.toArray() ?? new Int32Array(0)] as Section,
    ['routes', context?.queue.routes.toArray() ?? new Int32Array(0)] as Section,
  ];
  return pack(sections.filter(([, values]) => values.length > 0));
}

/** 16 hexadecimal digits that are the same for two worlds in the same state, for detecting drift. It costs a snapshot. */
export function hashWorld(world: NavWorld): string {
  return digest(snapshotWorld(world));
}

const numbers = (name: string, values: readonly number[]): Section => [name, Float64Array.from(values)];
const pointNumbers = (points: readonly Point[]): number[] => [points.length, ...points.flatMap(({ x, y }) => [x, y])];

function worldSections({
  map,
  settings,
  clock,
  threats,
  obstacles,
  fields,
  lastSerial,
  seenVersion,
}: WorldState): Section[] {
  const { width, height, cellSize, origin } = map.layout;
  const { version, guardVersion, hasNewcomer } = threats.table;
  const fieldList = [...fields.values()];
  return [
    numbers('frame', [width, height, cellSize, origin.x, origin.y, settings.senseRadius, settings.threatMargin]),
    numbers('world', [+settings.avoidance, settings.planBudget, clock.now, clock.ticks, lastSerial, seenVersion]),
    numbers('threatVersions', [version, guardVersion, +hasNewcomer]),
    numbers(
      'obstacles',
      [...obstacles].flatMap(({ id, shape }) => [id, ...shapeNumbers(shape)]),
    ),
    numbers(
      'fields',
      fieldList.flatMap(({ id, radius, goals, layers }) => [
        ...[id, radius, ...pointNumbers(goals), layers.length],
        ...layers.flatMap(({ view }) => [view.grid.size, view.grid.profile?.id ?? -1]),
      ]),
    ),
    ...fieldList.flatMap(({ id, layers }) =>
      layers.map((layer, index): Section => [`field.${id}.${index}`, layer.costs]),
    ),
  ];
}

function shapeNumbers(shape: Shape): number[] {
  if (shape.kind === 'circle') return [0, shape.x, shape.y, shape.radius];
  if (shape.kind === 'box') return [1, shape.x, shape.y, shape.halfWidth, shape.halfHeight];
  return [2, shape.x, shape.y, ...pointNumbers(shape.points)];
}

function mapSections({
  terrain,
  links,
  landmarks,
  versions,
  givenWalls,
  blockVersions,
  largestBody,
}: WorldMap): Section[] {
  const none = new Uint8Array(0);
  const { current, next } = landmarks;
  return [
    numbers('map', [versions.any, versions.walls, versions.costs, versions.shortcuts, largestBody, terrain.leastCost]),
    ['walls', givenWalls.words],
    ['blockVersions', blockVersions],
    ['costs', terrain.costs ?? none],
    ['kinds', terrain.kinds ?? none],
    ['forbidden', terrain.ledges.size > 0 ? (terrain.forbidden as Uint8Array) : none],
    numbers(
      'profiles',
      terrain.profiles.flatMap((profile) => profile.costs),
    ),
    numbers(
      'links',
      links.flatMap(({ id, from, to, cost, twoWay }) => [id, from.col, from.row, to.col, to.row, cost, +twoWay]),
    ),
    numbers('landmarks', [landmarks.ticksLeft, +landmarks.isStale, current.openedCount, next?.openedCount ?? 0]),
    ['landmarkWalls', current.walls.words],
    ['nextLandmarkWalls', next?.walls.words ?? none],
  ];
}

function tableSections(prefix: string, table: Table): Section[] {
  const capacity = table.serial.length;
  return table
    .columns()
    .map(([name, column]) => [`${prefix}.${name}`, column.subarray(0, (column.length / capacity) * table.count)]);
}
