/** A file that the user gave. */
export interface Entry {
  /** Its path, from the folder that it was dropped with. */
  name: string;
  file: File;
  /** Tells it from an earlier file of the same name. */
  id: number;
}

/** Hears what a worker is doing, and how far that has come, from 0 to 1, if it can tell. */
export type Progress = (stage: string, share?: number) => void;

export function baseNameOf(path: string): string {
  return path.replace(/^.*[/\\]/s, '');
}
