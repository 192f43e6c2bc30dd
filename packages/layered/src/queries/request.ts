import type { SearchScratch } from '@navgym/search';
import { Cursor } from '../leases/cursor.js';
import { FlowFollower } from '../leases/flow-follower.js';
import { type FlowFieldLease, type GuideLease, Hold } from '../leases/lease.js';
import type { ResultCache } from '../leases/result-cache.js';
import type { Medium } from '../maps/cell.js';
import { StateSpace } from '../movement/state-space.js';
import { Traveller } from '../movement/traveller.js';
import type { Catalog } from '../publication/catalog.js';
import { EndpointResolver, requestedCell, requestedFoot, type Terminal } from '../search/endpoints.js';
import { integrateField } from '../search/flow-field.js';
import { findRoute } from '../search/route.js';
import { Meter } from './meter.js';
import type { PathQuery } from './path-query.js';
import { type Failure, Halt, type Success } from './result.js';

type Ends = readonly [start: Terminal, goals: readonly Terminal[]];

function terminalKey({ layer, index, exact }: Terminal): unknown {
  return [layer.map.id, layer.medium, index, exact];
}

/** One request, from checking its query to handing out a lease. */
export class Request {
  private readonly meter: Meter;

  constructor(
    private readonly query: PathQuery,
    private readonly catalog: Catalog,
    private readonly cache: ResultCache,
    private readonly scratch: SearchScratch,
  ) {
    this.meter = new Meter(query.budget);
  }

  guide(): Success<GuideLease> | Failure {
    const { query, cache, meter, scratch } = this;
    return this.run('a-star', (space, ends) => {
      // How far a route is straightened depends on the budget that the endpoints have left.
      const key = this.keyOf(ends, [terminalKey(ends[0]), meter.work]);
      const entry = cache.obtain(key, meter, () =>
        findRoute(space, scratch, ends, query.budget.simplificationRays > 0),
      );
      const hold = new Hold(cache, entry);
      const cursor = new Cursor(entry.value.waypoints, query.agent.arrivalRadius);
      return hold.lease(cursor, { route: entry.value, advance: hold.guard((foot) => cursor.advance(foot)) });
    });
  }

  flowField(): Success<FlowFieldLease> | Failure {
    const { query, cache, meter, scratch } = this;
    return this.run('flow-field', (space, ends) => {
      const [{ layer, index }] = ends;
      const extraCost = query.flowField?.extraCost;
      // A whole field does not depend on the start, so agents anywhere share it.
      const key = this.keyOf(ends, extraCost === undefined ? [] : [extraCost, terminalKey({ layer, index })]);
      const entry = cache.obtain(key, meter, () => integrateField(space, scratch, ends, extraCost));
      const table = entry.value;
      const start = table.adopt(ends[0]);
      if (!start) throw table.failure;
      const hold = new Hold(cache, entry);
      const follower = new FlowFollower(
        table,
        start,
        requestedFoot(query.start, layer.geometry, layer.medium, query.agent.height),
      );
      return hold.lease(follower, { field: table.field, sample: hold.guard((foot) => follower.sample(foot)) });
    });
  }

  private run<Lease>(
    algorithm: PathQuery['algorithm'],
    answer: (space: StateSpace, ends: Ends) => Lease,
  ): Success<Lease> | Failure {
    const { query, meter } = this;
    try {
      if (query.algorithm !== algorithm) {
        throw new Halt('unsupported', `this method needs the algorithm '${algorithm}', not '${query.algorithm}'`);
      }
      if (query.flowField && algorithm !== 'flow-field') throw new Halt('unsupported', 'A* takes no flowField options');
      const space = new StateSpace(this.catalog.maps.values(), this.traveller(), meter);
      const lease = answer(space, this.resolveEnds(space));
      return Object.freeze({ status: 'success', lease, work: meter.work });
    } catch (halt) {
      if (!(halt instanceof Halt)) throw halt;
      return Object.freeze({ status: halt.status, message: halt.message, work: meter.work });
    }
  }

  private traveller(): Traveller {
    const { agent, startMedium, targetMedia, areaPolicy, allowTransitions } = this.query;
    const foreign = [startMedium, ...targetMedia].find((medium) => !agent.media.includes(medium));
    if (foreign) throw new Halt('invalid-profile', `${foreign} is not one of the agent's media`);
    const prices = areaPolicy && this.catalog.policies.get(areaPolicy.id);
    if (areaPolicy && prices?.key.revision !== areaPolicy.revision) {
      const state = prices ? `is at revision ${prices.key.revision}, not ${areaPolicy.revision}` : 'is not published';
      throw new Halt('stale', `the area policy ${JSON.stringify(areaPolicy.id)} ${state}`);
    }
    return new Traveller(agent, allowTransitions, prices);
  }

  private resolveEnds(space: StateSpace): Ends {
    const { startMedium, targetMedia, allowTransitions } = this.query;
    this.requireMap('start', [startMedium]);
    this.requireMap('end', targetMedia);
    const [start] = this.resolve(space, 'start', [startMedium]);
    if (allowTransitions) return [start, this.resolve(space, 'end', targetMedia)];
    if (targetMedia.includes(startMedium)) return [start, this.resolve(space, 'end', [startMedium])];
    throw new Halt('no-path', 'only a transition changes medium, and transitions are off');
  }

  private requireMap(name: 'start' | 'end', media: readonly Medium[]): void {
    const { [name]: endpoint, agent } = this.query;
    const { mapId } = endpoint;
    const maps = [...this.catalog.maps.values()].filter(({ id }) => (mapId ?? id) === id);
    if (maps.length === 0) {
      const which = mapId === undefined ? 'no map' : `no map ${JSON.stringify(mapId)}`;
      throw new Halt('no-map', `${which} is published; a commit takes effect at the next step()`);
    }
    if ('cell' in endpoint && maps.length > 1) {
      throw new Halt(`invalid-${name}`, `${name}.cell needs a mapId, since there are several maps`);
    }
    for (const { id, geometry, pendingCells } of maps) {
      if (pendingCells === 0) continue;
      const holds = (medium: Medium): boolean =>
        geometry.contains(requestedCell(endpoint, geometry, medium, agent.height));
      if (maps.length === 1 || media.some(holds)) {
        throw new Halt('no-map', `the map ${JSON.stringify(id)} needs more steps to materialise ${pendingCells} cells`);
      }
    }
  }

  private resolve(space: StateSpace, name: 'start' | 'end', media: readonly Medium[]): Terminal[] {
    const { maxDistance } = this.query[name];
    const terminals = new EndpointResolver(space, this.query[name], media).resolve();
    if (terminals.length > 0) return terminals;
    const where = maxDistance === undefined ? 'at' : `within ${maxDistance} of`;
    throw new Halt(`invalid-${name}`, `there is no room for the agent in ${media.join(' or ')} ${where} the ${name}`);
  }

  private keyOf([, goals]: Ends, more: unknown): string {
    const { algorithm, agent, areaPolicy, allowTransitions, budget } = this.query;
    return JSON.stringify([algorithm, agent, areaPolicy, allowTransitions, budget, goals.map(terminalKey), more]);
  }
}
