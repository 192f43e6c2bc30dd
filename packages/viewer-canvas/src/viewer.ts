import type { Gym, GymOptions } from '@navgym/gym';
import type { Navigator } from '@navgym/hta';
import type { Scene } from '@navgym/scene-contract';
import type { ViewerEvents } from './session/events.js';
import type { History } from './session/history.js';
import type { Inputs, Layers, Settings } from './settings.js';
import type { Camera } from './view/camera.js';

/** What `mountViewer` starts with. */
export interface ViewerOptions {
  /** It is never changed. Default: the built-in scene. */
  scene?: Scene;
  /** Options of the gym that sets the scene in motion. Here `audit` defaults to true. */
  gym?: GymOptions;
  /** The layers that differ from their defaults. */
  layers?: Partial<Layers>;
  /** The settings that differ from their defaults. */
  settings?: Partial<Settings>;
  /** Whether the toolbar, legend and readouts are shown over the map. Default true. */
  hud?: boolean;
  /** The inputs that differ from their defaults. */
  inputs?: Partial<Inputs>;
  /** Where keys work: while the `map` has the focus (the default), or anywhere on the `page` but in a field. */
  keys?: 'map' | 'page';
}

/** A mounted viewer. A method that is given a bad value throws a RangeError with the code `INVALID_ARGUMENT`. */
export interface Viewer {
  /** The simulation. Orders and edits made through it show at the next frame. */
  readonly gym: Gym;
  /** What is in view. */
  readonly camera: Camera;
  /** Change them with {@link Viewer.setLayers}. */
  readonly layers: Readonly<Layers>;
  /** Change them with {@link Viewer.configure}. */
  readonly settings: Readonly<Settings>;
  /** Change them with {@link Viewer.setInputs}. */
  readonly inputs: Readonly<Inputs>;
  /** The user's edits of this scene, to undo and redo. */
  readonly history: History;
  /** The agents that orders go to. While it is empty they go to the gym's first agent. */
  readonly selection: readonly Navigator[];
  /** Shows another scene, fitted, in a new gym. If that throws, the current scene stays. */
  load(scene: Scene, options?: GymOptions): void;
  /** Turns the named layers on or off. */
  setLayers(changes: Partial<Layers>): void;
  /** Turns the named inputs on or off. */
  setInputs(changes: Partial<Inputs>): void;
  /** Gives the map the keyboard's focus. */
  focus(): void;
  /** Changes the named settings. */
  configure(changes: Partial<Settings>): void;
  /** Replaces the selection with some of the gym's agents. */
  select(agents: readonly Navigator[]): void;
  /** Pauses, and runs one fixed step. */
  step(): void;
  /** Listens until the returned function is called. */
  on<Name extends keyof ViewerEvents>(name: Name, listener: (event: ViewerEvents[Name]) => void): () => void;
  /** Stops, and takes away every element and listener that the viewer added. A second call does nothing. */
  destroy(): void;
}
