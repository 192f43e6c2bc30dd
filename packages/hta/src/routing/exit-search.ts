import { type Point, Sweep } from '@navgym/grid';
import { SearchScratch } from '@navgym/search';
import { Area } from '../planning/area.js';
import type { Body } from '../planning/body.js';
import { norm, scratchPoint } from '../storage/geometry.js';
import { NodeList } from '../storage/node-list.js';
import type { RoutingContext } from './context.js';

const SIDE_SHIFT = 7;
const SIDE = 1 << SIDE_SHIFT;
const MOST_EXPANSIONS = 4000;
/** In cells: how far an agent would go round rather than through a place that a body holds. */
const TAKEN_COST = 12;

/** Says where other bodies are in an agent's way. */
export interface Bystanders {
  isTaken(id: number, point: Point): boolean;
}

/** Dijkstra's search from an agent in a wall to an open node, round threats, bodies and the walls that it may not pass. */
export class ExitSearch {
  private readonly scratch = new SearchScratch();
  private readonly area = new Area(SIDE_SHIFT);
  private readonly line = new Sweep();
  private readonly point = scratchPoint();

  constructor(private readonly context: RoutingContext) {}

  /** Fills `body.points`, and returns whether there is a way out. */
  run(id: number, body: Body, bystanders: Bystanders | null): boolean {
    const { scratch, area } = this;
    const { grid } = body.view;
    const { layout } = grid;
    area.centreOn(
      layout,
      layout.node(layout.nearestCol(body.x + 0.5 - grid.centre), layout.nearestRow(body.y + 0.5 - grid.centre)),
    );
    scratch.begin(SIDE * SIDE);
    this.expand(id, body, -1, bystanders);
    for (let left = MOST_EXPANSIONS, place = scratch.next(); place >= 0 && left > 0; left--, place = scratch.next()) {
      this.context.world.searches.work++;
      if (!grid.isOpen(area.col(place), area.row(place))) {
        this.expand(id, body, place, bystanders);
        continue;
      }
      const way = new NodeList();
      for (const step of scratch.pathTo(place)) way.push(layout.node(area.col(step), area.row(step)));
      body.points.push(body);
      body.points.pushTurns(grid, way.nodes, 0, way.count - 1);
      return true;
    }
    return false;
  }

  /** Place -1 is where the body stands. */
  private expand(id: number, body: Body, place: number, bystanders: Bystanders | null): void {
    const { scratch, area, line, point } = this;
    const { centre, layout } = body.view.grid;
    const from = place < 0 ? (SIDE / 2) * (SIDE + 1) : place;
    line.radius = body.radius;
    line.ax = place < 0 ? body.x : area.col(place) + centre;
    line.ay = place < 0 ? body.y : area.row(place) + centre;
    for (let row = area.row(from) - 1; row <= area.row(from) + 1; row++) {
      for (let col = area.col(from) - 1; col <= area.col(from) + 1; col++) {
        if (!area.contains(col, row) || !layout.contains(col, row)) continue;
        point.x = line.bx = col + centre;
        point.y = line.by = row + centre;
        let cost = (place < 0 ? 0 : scratch.cost[place]) + norm(line.bx - line.ax, line.by - line.ay);
        if (
          !scratch.improves(area.placeAt(col, row), cost) ||
          body.keepOuts.obstructs(line) ||
          !this.context.freshWalls.allows(id, line)
        )
          continue;
        if (bystanders?.isTaken(id, point)) cost += TAKEN_COST;
        if (scratch.improves(area.placeAt(col, row), cost)) scratch.reach(area.placeAt(col, row), place, cost, cost);
      }
    }
  }
}
