export { importMovingAi, type MovingAiScenario, readScenarios } from './formats/movingai.js';
