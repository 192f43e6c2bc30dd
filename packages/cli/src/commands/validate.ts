import { describeViolation, type SceneError } from '@navgym/scene-contract';
import type { Command } from 'commander';
import { type MapFlags, withMapOptions } from '../map-options.js';
import { fileName } from '../option-values.js';
import { openScene } from '../scene-files.js';
import { sceneSheet } from '../wording.js';

export function addValidate(program: Command): void {
  withMapOptions(program.command('validate'))
    .description('check a scene, and list every violation')
    .argument('<scene>', 'a scene or map file', fileName)
    .action(validate);
}

export async function validate(path: string, flags: MapFlags): Promise<void> {
  try {
    console.log(sceneSheet(`${path} is a valid scene`, await openScene(path, flags)));
  } catch (error) {
    const { message, violations } = error as SceneError;
    if (!violations?.length) throw error;
    // The error's own message stops after the first few.
    throw new Error([message.split('\n')[0], ...violations.map(describeViolation)].join('\n  '));
  }
}
