export { WalkView } from '@navgym/grid';
