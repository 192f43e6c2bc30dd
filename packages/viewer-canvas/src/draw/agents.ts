import type { Navigator } from '@navgym/hta';
import type { Frame } from './frame.js';
import type { Motion } from './motion.js';
import { COLORS, faded, STATUS_COLORS } from './theme.js';

/** Past this many in view, agents are not enlarged and the smallest lose their outline, so that the map shows. */
const CROWD = 800;
const LEAST_PIXELS_FOR_FACING = 4;

export function agentsInView(frame: Frame, agents: readonly Navigator[], motion: Motion): Navigator[] {
  const slack = 4 / frame.zoom;
  return agents.filter(({ id, radius }) => frame.sees(motion.x(id), motion.y(id), radius + slack));
}

/** Draws each body in the colour of its status. */
export function drawAgents(frame: Frame, agents: readonly Navigator[], motion: Motion): void {
  const crowded = agents.length > CROWD;
  for (const [status, color] of Object.entries(STATUS_COLORS)) {
    frame.paint(color, COLORS.outline);
    for (const agent of agents) {
      if (agent.status !== status) continue;
      const pixels = agent.radius * frame.zoom;
      if (crowded && pixels < 2.5) frame.speck(motion.x(agent.id), motion.y(agent.id), Math.max(1, pixels));
      else frame.disc(motion.x(agent.id), motion.y(agent.id), crowded ? pixels : legible(pixels));
    }
  }
  frame.paint(COLORS.outline);
  for (const agent of agents) drawFacing(frame, agent, motion, agent.radius * frame.zoom);
}

/** The first agent, which stays easy to find at any zoom. */
export function drawHero(frame: Frame, hero: Navigator, motion: Motion): void {
  const { x, y } = motion.at(hero.id);
  const pixels = Math.max(5.5, hero.radius * frame.zoom);
  const halo = hero.status === 'blocked' ? STATUS_COLORS.blocked : COLORS.hero;
  frame.paint(faded(halo, 0.25), faded(halo, 0.9), 1.5);
  frame.disc(x, y, pixels + 6);
  frame.paint(COLORS.hero, COLORS.outline, 1.5);
  frame.disc(x, y, pixels);
  frame.paint(COLORS.outline);
  drawFacing(frame, hero, motion, pixels);
}

export function drawSelection(frame: Frame, agents: readonly Navigator[], motion: Motion): void {
  frame.paint(COLORS.selection, COLORS.selection, 1.25);
  for (const { id, radius } of agents) {
    frame.circle(motion.x(id), motion.y(id), legible(radius * frame.zoom) + 2);
    frame.context.stroke();
  }
}

/** Enlarges a small radius on the screen, the more the smaller it is. From 4 pixels on it is true to scale. */
function legible(pixels: number): number {
  return Math.max(pixels, 2, 1 + 1.5 * Math.sqrt(pixels));
}

/** An arrowhead inside a body of `pixels` radius. */
function drawFacing(frame: Frame, agent: Navigator, motion: Motion, pixels: number): void {
  if (pixels < LEAST_PIXELS_FOR_FACING) return;
  const { facing, id } = agent;
  const x = motion.x(id);
  const y = motion.y(id);
  const dx = (facing.x * pixels) / frame.zoom;
  const dy = (facing.y * pixels) / frame.zoom;
  frame.context.beginPath();
  frame.moveTo(x + 0.68 * dx, y + 0.68 * dy);
  frame.lineTo(x - 0.34 * dx - 0.46 * dy, y - 0.34 * dy + 0.46 * dx);
  frame.lineTo(x - 0.34 * dx + 0.46 * dy, y - 0.34 * dy - 0.46 * dx);
  frame.context.fill();
}
