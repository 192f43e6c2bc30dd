import { ALL_CATEGORIES } from '../map/categories.js';
import type { Body } from '../planning/body.js';
import { Table } from '../storage/table.js';
import type { Subject } from '../threats/subject.js';
import type { BodyView } from '../views/body-view.js';

/** Every navigator's body. Lengths are in cells unless a comment says otherwise. */
export class AgentTable extends Table {
  x = this.column('x', Float64Array, { isRequired: true });
  y = this.column('y', Float64Array, { isRequired: true });
  radius = this.column('radius', Float64Array, { isRequired: true });
  speed = this.column('speed', Float64Array, { isRequired: true });
  /** In cells a second squared. */
  acceleration = this.column('acceleration', Float64Array, { initial: Infinity });
  /** In radians a second. */
  turnRate = this.column('turnRate', Float64Array, { initial: Infinity });
  isForwardOnly = this.column('isForwardOnly', Uint8Array);
  /** 1 if any of those three keeps it from taking whatever step it likes. */
  hasLimits = this.column('hasLimits', Uint8Array);
  wallMargin = this.column('wallMargin', Float64Array);
  /** Bits: what it is, and what it keeps out of. */
  category = this.column('category', Uint32Array, { initial: 1 });
  avoids = this.column('avoids', Uint32Array, { initial: ALL_CATEGORIES });
  /** Lower ones make way. */
  priority = this.column('priority', Float64Array);
  isFlying = this.column('isFlying', Uint8Array);
  /** One more than the id of its cost profile, or 0. */
  profile = this.column('profile', Int32Array);
  holdsGround = this.column('holdsGround', Uint8Array);
  /** One more than the id of the disc that stands for it while it holds its ground, or 0. */
  heldDisc = this.column('heldDisc', Int32Array);
  /** One more than the id of the agent that it approaches, or 0. `Goals` sets it. */
  quarry = this.column('quarry', Int32Array);
  /** 1 if it has been put somewhere that nobody has checked yet. */
  isUnchecked = this.column('isUnchecked', Uint8Array);

  /** Pairs in world units, as the host sees them. */
  positions = this.column('positions', Float64Array, { width: 2, isRequired: true });
  velocities = this.column('velocities', Float64Array, { width: 2 });
  headings = this.column('headings', Float64Array, { width: 2 });
  facings = this.column('facings', Float64Array, { width: 2 });
  /** Radius and speed in world units. */
  givenBodies = this.column('givenBodies', Float64Array, { width: 2, isRequired: true });
  givenAcceleration = this.column('givenAcceleration', Float64Array, { initial: Infinity });
  givenWallMargin = this.column('givenWallMargin', Float64Array);
  tag = this.column('tag', Float64Array);

  /** By id: the map as each one sees it. */
  readonly views: BodyView[] = [];
  /** Changes whenever any of them may have moved, come or gone. It is no part of the world's state. */
  placings = 0;

  /** Makes `subject` stand for an agent. */
  describe(id: number, subject: Subject): void {
    subject.x = this.x[id];
    subject.y = this.y[id];
    subject.radius = this.radius[id];
    subject.holder = id + 1;
    subject.quarry = this.quarry[id];
    subject.category = this.category[id] | 0;
    subject.avoids = this.avoids[id] | 0;
  }

  /** Makes `body` stand for an agent, ready to plan. */
  embody(id: number, body: Body): Body {
    this.describe(id, body);
    return body.enter(this.views[id]);
  }
}
