import { RoutingContext, RoutingPhase } from '../routing/context.js';
import { Crossings } from './crossings.js';
import { Steps } from './steps.js';

/** The agents, with the steps that they mean to take. */
export class SteeringContext extends RoutingContext {
  readonly steps = this.agents.attach(new Steps(this.agents, this.paths));
  readonly crossings = this.agents.attach(new Crossings());
}

/** A phase that proposes, judges or takes steps. */
export class SteeringPhase<Context extends SteeringContext = SteeringContext> extends RoutingPhase<Context> {
  protected readonly steps = this.context.steps;
}
