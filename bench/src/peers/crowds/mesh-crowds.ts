import type { Point } from '@navgym/hta';
import { Crowd as DetourCrowd, type NavMesh } from '@recast-navigation/core';
import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly, type NavMesh as NavcatMesh } from 'navcat';
import { crowd as navcat } from 'navcat/blocks';
import { type Crowd, RADIUS, SPEED, type Workload } from './workload.js';

const OBSTACLE_AVOIDANCE = 2;
/** The cheapest of the four presets in Recast's demo. */
const CHEAP_SAMPLING = { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 };

/** Every optional behaviour is off. Without avoidance, so short a range spares it the search for neighbours. */
const agentParams = (avoidance: boolean) => ({
  radius: RADIUS,
  height: 2,
  maxSpeed: SPEED,
  maxAcceleration: 40,
  collisionQueryRange: avoidance ? 4 * RADIUS : 0.5,
  separationWeight: 0,
  updateFlags: avoidance ? OBSTACLE_AVOIDANCE : 0,
});

export function detourCrowd(mesh: NavMesh, { trips }: Workload, avoidance: boolean): Crowd {
  const crowd = new DetourCrowd(mesh, { maxAgents: trips.length, maxAgentRadius: RADIUS });
  const sampling = Object.assign(crowd.raw.getObstacleAvoidanceParams(0), CHEAP_SAMPLING);
  crowd.raw.setObstacleAvoidanceParams(0, sampling);
  const agents = trips.map(({ from }) => crowd.addAgent({ x: from.x, y: 0, z: from.y }, agentParams(avoidance)));
  const send = (agent: number, { x, y }: Point): void => void agents[agent].requestMoveTarget({ x, y: 0, z: y });
  return {
    send,
    order() {
      for (const [agent, { to }] of trips.entries()) send(agent, to);
    },
    tick: (dt) => crowd.update(dt),
    positions: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
    free: () => crowd.destroy(),
  };
}

export function navcatCrowd(mesh: NavcatMesh, { trips }: Workload, avoidance: boolean): Crowd {
  const crowd = navcat.create(RADIUS);
  // Its agents stand still until their paths are whole, and the default budget would leave most standing.
  crowd.maxIterationsPerUpdate = 50_000;
  crowd.maxIterationsPerAgent = 5000;
  const obstacleAvoidance = { ...navcat.DEFAULT_OBSTACLE_AVOIDANCE_PARAMS, ...CHEAP_SAMPLING };
  const params = { ...agentParams(avoidance), obstacleAvoidance, queryFilter: DEFAULT_QUERY_FILTER };
  const ids = trips.map(({ from }) => navcat.addAgent(crowd, mesh, [from.x, 0, from.y], params));
  const send = (agent: number, { x, y }: Point): void => {
    const goal = findNearestPoly(createFindNearestPolyResult(), mesh, [x, 0, y], [1, 1, 1], DEFAULT_QUERY_FILTER);
    navcat.requestMoveTarget(crowd, ids[agent], goal.nodeRef, goal.position);
  };
  return {
    send,
    order() {
      for (const [agent, { to }] of trips.entries()) send(agent, to);
    },
    tick: (dt) => navcat.update(crowd, mesh, dt),
    positions: () => ids.map((id) => crowd.agents[id].position).map(([x, , y]) => ({ x, y })),
  };
}
