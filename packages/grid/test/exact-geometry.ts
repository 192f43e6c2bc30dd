// The oracle for every safety test. It shares no code with the library.

export function pointToSegment(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = dx === 0 && dy === 0 ? 0 : ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
  const t = Math.min(1, Math.max(0, along));
  return Math.hypot(p.x - a.x - t * dx, p.y - a.y - t * dy);
}

const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

function segmentToSegment(a, b, c, d) {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return 0;
  return Math.min(pointToSegment(a, c, d), pointToSegment(b, c, d), pointToSegment(c, a, b), pointToSegment(d, a, b));
}

export function segmentToSquare(a, b, x, y, side) {
  if (a.x >= x && a.x <= x + side && a.y >= y && a.y <= y + side) return 0;
  const corners = [
    { x, y },
    { x: x + side, y },
    { x: x + side, y: y + side },
    { x, y: y + side },
  ];
  return Math.min(...corners.map((corner, i) => segmentToSegment(a, b, corner, corners[(i + 1) % 4])));
}

/** The distance from a segment to the nearest wall, or `limit` if none is nearer. */
export function wallDistance(walls, a, b, limit) {
  const { origin, cellSize } = walls;
  const first = walls.cellAt({ x: Math.min(a.x, b.x) - limit, y: Math.min(a.y, b.y) - limit });
  const last = walls.cellAt({ x: Math.max(a.x, b.x) + limit, y: Math.max(a.y, b.y) + limit });
  let nearest = limit;
  for (let row = first.row; row <= last.row; row++) {
    for (let col = first.col; col <= last.col; col++) {
      if (!walls.isBlocked(col, row)) continue;
      nearest = Math.min(
        nearest,
        segmentToSquare(a, b, origin.x + col * cellSize, origin.y + row * cellSize, cellSize),
      );
    }
  }
  return nearest;
}
