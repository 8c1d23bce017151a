import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import { type Finding, found, placed } from '../model/finding.js';
import { allFindingsOf, planRun, type Run } from '../plan/run.js';
import type { SurveyOptions } from '../plan/survey.js';
import { counted } from '../support/counted.js';
import { jsonAt, keyOf, keyRange, propertiesOf, valueNode } from '../syntax/json.js';
import { choicesOf, type Layers } from '../workspace/layers.js';
import { userConfigFolder } from '../workspace/locations.js';
import { effectiveValue } from './flags.js';
import { stateIn } from './machine.js';

/** What fails here. A set-up that does not name a flag harms nobody who has it on. */
export function failingRun(options: SurveyOptions, layers: Layers): Run {
  const needs = Object.entries({ 'teams-off': VARIABLES.teams, 'task-list-tools': VARIABLES.taskTools });
  const skip = needs.filter(([, { name }]) => isOn(effectiveValue(layers, name).value)).map(([rule]) => rule);
  return planRun({ ...options, skip, failing: true, failuresOnly: true, findOnly: true });
}

function installPathOf(id: string): string | undefined {
  const { plugins } = stateIn(join(userConfigFolder(), 'plugins', 'installed_plugins.json'));
  const installs = [Object(plugins)[id]].flat();
  return installs.map((install) => install?.installPath).find((path) => typeof path === 'string' && existsSync(path));
}

/** The enabled plugins with steps that fail on this release. They are read, and never edited. */
export function pluginFindings(layers: Layers, target: string): Finding[] {
  return layers.files.flatMap((doc) =>
    propertiesOf(jsonAt(doc, ['enabledPlugins'])).flatMap((property) => {
      const id = keyOf(property);
      const [winner] = choicesOf(layers, ['enabledPlugins', id]);
      const folder = winner?.doc === doc && winner.value === 'true' ? installPathOf(id) : undefined;
      const failing = folder ? allFindingsOf(failingRun({ cwd: folder, to: target }, layers)) : [];
      const [first] = failing;
      if (!first) return [];
      const message = `The plugin ${id} does not work on ${target} in ${counted(failing.length, 'place')}, such as ${first.path}:${first.line} (${first.rule}). Update it with \`claude plugin update\`, or tell its author.`;
      return [placed(doc, { rule: 'plugin-outdated', ...found(keyRange(valueNode(property)), first.impact, message) })];
    }),
  );
}
