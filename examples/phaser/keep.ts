import { Navigator, NavWorld, type Point, WalkView } from '@navgym/hta';
import * as Phaser from 'phaser';
import { show } from '../readout.js';
import { Guard } from './guard.js';
import mapUrl from './keep.tmj?url';
import tilesUrl from './tiles.png?url';

/** World units are the map's pixels. */
const TILE = 16;
const EARSHOT = 30;
const FRAMES = { thief: 8, guard: 9, chest: 10 };

export class Keep extends Phaser.Scene {
  private world!: NavWorld;
  private guardWorld!: NavWorld;
  private start!: Point;
  private thief!: Navigator;
  private guards: Guard[] = [];
  private chests: Phaser.GameObjects.Image[] = [];
  private readonly sprites = new Map<Navigator, Phaser.GameObjects.Image>();
  private overlay!: Phaser.GameObjects.Graphics;
  private timesCaught = 0;

  preload(): void {
    this.load.tilemapTiledJSON('keep', mapUrl);
    this.load.spritesheet('tiles', tilesUrl, { frameWidth: TILE, frameHeight: TILE });
  }

  create(): void {
    const map = this.make.tilemap({ key: 'keep' });
    const tileset = map.addTilesetImage('tiles') as Phaser.Tilemaps.Tileset;
    map.createLayer('Ground', tileset);
    const { layer } = map.createLayer('Walls', tileset);
    this.overlay = this.add.graphics();
    this.cameras.main.setZoom(2).centerOn(map.widthInPixels / 2, map.heightInPixels / 2);

    const solid = layer.data.map((row) => row.map((tile) => (tile.index < 0 ? 0 : 1)));
    const walls = WalkView.fromMatrix(solid, { cellSize: TILE });
    this.world = new NavWorld(walls, { senseRadius: 10 * TILE, threatMargin: 3 });
    this.guardWorld = new NavWorld(walls);

    for (const { type, x = 0, y = 0, polygon = [] } of map.getObjectLayer('Things')?.objects ?? []) {
      if (type === 'agent') this.start = { x, y };
      if (type === 'resource') this.chests.push(this.add.image(x, y, 'tiles', FRAMES.chest));
      if (type === 'patrol') {
        const round = polygon.map((corner) => ({ x: x + corner.x, y: y + corner.y }));
        this.guards.push(new Guard(this.guardWorld, this.world, round, EARSHOT));
      }
    }
    this.thief = new Navigator(this.world, { ...this.start, radius: 5, speed: 75 });
    for (const { body } of this.guards) this.sprites.set(body, this.add.image(0, 0, 'tiles', FRAMES.guard));
    this.sprites.set(this.thief, this.add.image(0, 0, 'tiles', FRAMES.thief));

    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      this.thief.setGoal({ x: worldX, y: worldY });
    });
  }

  override update(_time: number, deltaMs: number): void {
    this.guardWorld.tick(deltaMs / 1000);
    for (const guard of this.guards) guard.update();
    this.world.tick(deltaMs / 1000);

    if (this.guards.some((guard) => guard.hears(this.thief))) {
      this.timesCaught++;
      this.thief.stop();
      this.thief.teleport(this.start);
      this.cameras.main.flash(300, 160, 30, 30);
    }
    for (const chest of this.chests) {
      if (Phaser.Math.Distance.BetweenPoints(chest, this.thief) < TILE) chest.setVisible(false);
    }
    this.draw();
  }

  private draw(): void {
    const { overlay, thief } = this;
    for (const [body, sprite] of this.sprites) sprite.setPosition(body.x, body.y).setFlipX(body.heading.x < 0);
    overlay.clear().fillStyle(0xf2555a, 0.2).lineStyle(1, 0xf2555a, 0.8);
    for (const { x, y, radius } of this.world.threats) overlay.fillCircle(x, y, radius).strokeCircle(x, y, radius);
    overlay.lineStyle(1, 0xffd166, 0.9).beginPath().moveTo(thief.x, thief.y);
    for (const { x, y } of thief.path) overlay.lineTo(x, y);
    overlay.strokePath();
    if (thief.goal) overlay.strokeCircle(thief.goal.x, thief.goal.y, 3);

    const chests = this.chests.filter((chest) => chest.visible).length;
    show({ thief: thief.status, chests: chests || 'none, you win', caught: this.timesCaught });
  }
}
