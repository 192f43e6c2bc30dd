import type { Point } from '@navgym/grid';
import type { Layout } from '../map/layout.js';
import type { BodyView } from '../views/body-view.js';
import { FieldLayer } from './field-layer.js';

/** A flow field's goals, and its layers: one for each kind of body that uses it. */
export class FieldState {
  readonly layers: FieldLayer[] = [];
  readonly cellGoals: Point[];

  constructor(
    layout: Layout,
    readonly id: number,
    readonly goals: readonly Point[],
    /** In world units: the body that the field is sampled for. */
    readonly radius: number,
  ) {
    this.cellGoals = goals.map((goal) => layout.toCells(goal));
  }

  layerFor(view: BodyView, costs?: Float64Array): FieldLayer {
    for (let i = 0; i < this.layers.length; i++) if (this.layers[i].view === view) return this.layers[i];
    view.repair();
    this.layers.push(new FieldLayer(view, this.cellGoals, costs));
    return this.layers[this.layers.length - 1];
  }

  repair(budget: number): void {
    for (let i = 0; i < this.layers.length; i++) this.layers[i].repair(Math.ceil(budget / this.layers.length));
  }

  dropLayers(): void {
    for (const layer of this.layers.splice(0)) layer.detach();
  }
}
