import { WalkView } from '@navgym/grid';
import { LandmarkSchedule } from '../coarse/landmark-schedule.js';
import { footprintSize } from '../map/node-grid.js';
import type { CostProfile } from '../map/terrain.js';
import type { EditListener, WorldMap } from '../map/world-map.js';
import { BodyView } from './body-view.js';

/** Every view of a map that has been asked for, and the landmarks that they share. */
export class Views implements EditListener {
  readonly landmarks: LandmarkSchedule;
  private readonly views: BodyView[] = [];
  /** No edit concerns these. */
  private readonly skyViews: BodyView[] = [];

  constructor(private readonly map: WorldMap) {
    this.landmarks = new LandmarkSchedule(map.layout, map.givenWalls, map.links);
    map.listeners.push(this);
  }

  /** The up-to-date view for a body of `radius` cells. Views are pure functions of the map, whenever they are built. */
  of(radius: number, profile: CostProfile | null, barred: number): BodyView {
    const size = footprintSize(radius, this.map.layout);
    let view = this.views.find(
      (other) => other.grid.size === size && other.grid.profile === profile && other.barred === barred,
    );
    if (!view) {
      view = new BodyView(this.map, this.landmarks, size, profile, barred, null);
      this.views.push(view);
    }
    view.repair();
    return view;
  }

  /** The view for a body that flies. */
  ofSky(radius: number): BodyView {
    const { map, skyViews } = this;
    const { layout } = map;
    const { width, height } = layout;
    const size = footprintSize(radius, layout);
    const known = skyViews.find(({ grid }) => grid.size === size);
    if (known) return known;
    const sky =
      skyViews[0]?.sky ?? WalkView.fromBlocked({ width, height, blocked: new Uint8Array(width * height) }).bits;
    skyViews.push(
      new BodyView(map, skyViews[0]?.landmarks ?? new LandmarkSchedule(layout, sky, []), size, null, 0, sky),
    );
    return skyViews[skyViews.length - 1];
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
