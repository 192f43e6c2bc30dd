import type { Scene } from '@navgym/scene-contract';

/** How the cells with one shape id look. A scene stores it as the attribute `material.ID`: "#color #ground name". */
export interface Material {
  /** What it is, such as "water". This is the scene's own text. */
  name: string;
  /** `#rrggbb` for an open cell, or for a blocked cell's shape. */
  color: string;
  /** `#rrggbb` for the part of a blocked cell that its shape leaves bare. */
  ground?: string;
}

const MATERIAL_TEXT = /^(#[0-9a-f]{6})(?: (#[0-9a-f]{6}))? (.+)$/i;

/** A scene's materials, for the shape ids 0 to 255. An id with none, or with a malformed one, gives `undefined`. */
export function sceneMaterials(scene: Scene): (Material | undefined)[] {
  return Array.from({ length: 256 }, (_, shapeId) => {
    const match = MATERIAL_TEXT.exec(scene.metadata.attributes[`material.${shapeId}`] ?? '');
    if (!match) return undefined;
    const [, color, ground, name] = match;
    return ground ? { name, color, ground } : { name, color };
  });
}

/** The key and value of the attribute that gives a shape id its material. */
export function materialAttribute(shapeId: number, { name, color, ground }: Material): [string, string] {
  return [`material.${shapeId}`, ground ? `${color} ${ground} ${name}` : `${color} ${name}`];
}
