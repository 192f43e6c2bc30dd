import { LandmarkSchedule } from '../coarse/landmark-schedule.js';
import { footprintSize } from '../map/node-grid.js';
import type { CostProfile } from '../map/terrain.js';
import type { EditListener, WorldMap } from '../map/world-map.js';
import { BodyView } from './body-view.js';

/** Every view of a map that has been asked for, and the landmarks that they share. */
export class Views implements EditListener {
  readonly landmarks: LandmarkSchedule;
  private readonly views: BodyView[] = [];

  constructor(private readonly map: WorldMap) {
    this.landmarks = new LandmarkSchedule(map.layout, map.givenWalls, map.links);
    map.listeners.push(this);
  }

  /** The up-to-date view for a body of `radius` cells. Views are pure functions of the map, whenever they are built. */
  of(radius: number, profile: CostProfile | null): BodyView {
    const size = footprintSize(radius, this.map.layout);
    let view = this.views.find(({ grid }) => grid.size === size && grid.profile === profile);
    if (!view) {
      view = new BodyView(this.map, this.landmarks, size, profile);
      this.views.push(view);
    }
    view.repair();
    return view;
  }

  onEdit(col: number, row: number): void {
    for (const view of this.views) view.invalidate(col, row);
  }

  onWallEdit(col: number, row: number, blocked: boolean): void {
    this.landmarks.noteEdit(col, row, blocked);
  }

  onLinkEdit(): void {
    this.landmarks.isStale = true;
  }
}
