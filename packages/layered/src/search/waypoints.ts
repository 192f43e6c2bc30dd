import type { Position } from '@navgym/lattice';
import type { Medium } from '../maps/cell.js';
import type { State } from '../movement/layer.js';
import { actionPoints, isAction, isRule, type Passage } from '../movement/passages.js';
import { distanceTicks, type Point, raised } from '../space/point.js';

/** Somewhere for an agent to be. */
export interface Place {
  /** The map. */
  readonly mapId: string;
  /** The cell. For a connection's guide point, the cell that the connection leaves. */
  readonly cell: Position;
  /** The agent's medium there. */
  readonly medium: Medium;
  /** Where its foot is. */
  readonly foot: Point;
  /** Where its root is: `rootToFoot` above the foot. */
  readonly root: Point;
}

/** An action for the host to carry out. */
export interface TransitionInstruction {
  /** Whether it comes from an explicit transition or from a rule. */
  readonly source: 'transition' | 'rule';
  /** The id of that transition or rule, in the map of `from`. */
  readonly id: string;
  /** Its type. */
  readonly type: string;
  /** Where the action starts. */
  readonly from: Place;
  /** Where the host should leave the agent. */
  readonly to: Place;
}

/** A place to move to in a straight line. */
export interface Waypoint extends Place {
  /** What must be done on getting here. The next waypoint is where that ends. */
  readonly transition?: TransitionInstruction;
}

export function placeOf({ layer, index }: State, foot: Point = layer.anchorAt(index)): Place {
  return Object.freeze({
    mapId: layer.map.id,
    cell: Object.freeze(layer.geometry.positionOf(index)),
    medium: layer.medium,
    foot: Object.freeze(foot),
    root: Object.freeze(raised(foot, layer.traveller.agent.rootToFoot)),
  });
}

/** Extends waypoints that end on the anchor of `from`, along one edge, to the anchor of `to`. */
export function appendEdge(waypoints: Waypoint[], from: State, to: State, passage: Passage | undefined): void {
  const anchor = placeOf(to);
  if (passage && isAction(passage)) {
    const leaving = from.layer.anchorAt(from.index);
    const [start, end] = actionPoints(passage, leaving, anchor.foot);
    const transition: TransitionInstruction = Object.freeze({
      source: isRule(passage) ? 'rule' : 'transition',
      id: passage.id,
      type: passage.type,
      from: placeOf(from, start),
      to: placeOf(to, end),
    });
    if (distanceTicks(leaving, start) === 0) waypoints.pop();
    waypoints.push(Object.freeze({ ...transition.from, transition }));
    if (distanceTicks(end, anchor.foot) > 0) waypoints.push(transition.to);
  } else if (passage) for (const point of passage.guidePoints) waypoints.push(placeOf(from, point));
  waypoints.push(anchor);
}
