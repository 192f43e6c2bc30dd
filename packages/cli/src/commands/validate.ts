import { describeViolation, type SceneError } from '@navgym/scene-contract';
import type { Command } from 'commander';
import { fileName } from '../option-values.js';
import { openScene } from '../scene-files.js';
import { sceneSheet } from '../wording.js';

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('check a scene, and list every violation')
    .argument('<scene>', 'a scene file', fileName)
    .action((path: string) => validate(path));
}

export async function validate(path: string): Promise<void> {
  try {
    console.log(sceneSheet(`${path} is a valid scene`, await openScene(path)));
  } catch (error) {
    const { message, violations } = error as SceneError;
    if (!violations?.length) throw error;
    // The error's own message stops after the first few.
    throw new Error([message.split('\n')[0], ...violations.map(describeViolation)].join('\n  '));
  }
}
