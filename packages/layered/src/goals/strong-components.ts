/**
 * Numbers the sets of vertices that can all reach each other, from 0, by Tarjan's algorithm. It recurses once for each
 * vertex, so it is for small graphs.
 */
export function strongComponents(successors: readonly (readonly number[])[]): Uint16Array {
  const components = new Uint16Array(successors.length);
  /** The order of each vertex's visit, from 1, and `Infinity` once it has a component. */
  const orders = new Float64Array(successors.length);
  const stack: number[] = [];
  let visits = 0;
  let count = 0;
  const visit = (vertex: number): number => {
    const order = ++visits;
    const height = stack.length;
    let earliest = order;
    orders[vertex] = order;
    stack.push(vertex);
    for (const next of successors[vertex]) earliest = Math.min(earliest, orders[next] || visit(next));
    if (earliest < order) return earliest;
    for (const member of stack.splice(height)) {
      components[member] = count;
      orders[member] = Infinity;
    }
    count++;
    return Infinity;
  };
  for (let vertex = 0; vertex < successors.length; vertex++) if (orders[vertex] === 0) visit(vertex);
  return components;
}
