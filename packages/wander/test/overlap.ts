/** How deep a collider is in the wall cell that it overlaps most, in world units, by trying every cell near it. */
export function overlapOf(walls, collider, { x, y }) {
  const { col: homeCol, row: homeRow } = walls.cellAt({ x, y });
  if (!collider) return walls.isBlocked(homeCol, homeRow) ? 1 : 0;
  let deepest = 0;
  for (let row = homeRow - 4; row <= homeRow + 4; row++) {
    for (let col = homeCol - 4; col <= homeCol + 4; col++) {
      if (!walls.isBlocked(col, row)) continue;
      const left = walls.origin.x + col * walls.cellSize;
      const top = walls.origin.y + row * walls.cellSize;
      const gapX = Math.max(left - x, x - left - walls.cellSize);
      const gapY = Math.max(top - y, y - top - walls.cellSize);
      const depth =
        collider.kind === 'box'
          ? Math.min(collider.halfWidth - gapX, collider.halfHeight - gapY)
          : collider.radius - Math.hypot(Math.max(gapX, 0), Math.max(gapY, 0));
      deepest = Math.max(deepest, depth);
    }
  }
  return deepest;
}
