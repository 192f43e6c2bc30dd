import type { Navigator, Point } from '@navgym/hta';
import type { Frame } from './frame.js';
import type { Motion } from './motion.js';
import { COLORS, faded } from './theme.js';

/** More routes than this hide the map and tell nothing. */
export const MOST_ROUTES = 200;

/** The coarse route, dotted, from the end of the local path to the goal. */
export function drawCorridor(frame: Frame, agent: Navigator, motion: Motion): void {
  const { corridor, goal } = agent;
  if (!goal || corridor.length === 0) return;
  const from = agent.path.at(-1) ?? motion.at(agent.id);
  frame.polyline([from, ...corridor], { color: faded(COLORS.corridor, 0.9), width: 2, dash: [1, 6], cased: true });
}

export function drawPath(frame: Frame, agent: Navigator, motion: Motion, color: string): void {
  frame.polyline([motion.at(agent.id), ...agent.path], { color, width: 2.5, cased: true });
}

/** The local paths of a crowd, thin enough to stay in the background. */
export function drawFaintPaths(frame: Frame, agents: readonly Navigator[], motion: Motion): void {
  if (agents.length > MOST_ROUTES) return;
  const style = { color: faded(COLORS.crowdPath, 0.5), width: 1 };
  for (const agent of agents) frame.polyline([motion.at(agent.id), ...agent.path], style);
}

/** A target sign. */
export function drawGoal(frame: Frame, { x, y }: Point, color: string): void {
  frame.circle(x, y, 7);
  frame.stroke({ color, width: 2, cased: true });
  frame.paint(color, COLORS.outline);
  frame.disc(x, y, 2.75);
}
