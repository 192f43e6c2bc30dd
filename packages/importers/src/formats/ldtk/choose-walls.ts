import { candidatesOf, describe, type Source } from '../../choosing/catalogue.js';
import type { CostRules } from '../../choosing/cost-rules.js';
import { isObstacleName, isWalkableName, isWallName } from '../../choosing/wall-words.js';
import type { SceneDraft } from '../../drafting/scene-draft.js';
import { type Candidate, importError, named, quote } from '../../import-error.js';
import { findNamed } from '../../reading/names.js';
import type { Survey } from './survey.js';

/**
 * Fills the draft's selection from the caller's options, or else with the obvious choice. Gives the names of the layers
 * that were chosen as such, whether or not they hold a wall.
 */
export function chooseWalls(draft: SceneDraft, survey: Survey, costs: CostRules): string[] {
  const { selection, options } = draft;
  const { layers = [], values = [], valueNames = [], walls = [] } = options;
  if (survey.layerTypes.size === 0) throw importError('MALFORMED_MAP', draft.file.name, 'the project has no layers');
  const tags = taggedSources(draft);
  const byName = [...tags, ...valueNames.flatMap((name) => draft.catalogue.find(`value:${name}`))];
  selection.isExplicit = layers.length + values.length + byName.length > 0;

  let names = [...new Set(layers.flatMap((name) => findLayers(draft, survey, name)))];
  if (names.length === 0 && (values.length > 0 || byName.length + walls.length === 0)) {
    names = obviousLayers(draft, survey);
  }
  if (byName.length + values.length > 0) takeFiner(draft, survey, names, byName);
  else takeLayers(draft, survey, names, costs);
  selection.takeRules(options);
  return names;
}

/** The enum tags or entity fields that the option `property` names. */
function taggedSources({ options: { property }, catalogue, notes }: SceneDraft): Source[] {
  if (property === undefined) return [];
  const found = [...catalogue.match(`tag:${property}`), ...catalogue.match(`property:${property}`)];
  if (found.length === 0) notes.push(`The option property had no effect: no tile or entity has ${quote(property)}.`);
  return found;
}

/** Takes whole layers, but for the IntGrid values that are named like something to walk on, or were given a cost. */
function takeLayers(draft: SceneDraft, survey: Survey, names: string[], costs: CostRules): void {
  const { selection, catalogue, options } = draft;
  const whole: Source[] = [];
  for (const layer of names) {
    const values = survey.piecesIn(layer).flatMap(({ value }) => (value && !value.isEmpty ? value : []));
    const left = values.filter(({ name, source }) => isWalkableName(name) || costs.costOf([source]) !== undefined);
    const taken = values.filter((value) => !left.includes(value));
    // Whoever names a layer of nothing but doors wants them shut.
    if (left.length === 0 || (taken.length === 0 && options.layers?.length)) {
      whole.push(catalogue.source('layer', layer));
      continue;
    }
    // The note below says more than the usual one would.
    catalogue.source('layer', layer).looksSolid = false;
    const spell = (list: typeof values): string =>
      list.length > 0
        ? named(
            'value',
            list.map(({ name, number }) => name || number),
          )
        : 'no value';
    const phrase = `${spell(taken)} in layer ${quote(layer)}`;
    selection.take(
      taken.map(({ source }) => source),
      phrase,
    );
    draft.notes.push(
      `Taken as walls: ${phrase}. Left open: ${spell(left)}. Choose others with --values, by name or number.`,
    );
  }
  selection.take(whole);
}

/** Takes values and tags, in the named layers if there are any. With no IntGrid layer, numbers are tile ids. */
function takeFiner(draft: SceneDraft, survey: Survey, names: string[], byName: Source[]): void {
  const { selection, catalogue, options } = draft;
  const isIntGrid = (name: string): boolean => survey.layerTypes.get(name) === 'IntGrid';
  const kind = names.some(isIntGrid) ? 'value' : 'tile';
  const inScope = new Set(
    (names.length > 0 ? names : [...survey.layerTypes.keys()]).flatMap((name) =>
      survey.piecesIn(name).flatMap(({ sources }) => sources),
    ),
  );
  const numbered = (number: number): Source[] => catalogue.match(`${kind}:${number}`).filter((it) => inScope.has(it));
  const numbers = (options.values ?? []).filter((number) => numbered(number).length > 0);
  const present = byName.filter((source) => inScope.has(source));
  const where = names.length > 0 ? ` in ${named('layer', names)}` : '';

  const absentNumbers = (options.values ?? []).filter((number) => !numbers.includes(number));
  const absent = [
    absentNumbers.length > 0 && named(kind, absentNumbers),
    describe(byName.filter((it) => !inScope.has(it))),
  ];
  for (const what of absent) if (what) draft.notes.push(`No effect: ${what}, which nothing${where} has.`);

  const what = [numbers.length > 0 && named(kind, numbers), describe(present)].filter(Boolean).join(' and ');
  selection.take(
    [...numbers.flatMap(numbered), ...present],
    what && what + where,
    names.length > 0 ? names : undefined,
  );
  // Values say nothing of the other layers that were named, so those are walls throughout.
  if (kind === 'value' && present.every((source) => source.kind === 'value')) {
    selection.take(names.filter((name) => !isIntGrid(name)).map((name) => catalogue.source('layer', name)));
  }
}

function findLayers({ file }: SceneDraft, survey: Survey, name: string): string[] {
  const found = findNamed([...survey.layerTypes.keys()], name, (known) => [known]);
  if (found.length > 0) return found;
  throw importError('UNKNOWN_NAME', file.name, `there is no layer called ${quote(name)}`, layerCandidates(survey));
}

/** Gives no layer if it has taken a tag in their place. */
function obviousLayers(draft: SceneDraft, survey: Survey): string[] {
  const names = [...survey.layerTypes.keys()];
  const intGrids = names.filter((name) => survey.layerTypes.get(name) === 'IntGrid');
  const obvious = [intGrids.filter(isWallName), intGrids, names.filter(isWallName)].find(({ length }) => length > 0);
  if (obvious?.length === 1) return obvious;
  const tags = draft.catalogue.sources.filter(({ kind }) => kind === 'tag');
  const solid = tags.filter(({ name }) => isObstacleName(String(name)));
  if (!obvious && solid.length > 0 && !draft.options.values?.length) {
    draft.selection.take(solid);
    return [];
  }
  const reason = obvious ? `it has ${named('layer', obvious)}` : 'it has no IntGrid layer';
  const candidates = [...layerCandidates(survey), ...candidatesOf(tags)];
  throw importError('CHOICE_NEEDED', draft.file.name, `choose what the walls are: ${reason}`, candidates);
}

function layerCandidates({ layerTypes }: Survey): Candidate[] {
  return [...layerTypes].map(([name, type]) => ({
    label: `${type} layer ${quote(name)}`,
    options: { layers: [name] },
  }));
}
