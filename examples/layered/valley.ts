import {
  type CellOptions,
  type FoundRoute,
  findRoute,
  type Medium,
  NavigationMapBuilder,
  NavigationWorld,
  PhysicalGrid,
  type Position,
  type Topology,
} from '@navgym/layered';

// A digit is the storey of the ground, ~ is the river, = is a bridge over it and # is a crag.
const TERRAIN = [
  '11111111==11111111',
  '12211100~~00111221',
  '12221000~~00012221',
  '1122100~~000011211',
  '111#100~~000011111',
  '11##1000~~00001#11',
  '111110000~~0001##1',
  '1111000000~~000111',
  '1110000~~~~~~~0011',
  '1100~~~~~00~~~~001',
  '10~~~~00000000~~01',
  '1~~00000111100~~~1',
];
const START: Position = { x: 1, y: 7, z: 1 };
const AIR: CellOptions = { media: ['gas'], area: 'air' };
const GROUND: CellOptions = { media: ['solid', 'gas'], area: 'ground' };
const WATER: CellOptions = { media: ['liquid'], area: 'water' };
const SHALLOWS: CellOptions = { media: ['solid', 'liquid'], area: 'shallows' };

export const TRAVELLERS = [
  { name: 'walker', colour: '#ffd166', media: ['solid'], capabilities: [], areas: { shallows: 'forbidden' } },
  { name: 'swimmer', colour: '#7df9ff', media: ['solid', 'liquid'], capabilities: ['swim'], areas: { ground: 3 } },
  {
    name: 'flyer',
    colour: '#ff8fd0',
    media: ['solid', 'gas'],
    capabilities: ['fly'],
    areas: { ground: 1, shallows: 'forbidden' },
  },
] as const;

export class Valley {
  readonly grid: PhysicalGrid;
  readonly world = new NavigationWorld();
  private readonly lowGround: Position[] = [];

  constructor(topology: Topology) {
    this.grid = new PhysicalGrid({ topology, size: { x: TERRAIN[0].length, y: TERRAIN.length, z: 3 } });
    const builder = new NavigationMapBuilder('valley', this.grid).setDefault(AIR);
    for (const [y, row] of TERRAIN.entries()) {
      for (const [x, mark] of [...row].entries()) {
        const rock = mark === '#' ? 3 : Number(mark) || 0;
        for (let z = 0; z < rock; z++) this.grid.setBlocked({ x, y, z }, true);
        if (mark !== '#') builder.addCell({ x, y, z: rock }, '~='.includes(mark) ? WATER : GROUND);
        if (mark === '=') builder.addCell({ x, y, z: 1 }, GROUND);
        if (mark === '0') this.lowGround.push({ x, y, z: 0 });
      }
    }
    const rules: [string, Medium, Medium, string][] = [
      ['dive', 'solid', 'liquid', 'swim'],
      ['wade', 'liquid', 'solid', 'swim'],
      ['take off', 'solid', 'gas', 'fly'],
      ['land', 'gas', 'solid', 'fly'],
    ];
    for (const [id, fromMedium, toMedium, capability] of rules) {
      const scope = capability === 'swim' ? 'face-contact' : 'same-cell';
      builder.addRule({ id, scope, fromMedium, toMedium, requires: [capability] });
    }
    this.world.commitMap(builder.build(), this.grid);
    for (const { name, areas } of TRAVELLERS) this.world.commitAreaPolicy({ id: name, revision: 1, areas });
    this.world.step();
  }

  setFlooded(flooded: boolean): void {
    const mapId = 'valley';
    this.world.commitOverlay(
      this.lowGround.map((at) =>
        flooded ? { op: 'set-cell', mapId, at, cell: SHALLOWS } : { op: 'revert-cell', mapId, at },
      ),
    );
    this.world.step();
  }

  /** The route to the goal or to as near as the traveller can get, or why there is none. */
  routeOf({ name, media, capabilities }: (typeof TRAVELLERS)[number], goal: Position): FoundRoute | string {
    const result = findRoute(this.world, {
      start: { cell: START },
      end: { cell: goal },
      orNearest: true,
      agent: { radius: 0.25, height: 1, maxStepUp: 1, maxDrop: 1, media, capabilities },
      startMedium: 'solid',
      areaPolicy: { id: name, revision: 1 },
    });
    if (result.status !== 'success') return result.message;
    result.lease.dispose();
    return result;
  }
}
