import { Sweep } from '@navgym/grid';
import { type AgentTable, ENDS_AT_TARGET, PATH_ROOM } from '../agents/agent-table.js';
import type { AgentContext } from '../agents/context.js';
import { REFINE } from '../agents/plan-queue.js';
import { norm } from '../map/layout.js';
import { COMPASS_POINTS, COSINES, SINES } from './compass.js';
import { EscapeSearch } from './escape-search.js';
import { Forecast, HORIZON } from './forecast.js';
import type { Gate } from './gate.js';

/** How many cells off course a unit of risk is worth. */
const RISK_WEIGHT = 40;
/** The best way out still running this much risk means that the agent is being cornered. */
const CORNERED_RISK = 0.05;
/** A candidate that meets a wall is tried again at half the length, this many times. */
const SHORTENINGS = 3;
/** Seconds for which a forecast with no risk is trusted. */
const CALM_SECONDS = 0.125;

/**
 * Keeps agents clear of threats. When the path ahead runs a risk, it tries a fan of straight courses and takes the one
 * with the least risk and the least deviation. When even that one is risky, it plans an escape.
 */
export class Evasion {
  private readonly agents: AgentTable;
  private readonly forecast: Forecast;
  private readonly escapes: EscapeSearch;
  private readonly course = new Sweep();
  /** Where the path would have the agent by the horizon. */
  private wantedX = 0.5;
  private wantedY = 0.5;
  /** The direction that `consider` is about to try. */
  private headingX = 0.5;
  private headingY = 0.5;
  private bestScore = 0.5;
  private bestRisk = 0.5;

  constructor(
    private readonly context: AgentContext,
    private readonly gate: Gate,
  ) {
    this.agents = context.agents;
    this.forecast = new Forecast(context);
    this.escapes = new EscapeSearch(context, this.forecast);
  }

  steer(id: number): void {
    const { agents, forecast, gate } = this;
    const { clock, queue } = this.context;
    if (this.isCalm(id) || !forecast.look(id, 1) || agents.isInWall[id]) return;
    this.assessPath(id);
    agents.forecastAt[id] = forecast.risk === 0 ? clock.now + CALM_SECONDS : 0;
    if (forecast.risk === 0) return;
    agents.isFleeing[id] = 1;
    gate.step.bx = agents.nextX[id];
    gate.step.by = agents.nextY[id];
    const mayFollow = gate.admits(id);
    if (mayFollow && agents.escapeUntil[id] > clock.now) return;

    this.bestRisk = forecast.risk;
    this.bestScore = mayFollow ? RISK_WEIGHT * forecast.risk : Infinity;
    this.tryFan(id);
    if (clock.now < agents.replanAt[id]) return;
    if (this.bestRisk > CORNERED_RISK && this.escapes.plan(id)) agents.divert(id);
    else if (agents.hasPath(id)) queue.request(id, REFINE);
  }

  /** Whether the last forecast was clear and recent, and no threat is near enough for a change of course to matter yet. */
  private isCalm(id: number): boolean {
    const { agents } = this;
    const { clock, threats } = this.context;
    if (clock.now >= agents.forecastAt[id]) return false;
    const closing = agents.speed[id] + threats.table.topSpeed;
    return agents.threatGap[id] > agents.radius[id] + threats.margin + 3 * CALM_SECONDS * closing;
  }

  private assessPath(id: number): void {
    const { agents, forecast } = this;
    const { leg } = forecast;
    const speed = agents.speed[id];
    this.beginLeg(id);
    let waypoint = agents.pathAt[id];
    for (; waypoint < agents.pathLength[id] && leg.start < HORIZON && speed > 0; waypoint++) {
      const dx = agents.paths[2 * (id * PATH_ROOM + waypoint)] - leg.x;
      const dy = agents.paths[2 * (id * PATH_ROOM + waypoint) + 1] - leg.y;
      const seconds = norm(dx, dy) / speed;
      if (seconds < 1e-9) continue;
      leg.velocityX = dx / seconds;
      leg.velocityY = dy / seconds;
      leg.end = Math.min(HORIZON, leg.start + seconds);
      forecast.assess();
      leg.finish();
    }
    if (leg.start === 0 || agents.pathEnd[id] === ENDS_AT_TARGET) this.assessToHorizon();
    this.wantedX = leg.x;
    this.wantedY = leg.y;
  }

  private tryFan(id: number): void {
    const { agents, forecast } = this;
    const { x, y } = this.context.threats.table;
    this.headingX = this.headingY = 0;
    this.consider(id);
    for (let point = 0; point < COMPASS_POINTS; point++) {
      this.headingX = COSINES[point];
      this.headingY = SINES[point];
      this.consider(id);
    }
    // Inside a shell, straight out and its exact tangents may be the only steps that a wall leaves.
    for (let i = 0; i < forecast.count; i++) {
      const outX = agents.x[id] - x[forecast.ids[i]];
      const outY = agents.y[id] - y[forecast.ids[i]];
      const distance = norm(outX, outY);
      if (distance >= forecast.shells[i] || distance === 0) continue;
      for (let side = -1; side <= 1; side++) {
        this.headingX = (side === 0 ? outX : -side * outY + 1e-9 * outX) / distance;
        this.headingY = (side === 0 ? outY : side * outX + 1e-9 * outY) / distance;
        this.consider(id);
      }
    }
  }

  /** Scores running along the heading for as long as the walls allow, then standing, and proposes it if it is the best. */
  private consider(id: number): void {
    const { agents, forecast, course, gate } = this;
    const { leg } = forecast;
    const { dt } = this.context.clock;
    const velocityX = this.headingX * agents.speed[id];
    const velocityY = this.headingY * agents.speed[id];
    course.ax = agents.x[id];
    course.ay = agents.y[id];
    course.radius = agents.radius[id];
    let seconds = HORIZON;
    for (let shortened = 0; ; shortened++) {
      course.bx = course.ax + velocityX * seconds;
      course.by = course.ay + velocityY * seconds;
      if (course.clears(this.context.map.walls.bits)) break;
      if (shortened > SHORTENINGS) return;
      seconds = shortened < SHORTENINGS ? seconds / 2 : Math.min(dt, seconds / 2);
    }
    const deviation = norm(course.bx - this.wantedX, course.by - this.wantedY);
    if (deviation >= this.bestScore) return;
    this.beginLeg(id);
    leg.velocityX = velocityX;
    leg.velocityY = velocityY;
    // Always two legs, so that courses cut short by a wall compare fairly with the rest.
    leg.end = Math.min(seconds, HORIZON / 2);
    forecast.assess();
    leg.finish();
    leg.velocityX = (course.bx - leg.x) / (HORIZON - leg.start);
    leg.velocityY = (course.by - leg.y) / (HORIZON - leg.start);
    this.assessToHorizon();
    const score = RISK_WEIGHT * forecast.risk + deviation;
    if (score >= this.bestScore) return;
    gate.step.bx = course.ax + velocityX * Math.min(dt, seconds);
    gate.step.by = course.ay + velocityY * Math.min(dt, seconds);
    if (!gate.admits(id)) return;
    this.bestScore = score;
    this.bestRisk = forecast.risk;
    agents.nextX[id] = gate.step.bx;
    agents.nextY[id] = gate.step.by;
    agents.divert(id);
  }

  private beginLeg(id: number): void {
    const { leg } = this.forecast;
    leg.x = this.agents.x[id];
    leg.y = this.agents.y[id];
    leg.velocityX = leg.velocityY = leg.start = 0;
    this.forecast.risk = 0;
  }

  private assessToHorizon(): void {
    const { leg } = this.forecast;
    leg.end = HORIZON;
    if (leg.start < HORIZON) this.forecast.assess();
  }
}
