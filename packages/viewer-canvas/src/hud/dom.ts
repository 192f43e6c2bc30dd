/** Makes an element. Strings become text nodes, so scene text can never turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Adds an element to `container` whose styles and content are sealed off from the page. */
export function attachIsland(container: HTMLElement, name: string, css: string): ShadowRoot {
  const host = element('div', name);
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  container.append(host);
  return root;
}

/** Leaves the page's layout alone when the text is the same. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
