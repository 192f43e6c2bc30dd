import { HEIGHT, type Unit, WIDTH } from './battlefield.js';

/** Units fight whoever shares their square, which is this many cells wide. */
const SQUARE = 4;
const KILLS_PER_SECOND = 0.5;

const squareOf = ({ x, y }: Unit): number => Math.floor(y / SQUARE) * (WIDTH / SQUARE) + Math.floor(x / SQUARE);

/** The ids of the units that fall in `dt` seconds. Big ones hit harder and last longer. */
export function casualties(units: Map<number, Unit>, dt: number): number[] {
  const squares = (WIDTH / SQUARE) * (HEIGHT / SQUARE);
  const strength = { blue: new Float32Array(squares), red: new Float32Array(squares) };
  for (const unit of units.values()) strength[unit.side][squareOf(unit)] += unit.radius;
  const fallen: number[] = [];
  for (const [id, unit] of units) {
    const enemies = strength[unit.side === 'blue' ? 'red' : 'blue'][squareOf(unit)];
    if (Math.random() * unit.radius < enemies * KILLS_PER_SECOND * dt) fallen.push(id);
  }
  return fallen;
}
