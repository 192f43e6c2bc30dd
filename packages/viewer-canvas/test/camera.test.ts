import { describe, expect, it } from 'vitest';
import { SceneCamera } from '../src/view/camera.js';

function cameraOn(cellSize, cells, yUp) {
  const camera = new SceneCamera();
  const side = cellSize * cells;
  camera.resize(800, 600);
  camera.show({ bounds: { minX: -7, minY: 100, maxX: side - 7, maxY: side + 100 }, cellSize, yUp });
  return { camera, low: { x: -7, y: 100 }, high: { x: side - 7, y: side + 100 } };
}

describe.each([
  [0.05, 8192, true],
  [32, 11, false],
  [1, 512, true],
])('a camera on cells of %f, %i across', (cellSize, cells, yUp) => {
  it('fits the scene, the right way up', () => {
    const { camera, low, high } = cameraOn(cellSize, cells, yUp);
    expect(camera.toScreen(low).x).toBeCloseTo(115);
    expect(camera.toScreen(low).y).toBeCloseTo(yUp ? 585 : 15);
    expect(camera.toScreen(high).y).toBeCloseTo(yUp ? 15 : 585);
  });

  it('keeps the point under the cursor still, also at the limit of zoom', () => {
    const { camera } = cameraOn(cellSize, cells, yUp);
    const cursor = { x: 250, y: 420 };
    const anchor = camera.toWorld(cursor);
    for (const factor of [1.3, 1e9, 0.5]) {
      camera.zoomAt(cursor, factor);
      expect(camera.toScreen(anchor).x).toBeCloseTo(cursor.x);
      expect(camera.toScreen(anchor).y).toBeCloseTo(cursor.y);
    }
    expect(camera.zoom * cellSize).toBeCloseTo(80);
  });

  it('cannot lose the scene', () => {
    const { camera, low } = cameraOn(cellSize, cells, yUp);
    camera.panBy(1e9, 0);
    expect(camera.toScreen(low).x).toBeLessThan(800);
  });

  it('fits again after a resize, until it is moved', () => {
    const { camera } = cameraOn(cellSize, cells, yUp);
    const fitted = camera.zoom;
    camera.resize(400, 300);
    expect(camera.zoom).toBeCloseTo(fitted / 2);
    camera.panBy(5, 5);
    camera.resize(800, 600);
    expect(camera.zoom).toBeCloseTo(fitted / 2);
  });
});
