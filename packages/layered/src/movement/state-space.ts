import type { Medium } from '../maps/cell.js';
import type { CellAddress } from '../maps/links.js';
import type { LiveMap } from '../publication/live-map.js';
import type { Meter } from '../queries/meter.js';
import type { Layer, State } from './layer.js';
import { SolidLayer } from './solid-layer.js';
import type { Traveller } from './traveller.js';
import { VolumeLayer } from './volume-layer.js';

interface MapEntry {
  readonly firstNode: number;
  readonly layers: Partial<Record<Medium, Layer>>;
}

function nodesInLayer({ geometry }: LiveMap): number {
  return geometry.strideZ * geometry.config.size.z;
}

/**
 * Numbers one request's states by map id, medium, z, y and x. Searches break ties by that number, so neither the order
 * of authoring nor that of publication can change a result.
 */
export class StateSpace {
  /** The maps that are open to queries, in order of id. */
  readonly maps = new Map<string, LiveMap>();
  /** The layers that the request has come to so far. */
  readonly layers: Layer[] = [];
  readonly nodeCount: number;
  private readonly entries = new Map<LiveMap, MapEntry>();
  private latest: Layer | undefined;

  constructor(
    maps: Iterable<LiveMap>,
    readonly traveller: Traveller,
    readonly meter: Meter,
  ) {
    let firstNode = 0;
    for (const map of maps) {
      if (map.pendingCells > 0) continue;
      this.maps.set(map.id, map);
      this.entries.set(map, { firstNode, layers: {} });
      firstNode += nodesInLayer(map) * traveller.agent.media.length;
    }
    this.nodeCount = firstNode;
  }

  layerOf(map: LiveMap, medium: Medium): Layer {
    const { firstNode, layers } = this.entries.get(map) as MapEntry;
    const known = layers[medium];
    if (known) return known;
    const first = firstNode + nodesInLayer(map) * this.traveller.agent.media.indexOf(medium);
    const layer = new (medium === 'solid' ? SolidLayer : VolumeLayer)(map, medium, first, this.traveller, this.meter);
    layers[medium] = layer;
    this.layers.push(layer);
    return layer;
  }

  layerAt(node: number): Layer {
    const { latest } = this;
    if (latest !== undefined && node >= latest.firstNode && node < latest.endNode) return latest;
    return this.findLayer(node);
  }

  stateOf(node: number): State {
    const layer = this.layerAt(node);
    return { layer, index: node - layer.base };
  }

  /** `undefined` where the map is not open or has no such address. */
  stateAt(address: CellAddress, medium: Medium): State | undefined {
    const map = this.maps.get(address.mapId);
    if (!map?.geometry.contains(address)) return undefined;
    return { layer: this.layerOf(map, medium), index: map.geometry.indexOf(address) };
  }

  private findLayer(node: number): Layer {
    this.latest = this.layers.find((layer) => node >= layer.firstNode && node < layer.endNode);
    return this.latest as Layer;
  }
}

export function nodeOf({ layer, index }: State): number {
  return layer.base + index;
}
