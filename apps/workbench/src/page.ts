/** An element of index.html. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found as Found;
}

/** Resolves once the browser has had a chance to paint, so that a message shows before long work begins. */
export function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    // A hidden tab gets no frames.
    setTimeout(resolve, 100);
  });
}
