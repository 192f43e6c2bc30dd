import { byId } from '../page.js';
import type { Entry } from './entry.js';

const MOST_FILES = 20_000;
/** Folders that hold tools' files, and never a level. */
const SKIPPED_FOLDER = /^(\..*|node_modules)$/;

let entryCount = 0;

/** Calls back when files or folders are dropped anywhere on the page, or chosen. A folder takes a while to list. */
export function onFiles(receive: (entries: Promise<Entry[]>) => void): void {
  for (const picker of [byId<HTMLInputElement>('picker'), byId<HTMLInputElement>('folder-picker')]) {
    picker.addEventListener('change', () => {
      const entries = [...(picker.files ?? [])].map((file) => entryOf(file, file.webkitRelativePath || file.name));
      // Otherwise choosing the same file again would be no change.
      picker.value = '';
      const isWanted = ({ name }: Entry): boolean =>
        !name
          .split('/')
          .slice(1, -1)
          .some((it) => SKIPPED_FOLDER.test(it));
      if (entries.length > 0) receive(Promise.resolve(entries.filter(isWanted)));
    });
  }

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
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    // The items are only readable during the event.
    receive(listDropped(items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }))));
  });
}

export function pickFiles(): void {
  byId('picker').click();
}

export function pickFolder(): void {
  byId('folder-picker').click();
}

function entryOf(file: File, name: string): Entry {
  return { name, file, id: ++entryCount };
}

async function listDropped(items: { entry: FileSystemEntry | null; file: File | null }[]): Promise<Entry[]> {
  const found: Entry[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await listFolder(entry as FileSystemDirectoryEntry, found);
    else if (file) found.push(entryOf(file, file.name));
  }
  return found;
}

async function listFolder(folder: FileSystemDirectoryEntry, found: Entry[]): Promise<void> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch) {
      if (entry.isFile) {
        const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
        found.push(entryOf(file, entry.fullPath.slice(1)));
      } else if (!SKIPPED_FOLDER.test(entry.name)) await listFolder(entry as FileSystemDirectoryEntry, found);
      if (found.length > MOST_FILES) throw new Error(`The folder holds over ${MOST_FILES} files. Drop a smaller one.`);
    }
  }
}
