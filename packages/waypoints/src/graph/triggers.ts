/** A trigger in a graph. */
export interface Trigger {
  /** Stops its calls, also within the present step. */
  remove(): void;
}

interface Entry {
  t: number;
  list: TriggerList;
  /** The list passes on whatever event it is given. */
  onPass: ((event: never) => void) | undefined;
}

/** The triggers of one segment or node, by `t` and then in the order of adding. */
export class TriggerList {
  private readonly entries: Entry[] = [];

  add(t: number, onPass: (event: never) => void): Trigger {
    const entry: Entry = { t, list: this, onPass };
    this.entries.splice(this.countBefore(t, true), 0, entry);
    return {
      remove: () => {
        const { entries } = entry.list;
        if (entry.onPass) entries.splice(entries.indexOf(entry), 1);
        entry.onPass = undefined;
      },
    };
  }

  /** Hands each trigger on to a new list, with a new `t`. `place` must keep their order. */
  move(place: (t: number) => [list: TriggerList, t: number]): void {
    for (const entry of this.entries.splice(0)) {
      [entry.list, entry.t] = place(entry.t);
      entry.list.entries.push(entry);
    }
  }

  /** The `t` of the first trigger after `from` on the way to `to`, or else `to`. */
  nextStop(from: number, to: number): number {
    if (to > from) return Math.min(to, this.entries[this.countBefore(from, true)]?.t ?? to);
    return Math.max(to, this.entries[this.countBefore(from, false) - 1]?.t ?? to);
  }

  /** Calls the triggers at `t`. They may add and remove triggers meanwhile. */
  fire(t: number, event: object): void {
    const due = this.entries.slice(this.countBefore(t, false), this.countBefore(t, true));
    for (const { onPass } of due) onPass?.(event as never);
  }

  private countBefore(t: number, inclusive: boolean): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = this.entries[middle].t;
      if (other < t || (inclusive && other === t)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
