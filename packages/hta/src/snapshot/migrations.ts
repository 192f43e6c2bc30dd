import { ESCAPING, LEAVING_WALL, MAKING_WAY, RESTING, WALKING } from '../agents/modes.js';
import { unpack } from './container.js';
import { Sections } from './sections.js';

/** The sections of a snapshot of any released format, as the current format would have them. */
export function openSnapshot(snapshot: Uint8Array): Sections {
  const { version, sections: bytes } = unpack(snapshot);
  const sections = new Sections(bytes);
  if (version < 2) {
    modesFromFlags(sections);
    sections.write('agents.facings', sections.readAs('agents.headings', Float64Array));
  }
  return sections;
}

/** Format 1 had a flag or a timer for each mode. */
function modesFromFlags(sections: Sections): void {
  const [, , now] = sections.read('world');
  const isInWall = sections.readAs('agents.isInWall', Uint8Array);
  const isResting = sections.readAs('agents.isResting', Uint8Array);
  const escapeUntil = sections.readAs('agents.escapeUntil', Float64Array);
  const makesWayFor = sections.readAs('agents.makesWayFor', Int32Array);
  const modes = sections.readAs('agents.status', Uint8Array).map((status, id) => {
    if (status === 0) return 0;
    if (isInWall[id]) return LEAVING_WALL;
    if (escapeUntil[id] > now) return ESCAPING;
    return makesWayFor[id] ? MAKING_WAY : isResting[id] ? RESTING : WALKING;
  });
  sections.write('agents.mode', modes);
}
