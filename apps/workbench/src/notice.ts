import { byId } from './page.js';

export interface Choice {
  label: string;
  choose(): void;
}

const box = byId('notice');

byId('notice-close').addEventListener('click', hideNotice);
byId('viewer').addEventListener('pointerdown', () => {
  if (box.dataset.kind === 'info') hideNotice();
});

/** Shows a message over the map until it is dismissed or replaced. All of it is plain text. */
export function showNotice(kind: 'busy' | 'info' | 'question' | 'error', text: string, choices: Choice[] = []): void {
  box.hidden = false;
  box.dataset.kind = kind;
  byId('notice-text').textContent = text;
  const buttons = choices.map(({ label, choose }) =>
    Object.assign(document.createElement('button'), { type: 'button', textContent: label, onclick: choose }),
  );
  byId('notice-choices').replaceChildren(...buttons);
}

export function showError(error: unknown): void {
  showNotice('error', error instanceof Error ? error.message : String(error));
}

export function hideNotice(): void {
  box.hidden = true;
}
