/** A textbook A* on typed arrays, with the layered package's moves and estimate but none of its other features. */
export class PlainVoxelSearch {
  expansions = 0;
  private readonly cost: Float64Array;
  private readonly parent: Int32Array;
  private readonly stamp: Int32Array;
  private readonly keys: Float64Array;
  private readonly ids: Int32Array;
  private readonly offsets: Int32Array;
  private readonly lengths: Float64Array;
  /** For each move, a bit for each neighbour that must be open, so that no corner is cut. */
  private readonly needs: Int32Array;
  private count = 0;
  private generation = 0;

  /** `open` has a closed border. Without `diagonals` there are six moves, and with them 26. */
  constructor(
    private readonly open: Uint8Array,
    private readonly strideY: number,
    private readonly strideZ: number,
    diagonals: boolean,
  ) {
    this.cost = new Float64Array(open.length);
    this.parent = new Int32Array(open.length);
    this.stamp = new Int32Array(open.length);
    this.keys = new Float64Array(8 * open.length);
    this.ids = new Int32Array(8 * open.length);
    const units = [-1, 0, 1];
    const moves = units
      .flatMap((z) => units.flatMap((y) => units.map((x) => [x, y, z])))
      .filter((move) => move.some(Boolean) && (diagonals || move.filter(Boolean).length === 1));
    const isPart = (part: number[], move: number[]): boolean =>
      part.every((unit, axis) => !unit || unit === move[axis]);
    this.offsets = Int32Array.from(moves, ([x, y, z]) => x + y * strideY + z * strideZ);
    this.lengths = Float64Array.from(moves, (move) => Math.hypot(...move));
    this.needs = Int32Array.from(moves, (move) =>
      moves.reduce((bits, part, at) => (isPart(part, move) ? bits | (1 << at) : bits), 0),
    );
  }

  /** The least cost from one cell to another. */
  search(from: number, to: number): number {
    const { open, cost, parent, stamp, offsets, lengths, needs, strideY, strideZ } = this;
    this.generation += 2;
    const reached = this.generation;
    const [goalX, goalY, goalZ] = [to % strideY, ((to % strideZ) / strideY) | 0, (to / strideZ) | 0];
    this.count = 0;
    cost[from] = 0;
    stamp[from] = reached;
    this.push(from, 0);
    while (this.count > 0) {
      const cell = this.pop();
      if (cell === to) return cost[to];
      if (stamp[cell] > reached) continue;
      stamp[cell] = reached + 1;
      this.expansions++;
      let around = 0;
      for (let at = 0; at < offsets.length; at++) around |= open[cell + offsets[at]] << at;
      for (let at = 0; at < offsets.length; at++) {
        if ((around & needs[at]) !== needs[at]) continue;
        const next = cell + offsets[at];
        const total = cost[cell] + lengths[at];
        if (stamp[next] > reached || (stamp[next] === reached && total >= cost[next])) continue;
        stamp[next] = reached;
        cost[next] = total;
        parent[next] = cell;
        const z = (next / strideZ) | 0;
        const y = ((next - z * strideZ) / strideY) | 0;
        const dx = next - z * strideZ - y * strideY - goalX;
        this.push(next, total + Math.sqrt(dx * dx + (y - goalY) * (y - goalY) + (z - goalZ) * (z - goalZ)));
      }
    }
    return Infinity;
  }

  private push(id: number, key: number): void {
    const { keys, ids } = this;
    let at = this.count++;
    for (; at > 0 && keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
      keys[at] = keys[(at - 1) >> 1];
      ids[at] = ids[(at - 1) >> 1];
    }
    keys[at] = key;
    ids[at] = id;
  }

  private pop(): number {
    const { keys, ids } = this;
    const top = ids[0];
    const last = --this.count;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[at] = keys[child];
      ids[at] = ids[child];
      at = child;
    }
    keys[at] = keys[last];
    ids[at] = ids[last];
    return top;
  }
}
