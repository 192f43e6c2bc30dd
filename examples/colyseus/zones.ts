import { type Point, WalkView } from '@navgym/hta';

export interface Zone {
  walls: WalkView;
  entrance: Point;
}

export const ZONES: Record<string, Zone> = {
  meadow: {
    walls: WalkView.fromRows(['.....#......', '.....#......', '.....#......', '............', '............']),
    entrance: { x: 1.5, y: 1.5 },
  },
  crypt: {
    walls: WalkView.fromRows(['........#...', '..##....#...', '..##....#...', '........#...', '........#...']),
    entrance: { x: 0.5, y: 4.5 },
  },
};
