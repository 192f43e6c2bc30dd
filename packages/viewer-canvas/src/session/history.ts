/** The user's brush strokes and drags of actors. Edits made through the gym are not in it. */
export interface History {
  /** Whether there is an edit to take back. */
  readonly canUndo: boolean;
  /** Whether there is one to make again. */
  readonly canRedo: boolean;
  /** Names the present state, and is 0 for the scene as it was loaded. Compare two to tell if there is more to save. */
  readonly revision: number;
  /** Takes back the last edit, if there is one. */
  undo(): void;
  /** Makes again the last edit that was taken back, if there is one. */
  redo(): void;
}

export interface Edit {
  undo(): void;
  redo(): void;
}

export class EditHistory implements History {
  private readonly done: (Edit & { revision: number })[] = [];
  private undone: (Edit & { revision: number })[] = [];
  private recorded = 0;

  constructor(private readonly onChange: () => void) {}

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get revision(): number {
    return this.done.at(-1)?.revision ?? 0;
  }

  /** Adds an edit that has been made. */
  record({ undo, redo }: Edit): void {
    this.done.push({ undo, redo, revision: ++this.recorded });
    this.undone = [];
    this.onChange();
  }

  undo(): void {
    const edit = this.done.pop();
    if (!edit) return;
    edit.undo();
    this.undone.push(edit);
    this.onChange();
  }

  redo(): void {
    const edit = this.undone.pop();
    if (!edit) return;
    edit.redo();
    this.done.push(edit);
    this.onChange();
  }
}
