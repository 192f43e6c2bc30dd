import {
  type Cell,
  FlowField,
  type Navigator,
  type NavigatorOptions,
  type NavWorld,
  orderGroup,
  type Point,
} from '@navgym/hta';

/** A world of rooms that is being laid out, and the trips that its agents will make. */
export interface Stage {
  world: NavWorld;
  /** A random open cell's centre. */
  anywhere(): Point;
  random(): number;
  starts: Point[];
  goals: Point[];
}

/** How one use differs from the plain case. Orders and `beforeTick` are timed. */
export interface Difference {
  body?: Partial<NavigatorOptions>;
  order?(agents: Navigator[]): void;
  beforeTick?(tick: number): void;
}

/** The middle of a room. */
const KEEP = { x: 136.5, y: 136.5 };

const cellOf = ({ x, y }: Point): Cell => ({ col: Math.floor(x), row: Math.floor(y) });

function threatsOn({ world, anywhere }: Stage, count: number) {
  return Array.from({ length: count }, () => world.addThreat({ ...anywhere(), radius: 1.5 }));
}

function ringKeep({ world, goals }: Stage): void {
  for (const across of [-4, 0, 4]) {
    for (const down of [-4, 0, 4])
      if (across !== 0 || down !== 0) world.addThreat({ x: KEEP.x + across, y: KEEP.y + down, radius: 2 });
  }
  goals.fill(KEEP);
}

export const USES: Record<string, (stage: Stage) => Difference | undefined> = {
  Plain: () => undefined,
  '300 links': ({ world, anywhere }) => {
    for (let i = 0; i < 300; i++) world.addLink({ from: cellOf(anywhere()), to: cellOf(anywhere()), twoWay: true });
    return undefined;
  },
  'A cost of 1 to 3 on every cell': ({ world, random }) => {
    const { width, height } = world.walls;
    for (let cell = 0; cell < width * height; cell++)
      world.setCost(cell % width, Math.floor(cell / width), 1 + 2 * random());
    return undefined;
  },
  'A road that costs 0.1': ({ world }) => {
    for (let col = 0; col < world.walls.width; col++) {
      world.setBlocked(col, 200, false);
      world.setCost(col, 200, 0.1);
    }
    return undefined;
  },
  'A wall edit every tick': ({ world }) => ({ beforeTick: (tick) => world.setBlocked(264, 264, tick % 2 === 0) }),
  '1000 threats that step each half second': (stage) => {
    const threats = threatsOn(stage, 1000);
    return {
      beforeTick(tick) {
        if (tick % 30 !== 29) return;
        for (const threat of threats) threat.moveTo({ x: threat.x, y: threat.y + (stage.random() < 0.5 ? 1 : -1) });
      },
    };
  },
  '1000 strolling threats, and one at 60 cells a second': (stage) => {
    const threats = threatsOn(stage, 1001);
    return {
      beforeTick() {
        for (const threat of threats) threat.moveTo({ x: threat.x + (threat.id === 0 ? 1 : 0.02), y: threat.y });
      },
    };
  },
  'A threat of radius 200, with half of them inside': ({ world }) => {
    world.addThreat({ x: 256, y: 256, radius: 200 });
    return undefined;
  },
  'One goal, ringed by threats': (stage) => {
    ringKeep(stage);
    return undefined;
  },
  'The same, with a `range`': (stage) => {
    ringKeep(stage);
    return { order: (agents) => agents.map((agent) => agent.setGoal(KEEP, { range: 1 })) };
  },
  '`range` and `lineOfSight`': ({ goals }) => ({
    order: (agents) => agents.map((agent) => agent.setGoal(goals[agent.id], { range: 8, lineOfSight: true })),
  }),
  'Each approaches one of ten that move': ({ goals }) => ({
    order(agents) {
      for (const agent of agents) {
        if (agent.id < 10) agent.setGoal(goals[agent.id]);
        else agent.approach(agents[agent.id % 10]);
      }
    },
  }),
  'Groups of 50': ({ goals }) => ({
    order(agents) {
      for (let first = 0; first < agents.length; first += 50) orderGroup(agents.slice(first, first + 50), goals[first]);
    },
  }),
  'One flow field': ({ world }) => {
    const field = new FlowField(world, KEEP, { radius: 0.4 });
    return { order: (agents) => agents.map((agent) => agent.follow(field)) };
  },
  'Inertia and a wall margin': () => ({ body: { acceleration: 6, turnRate: 4, wallMargin: 0.5 } }),
  Avoidance: ({ world }) => {
    world.avoidance = true;
    return undefined;
  },
  'Avoidance, as a horde with one goal': ({ world, starts, goals }) => {
    world.avoidance = true;
    const cells = world.cellsWithin(KEEP, 120, { radius: 0.4 }).filter(({ col, row }) => (col + row) % 2 === 0);
    for (const index of starts.keys()) starts[index] = world.walls.cellCenter(cells[index].col, cells[index].row);
    goals.fill({ x: 392.5, y: 392.5 });
    return undefined;
  },
};
