import type { Position } from '@navgym/layered';
import {
  CapsuleGeometry,
  Color,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  type Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { canvasPoint } from '../pointer.js';
import { show } from '../readout.js';
import { chunkMeshes } from './chunk-mesh.js';
import { AIR, CHUNK_SIDE, group, LADDER, SIZE, STONE, tick, WATER, world } from './island.js';

const BLOCK_OF_TOOL: Record<string, number> = { dig: AIR, stone: STONE, ladder: LADDER, water: WATER };
const COLOURS = {
  walking: new Color('#ffd166'),
  swimming: new Color('#7df9ff'),
  climbing: new Color('#ff6fc4'),
  blocked: new Color('#f2353a'),
};
/** A pointer that moves further, in pixels, is turning the view. */
const CLICK_SLOP = 6;
const LONGEST_TICK = 0.1;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
const scene = new Scene();
scene.background = new Color('#1a202b');
// navgym has z up. Telling three.js the same spares every conversion.
const camera = new PerspectiveCamera(38, canvas.width / canvas.height, 1, 400);
camera.up.set(0, 0, 1);
camera.position.set(58, -28, 46);
const controls = new OrbitControls(camera, canvas);
controls.target.set(SIZE.x / 2, SIZE.y / 2, 0);
Object.assign(controls, { maxPolarAngle: 1.5, minDistance: 8, maxDistance: 150 }).update();

const light = new HemisphereLight('#ffffff', '#556070', 3);
light.position.set(0.3, -0.5, 1);
const body = new CapsuleGeometry(0.3, 1.2, 2, 6).rotateX(Math.PI / 2).translate(0, 0, 0.9);
const bodies = new InstancedMesh(body, new MeshLambertMaterial(), group.navigators.length);
bodies.frustumCulled = false;
scene.add(light, bodies);

const meshesOfChunk = new Map<string, Mesh[]>();

function remesh(x: number, y: number): void {
  const [x0, y0] = [x, y].map((coordinate) => Math.floor(coordinate / CHUNK_SIDE) * CHUNK_SIDE);
  for (const mesh of meshesOfChunk.get(`${x0} ${y0}`) ?? []) mesh.removeFromParent().geometry.dispose();
  const meshes = chunkMeshes(x0, y0);
  meshesOfChunk.set(`${x0} ${y0}`, meshes);
  scene.add(...meshes);
}

/** The block under the pointer or, for building, the place next to it. */
function pick(event: PointerEvent, isBuilding: boolean): Position | undefined {
  const { x, y } = canvasPoint(canvas, event);
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2((2 * x) / canvas.width - 1, 1 - (2 * y) / canvas.height), camera);
  const [hit] = ray.intersectObjects([...meshesOfChunk.values()].flat());
  if (!hit?.face) return undefined;
  const inside = hit.point.addScaledVector(hit.face.normal, -0.01).floor();
  return isBuilding ? inside.add(hit.face.normal.clone().round()) : inside;
}

let edits = 0;
let pressed: PointerEvent | undefined;
canvas.addEventListener('pointerdown', (event) => {
  pressed = event.isPrimary && event.button === 0 ? event : undefined;
});
canvas.addEventListener('pointerup', (event) => {
  if (!pressed || Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_SLOP) return;
  const block = BLOCK_OF_TOOL[(document.getElementById('tool') as HTMLSelectElement).value];
  const at = pick(event, block !== AIR);
  // The lowest layer stays, so that there is always something to land on.
  if (!at || at.z === 0 || world.getBlock(at) === undefined) return;
  world.setBlock(at, block);
  remesh(at.x, at.y);
  // A block on the edge of its chunk hides or shows a face of the next.
  for (const [x, y] of [
    [at.x - 1, at.y],
    [at.x + 1, at.y],
    [at.x, at.y - 1],
    [at.x, at.y + 1],
  ]) {
    if (
      Math.floor(x / CHUNK_SIDE) + Math.floor(y / CHUNK_SIDE) !==
      Math.floor(at.x / CHUNK_SIDE) + Math.floor(at.y / CHUNK_SIDE)
    )
      remesh(x, y);
  }
  show({ edits: ++edits });
});

let trips = 0;
group.on('arrived', () => trips++);
for (let y = 0; y < SIZE.y; y += CHUNK_SIDE) for (let x = 0; x < SIZE.x; x += CHUNK_SIDE) remesh(x, y);

const placement = new Matrix4();
let lastTime = 0;
renderer.setAnimationLoop((time) => {
  tick(Math.max(0, Math.min((time - lastTime) / 1000, LONGEST_TICK)));
  lastTime = time;
  const counts = { walking: 0, swimming: 0, climbing: 0, blocked: 0 };
  for (const { id, x, y, z, status, move } of group.navigators) {
    const doing =
      status === 'blocked' ? status : move === 'swim' ? 'swimming' : move === 'climb' ? 'climbing' : 'walking';
    counts[doing]++;
    bodies.setMatrixAt(id, placement.makeTranslation(x, y, z));
    bodies.setColorAt(id, COLOURS[doing]);
  }
  bodies.instanceMatrix.needsUpdate = true;
  if (bodies.instanceColor) bodies.instanceColor.needsUpdate = true;
  renderer.render(scene, camera);
  show({ ...counts, trips });
});
