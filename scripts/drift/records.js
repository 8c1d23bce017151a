import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const MODULES = ['agent-fields', 'history', 'hook-events', 'releases', 'settings', 'tools', 'variables'];

/** The catalogue is TypeScript, which Node 20 cannot import. */
export async function loadCatalogue() {
  const contents = MODULES.map((name) => `export * from './${name}.ts';`).join('\n');
  const resolveDir = fileURLToPath(new URL('../../src/catalogue', import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`);
}

/** The names that only one side has for a known reason: the docs or a run show them, or they are the SDK's own. */
const UNPUBLISHED = {
  tools: 'ListPlugins ListSkills SearchPlugins SearchSkills SuggestPluginInstall SuggestSkills',
  parameters: 'SendMessage.to',
  settings: 'attribution.commit attribution.pr',
  'agent fields': 'name hooks isolation color experimental observeSubagents prompt criticalSystemReminder_EXPERIMENTAL',
};

/** The catalogue's names, by the kinds of a surface. `isComplete` where each published name needs a record. */
export function recordsOf(catalogue) {
  const { currentNamesOf, formerNamesOf, CURRENT_TOOLS, TOOLS, settingRecords } = catalogue;
  const split = (records) => ({
    current: currentNamesOf(records),
    former: formerNamesOf(records)
      .filter(({ alias }) => !alias)
      .map(({ name }) => name),
  });
  const parameters = CURRENT_TOOLS.flatMap((tool) =>
    Object.entries(TOOLS[tool].parameters ?? {}).map(([name, record]) => [`${tool}.${name}`, record]),
  );
  const settings = [...settingRecords()].filter(([path]) => !path.endsWith('*'));
  const kinds = {
    tools: { ...split(TOOLS), isComplete: true },
    parameters: split(Object.fromEntries(parameters)),
    settings: { ...split(Object.fromEntries(settings)), shapes: settingRecords() },
    'hook events': { ...split(catalogue.EVENT_RECORDS), isComplete: true },
    'agent fields': { ...split(catalogue.FIELD_RECORDS), isComplete: true },
    // A release may go on naming a variable that does nothing.
    variables: { current: currentNamesOf(catalogue.VARIABLE_RECORDS) },
  };
  return Object.fromEntries(
    Object.entries(kinds).map(([kind, names]) => [kind, { ...names, unpublished: UNPUBLISHED[kind]?.split(' ') }]),
  );
}
