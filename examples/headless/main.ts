// Walks one agent round a wall and past a wolf: npx tsx examples/headless/main.ts
import { Navigator, NavWorld, WalkView } from '@navgym/hta';

const walls = WalkView.fromRows([
  '....#...........',
  '....#...........',
  '....#...........',
  '................',
  '................',
  '................',
]);
const world = new NavWorld(walls);
world.addThreat({ x: 10, y: 2, radius: 2 });

const hero = new Navigator(world, { x: 0.5, y: 0.5, radius: 0.4 });
hero.setGoal({ x: 15.5, y: 0.5 });
while (hero.status === 'moving') world.tick(1 / 60);

console.log(`${hero.status} at (${hero.x}, ${hero.y}) after ${world.tickCount} ticks`);
