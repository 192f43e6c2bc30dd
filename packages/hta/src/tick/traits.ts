import type { CrowdContext } from '../crowd/context.js';

/** What the host can say about a body, in world units. */
export interface Traits {
  speed: number;
  holdGround: boolean;
  acceleration: number;
  category: number;
  avoids: number;
  priority: number;
  flying: boolean;
  tag: number;
}

type Setters = { [Name in keyof Traits]: (context: CrowdContext, id: number, value: Traits[Name]) => void };

/** Each stores a value that has been checked. */
export const TRAIT_SETTERS: Setters = {
  speed({ agents, map }, id, speed) {
    agents.givenBodies[2 * id + 1] = speed;
    agents.speed[id] = speed / map.layout.cellSize;
  },
  holdGround({ agents }, id, holds) {
    agents.holdsGround[id] = +holds;
  },
  acceleration({ agents, map }, id, acceleration) {
    agents.givenAcceleration[id] = acceleration;
    agents.acceleration[id] = acceleration / map.layout.cellSize;
  },
  category({ agents }, id, bits) {
    agents.category[id] = bits;
  },
  avoids({ agents }, id, bits) {
    agents.avoids[id] = bits;
  },
  priority({ agents }, id, priority) {
    agents.priority[id] = priority;
  },
  flying({ agents }, id, isFlying) {
    agents.isFlying[id] = +isFlying;
  },
  tag({ agents }, id, tag) {
    agents.tag[id] = tag;
  },
};
