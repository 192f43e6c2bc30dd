import { byId } from './page.js';

/** Calls back with the files that are dropped anywhere on the page, or chosen with the Open button. */
export function onFiles(receive: (files: File[]) => void): void {
  const picker = byId<HTMLInputElement>('picker');
  byId('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    const files = [...(picker.files ?? [])];
    // Otherwise choosing the same file again would be no change.
    picker.value = '';
    if (files.length > 0) receive(files);
  });

  const zone = byId('drop-zone');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    zone.hidden = false;
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) zone.hidden = true;
  });
  addEventListener('drop', (event) => {
    zone.hidden = true;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    receive(files);
  });
}
