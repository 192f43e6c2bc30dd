// Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's among them. So ours
// stays open for as long as the process has another, as SQLite does with its own. Windows ties a lock to its handle.
import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';

/** The descriptors that could not be closed yet, by their file's identity. */
const parked = new Map<string, number>();

/** The first `most` bytes of a file, or all of a shorter one. No lock of this process is lost by it. */
export function readKeepingLocks(file: string, most = Infinity): Uint8Array {
  const descriptor = parked.get(identityOf(statSync(file, { bigint: true }))) ?? openSync(file, 'r');
  const stats = fstatSync(descriptor, { bigint: true });
  parked.set(identityOf(stats), descriptor);
  try {
    const bytes = Buffer.alloc(Math.min(most, Number(stats.size)));
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, length);
    }
    return bytes.subarray(0, length);
  } finally {
    closeUnshared();
  }
}

/** Whether other code in this process has a file open. */
export function isOpenInThisProcess(file: string): boolean {
  return filesOpenElsewhere().has(identityOf(statSync(file, { bigint: true })));
}

function closeUnshared(): void {
  const shared = filesOpenElsewhere();
  for (const [identity, descriptor] of parked) {
    if (shared.has(identity)) continue;
    parked.delete(identity);
    closeSync(descriptor);
  }
}

function filesOpenElsewhere(): Set<string> {
  const ours = new Set(parked.values());
  const others = orNone(() => readdirSync('/dev/fd').map(Number)).filter((descriptor) => !ours.has(descriptor));
  // The listing's own descriptor is gone by now.
  return new Set(others.flatMap((descriptor) => orNone(() => [identityOf(fstatSync(descriptor, { bigint: true }))])));
}

function identityOf({ dev, ino }: { dev: bigint; ino: bigint }): string {
  return `${dev}:${ino}`;
}

function orNone<Item>(list: () => Item[]): Item[] {
  try {
    return list();
  } catch {
    return [];
  }
}
