import { internals } from '../harness/internals.js';
import { CLI_PACKAGE, CURRENT, CURRENT_SDK, newestVersion, SDK_PACKAGE } from '../harness/packages.js';
import { pathsOf, without } from './lists.js';
import { publishedTypes } from './published-types.js';
import { againstSettingTypes } from './setting-types.js';

const liveOf = (entries) => pathsOf(entries.filter(({ isDeprecated }) => !isDeprecated));
const deprecatedOf = (entries) => pathsOf(entries.filter(({ isDeprecated }) => isDeprecated));

const sincePinned = (pinned, newest) =>
  Object.keys(newest).flatMap((kind) => [
    [`${kind} removed`, without(pathsOf(pinned[kind]), pathsOf(newest[kind]))],
    [`${kind} newly deprecated`, without(deprecatedOf(newest[kind]), deprecatedOf(pinned[kind]))],
    [`${kind} added`, without(pathsOf(newest[kind]), pathsOf(pinned[kind]))],
  ]);

function againstCatalogue({ tools, parameters, settings }) {
  const { CURRENT_TOOLS, AGENT_PARAMETERS, FORMER_AGENT_PARAMETERS, SETTINGS, FORMER_SETTINGS } = internals;
  const ofAgent = (names) => names.map((name) => `Agent.${name}`);
  const agentParameters = parameters.filter(({ path }) => path.startsWith('Agent.'));
  return [
    ['tools only in the types', without(pathsOf(tools), CURRENT_TOOLS)],
    ['tools only in the catalogue', without(CURRENT_TOOLS, pathsOf(tools))],
    [
      'parameters only in the types',
      without(pathsOf(agentParameters), ofAgent([...AGENT_PARAMETERS, ...FORMER_AGENT_PARAMETERS])),
    ],
    ['current parameters that are gone or deprecated', without(ofAgent(AGENT_PARAMETERS), liveOf(agentParameters))],
    ['current settings that are gone or deprecated', without(Object.keys(SETTINGS), liveOf(settings))],
    [
      'former settings that are not marked deprecated',
      liveOf(settings).filter((key) => Object.hasOwn(FORMER_SETTINGS, key)),
    ],
  ];
}

function section(title, differences) {
  const lines = differences
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `  ${what}: ${names.join(', ')}`);
  return [title, ...(lines.length > 0 ? lines : ['  no difference'])].join('\n');
}

/** What the newest published types say that the pinned release and the catalogue do not. It never throws. */
export async function driftReport() {
  try {
    const [cli, sdk] = await Promise.all([CLI_PACKAGE, SDK_PACKAGE].map(newestVersion));
    const [pinned, newest] = [await publishedTypes(CURRENT, CURRENT_SDK), await publishedTypes(cli, sdk)];
    const counts = Object.entries(newest).map(([kind, entries]) => `${entries.length} ${kind}`);
    return [
      `Drift: the newest types are those of ${cli} and SDK ${sdk} (${counts.join(', ')}).`,
      section(`Against ${CURRENT}:`, sincePinned(pinned, newest)),
      section('Against the catalogue:', againstCatalogue(newest)),
      section('Against the types of the settings:', againstSettingTypes(newest.settings, pinned.settings)),
    ].join('\n');
  } catch (error) {
    return `Drift could not be worked out: ${error.message}`;
  }
}
