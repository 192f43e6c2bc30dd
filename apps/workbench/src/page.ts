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

/** Makes an element. Strings become text nodes, so a file's text can never turn into markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showPanel(shown: boolean): void {
  byId('side').hidden = !shown;
  byId('controls').ariaExpanded = `${shown}`;
}
