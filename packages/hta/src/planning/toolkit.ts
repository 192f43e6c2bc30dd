import type { BodyView } from '../map/body-view.js';
import { Body, KeepOuts } from '../threats/keep-outs.js';
import type { ThreatField } from '../threats/threat-field.js';
import { CorridorSearch } from './corridor-search.js';
import { PointList } from './lists.js';
import { NearestNode } from './nearest-node.js';
import { Sightline, type WorkMeter } from './sightline.js';
import { WindowSearch } from './window-search.js';

/** The one set of search scratch that a world's queries and navigators take turns with. It keeps nothing between uses. */
export class Toolkit implements WorkMeter {
  work = 0;
  view!: BodyView;
  readonly body = new Body();
  readonly keepOuts: KeepOuts;
  readonly sight: Sightline;
  readonly corridors: CorridorSearch;
  readonly window = new WindowSearch(this);
  readonly nearest = new NearestNode(this);
  readonly points = new PointList();

  constructor(threats: ThreatField) {
    this.keepOuts = new KeepOuts(threats, this.body);
    this.sight = new Sightline(this.keepOuts, this);
    this.corridors = new CorridorSearch(threats, this.body, this);
  }

  /** Gets ready to plan for `body`, with no keep-outs gathered. */
  begin(view: BodyView): void {
    this.view = view;
    this.sight.grid = view.grid;
    this.sight.line.radius = this.body.radius;
    this.keepOuts.count = 0;
    this.points.count = 0;
  }
}
