import type { Scene } from '@navgym/scene-contract';

/** Reads something that the user asked for. It rejects with an error that is fit to show. */
export type Opener = () => Promise<Opened | Question>;

export interface Opened {
  scene: Scene;
  /** What the user should know about how it was read. */
  remarks?: string;
}

/** A file can be read in several ways, and the user must say which. */
export interface Question {
  question: string;
  answers: { label: string; open: Opener }[];
}

const SQLITE_HEADER = 'SQLite format 3\0';
const SCENE_NAME = /\.(sqlite3?|db)$/i;

/** SQLite and the importers are large, so each is fetched when a file first needs it. */
export async function openFiles(files: File[]): Promise<Opened | Question> {
  const isScene = await Promise.all(files.map(looksLikeScene));
  const scenes = files.filter((_, index) => isScene[index]);
  if (scenes.length > 1) throw new Error(`Open one scene at a time: ${scenes.map(({ name }) => name).join(', ')}`);
  if (scenes.length === 0) return (await import('./map-files.js')).openMapFiles(files);
  return { scene: await (await import('./scene-file.js')).readSceneFile(scenes[0]) };
}

/** A file that is only named like a scene counts too, so that its error says what is wrong with it as one. */
async function looksLikeScene(file: File): Promise<boolean> {
  try {
    return (await file.slice(0, SQLITE_HEADER.length).text()) === SQLITE_HEADER || SCENE_NAME.test(file.name);
  } catch (cause) {
    throw new Error(`${file.name}: cannot be read. If it is a folder, drop the files that it holds.`, { cause });
  }
}
