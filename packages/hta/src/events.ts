import { invalidArgument } from '@navgym/grid';
import type { Link } from './map/links.js';
import type { Navigator } from './navigator.js';

/** Something that happened to a navigator during a tick. */
export interface NavigatorEvent<Type extends string> {
  /** The name that it was listened for by. */
  type: Type;
  /** Who it happened to. */
  navigator: Navigator;
}

/** A navigator has jumped from one end of a link to the other. Do not interpolate its last step. */
export interface LinkEvent extends NavigatorEvent<'link'> {
  /** The link that it took. */
  link: Link;
}

/** The events of a world, by name. Each is fired once, after the tick, and a listener may give orders. */
export interface NavEvents {
  /** It has reached its goal, or the nearest legal point to a goal that cannot be stood on. */
  arrived: NavigatorEvent<'arrived'>;
  /** It has come as near as it can to a goal that it cannot reach. */
  blocked: NavigatorEvent<'blocked'>;
  /** It was blocked, or had stopped short of its goal, and a way has opened. */
  resumed: NavigatorEvent<'resumed'>;
  /** It overlaps a wall, and is leaving by the shortest way. */
  badStart: NavigatorEvent<'badStart'>;
  /** It has taken a link. */
  link: LinkEvent;
}

/** A note on one piece of planning, for debugging. */
export interface Diagnostic {
  /** The world's `tickCount` when it happened. */
  tick: number;
  /** The navigator's id. */
  navigator: number;
  /** What was planned, or what went wrong. */
  kind: 'corridor' | 'refine' | 'refine-failed' | 'reroute' | 'escape' | 'unreachable';
  /** What it cost, in the units of `planBudget`. */
  work: number;
}

type NavEvent = NavEvents[keyof NavEvents];
type Listener = (event: never) => void;

/** Holds events until the tick is over. Events that nobody listens for are never made. */
export class EventQueue {
  private readonly listeners: Record<keyof NavEvents, readonly Listener[]> = {
    arrived: [],
    blocked: [],
    resumed: [],
    badStart: [],
    link: [],
  };
  private readonly pending: NavEvent[] = [];

  on(type: keyof NavEvents, listener: Listener): () => void {
    const { listeners } = this;
    if (!Object.hasOwn(listeners, type))
      throw invalidArgument('type', `one of ${Object.keys(listeners).join(', ')}`, type);
    if (typeof listener !== 'function') throw invalidArgument('listener', 'a function', listener);
    const subscription: Listener = (event) => listener(event);
    listeners[type] = [...listeners[type], subscription];
    return () => {
      listeners[type] = listeners[type].filter((other) => other !== subscription);
    };
  }

  add(type: keyof NavEvents, navigator: Navigator, link?: Link): void {
    if (this.listeners[type].length > 0)
      this.pending.push((link ? { type, navigator, link } : { type, navigator }) as NavEvent);
  }

  /** Every listener is called even if one throws; the first error is then thrown on. */
  publish(): void {
    if (this.pending.length === 0) return;
    const errors: unknown[] = [];
    for (const event of this.pending.splice(0)) {
      for (const listener of this.listeners[event.type]) {
        try {
          if (!event.navigator.removed) listener(event as never);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
