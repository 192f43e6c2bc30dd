import type { Collider, EntityInit, ScenePoint } from '@navgym/scene-contract';
import { entityRole } from '../../drafting/entity-role.js';
import { boundsOf, centreOf, translate } from '../../drafting/geometry.js';
import type { MapDrawing } from './map-drawing.js';
import { type Layer, layerName, type MapObject, objectOffset } from './model.js';
import { footprint } from './outlines.js';

/** An object as an entity, with no id. A polyline or polygon keeps its points, in an attribute of that name. */
export function entityOf({ map, layout, corner }: MapDrawing, layer: Layer, object: MapObject): EntityInit {
  const outline = footprint(map, object, layout);
  const bounds = boundsOf(outline?.points ?? [object]);
  const offset = translate(corner.x, corner.y)(objectOffset(map, layer));
  const inScene = ({ x, y }: ScenePoint): number[] => [tidy(x + offset.x), tidy(y + offset.y)];
  const hasPoints = outline && (object.shape === 'polyline' || object.shape === 'polygon');
  const attributes = {
    ...(object.rotation ? { rotation: String(object.rotation) } : {}),
    layer: layerName(layer),
    ...(hasPoints && { [object.shape]: JSON.stringify(outline.points.map(inScene)) }),
    ...Object.fromEntries(object.properties),
  };
  const role = entityRole(object.className, attributes);
  const [halfWidth, halfHeight] = [tidy(bounds.width / 2), tidy(bounds.height / 2)];
  let collider: Collider | null = halfWidth > 0 && halfHeight > 0 ? { kind: 'box', halfWidth, halfHeight } : null;
  if (collider && object.shape === 'ellipse' && object.width === object.height) {
    collider = { kind: 'circle', radius: Math.abs(object.width) / 2 };
  }
  const [x, y] = inScene(centreOf(bounds));
  return { ...role, label: object.name || role.category, x, y, collider, attributes };
}

/** Drops the noise that sines leave, so that a place reads as it does in the editor. */
function tidy(value: number): number {
  return Number(value.toFixed(6)) + 0;
}
