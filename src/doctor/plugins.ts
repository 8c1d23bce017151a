import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, found, placed } from '../model/finding.js';
import { allFindingsOf, planRun } from '../plan/run.js';
import { jsonAt, keyOf, keyRange, propertiesOf, valueNode } from '../syntax/json.js';
import { choicesOf, type Layers } from '../workspace/layers.js';
import { userConfigFolder } from '../workspace/locations.js';
import { stateIn } from './machine.js';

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
      const failing = folder ? allFindingsOf(planRun({ cwd: folder, to: target, failing: true, findOnly: true })) : [];
      const [first] = failing;
      if (!first) return [];
      const places = `${failing.length} ${failing.length === 1 ? 'place' : 'places'}`;
      const message = `The plugin ${id} does not work on ${target} in ${places}, such as ${first.path}:${first.line} (${first.rule}). Update it with \`claude plugin update\`, or tell its author.`;
      return [placed(doc, { rule: 'plugin-outdated', ...found(keyRange(valueNode(property)), first.impact, message) })];
    }),
  );
}
