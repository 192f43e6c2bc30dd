import { requireNonNegative, requirePositive } from '@navgym/grid';
import type { Diagnostic } from '@navgym/hta';
import type { Scene } from '@navgym/scene-contract';
import { scaleOf, statedLength, USUAL_SCALE } from './scale.js';

/** The most agents in one gym. */
export const MAX_AGENTS = 10_000;

/** The sizes and speeds of a gym, in world units and seconds. The defaults suit the scene's scale. */
export interface GymSettings {
  /** An agent's body. Default 0.75, or the scene's `body_radius`, or 0.4 cells on an imported map. */
  radius: number;
  /** An agent's speed. Default: the scene's `agent_speed`, or 3, or on an imported map 3 tiles or 4 radii a second. */
  speed: number;
  /** The room that plans leave around a threat. Default two thirds of the default body radius. */
  threatMargin: number;
  /** How far an agent senses. Default 72, or on an imported map 72 tiles if that is more. */
  senseRadius: number;
  /** How far an actor strays from home. Default 7 at the usual scale, and in step with the default speed. */
  wanderRadius: number;
  /** An actor's speed. Default half of an agent's default speed. */
  wanderSpeed: number;
  /** The length of a step. Default 1/60. */
  stepSeconds: number;
}

/** How to set a scene in motion. */
export interface GymOptions extends Partial<GymSettings> {
  /** How many agents to start with, the scene's own first. Default: as many as the scene has, and at least 1. */
  agents?: number;
  /** Whether those agents roam. Default false. */
  roam?: boolean;
  /** How far away a roaming agent's next goal may be. Default: anywhere that it can reach. */
  roamRadius?: number;
  /** Seeds where agents spawn and roam. A whole number from 0 to 2³² − 1. Default 1. */
  seed?: number;
  /** Whether to check every step with exact geometry. Default false. */
  audit?: boolean;
  /** Whether the world knows only the walls that agents have sensed. Default false. */
  fog?: boolean;
  /** Whether agents steer around each other. Default false. */
  avoidance?: boolean;
  /** Whether to add synthetic actors outside the sensing radius of the scene's agent. Default true. */
  densify?: boolean;
  /** Hears of every replanning. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** A clock in milliseconds. It only fills `Gym.timings`. */
  now?: () => number;
}

/** In world units, at the usual speed. */
const USUAL_WANDER_RADIUS = 7;

export function resolveSettings(scene: Scene, options: GymOptions): GymSettings {
  const scale = scaleOf(scene);
  const {
    radius = scale.radius,
    speed = statedLength(scene, 'agent_speed') || scale.speed,
    senseRadius = scale.senseRadius,
  } = options;
  const { threatMargin = scale.radius / 1.5, stepSeconds = 1 / 60 } = options;
  const { wanderRadius = USUAL_WANDER_RADIUS * (scale.speed / USUAL_SCALE.speed) } = options;
  const { wanderSpeed = scale.speed / 2 } = options;
  const lengths = { radius, speed, threatMargin, wanderRadius, wanderSpeed };
  for (const [name, value] of Object.entries(lengths)) requireNonNegative(name, value);
  requirePositive('senseRadius', senseRadius);
  requirePositive('stepSeconds', stepSeconds);
  return Object.freeze({ ...lengths, senseRadius, stepSeconds });
}
