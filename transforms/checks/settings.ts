import { reaches } from '../../src/catalogue/releases.js';
import { type OfferedSetting, SETTINGS } from '../../src/catalogue/settings.js';
import { invalidValue, isOff, USER_ONLY_VARIABLE, VARIABLES } from '../../src/catalogue/variables.js';
import {
  addProperty,
  jsonAt,
  keyOf,
  keyRange,
  propertiesOf,
  removeProperty,
  replaceProperty,
  valueNode,
} from '../../src/syntax/json.js';
import { faultsOf } from '../../src/syntax/settings-shape.js';
import { type Document, type Draft, found, review, type Transform } from '../common/kit.js';
import { isShared } from '../common/settings.js';

/** Settings that Claude Code loads from where they lie, or from an action's input. */
const isLoadedSettings = (doc: Document): boolean =>
  doc.kind === 'settings' && (doc.host !== undefined || (doc.scope !== undefined && doc.scope !== 'plugin'));

const FOR_SETTINGS = { triggers: [], isAlwaysFor: isLoadedSettings, isCheck: true } as const;

/** Two faults came with a release, and have a transform of their own. */
const MIGRATIONS = new Map<unknown, string>([
  ['delegate', '2.1.47'],
  [0, '2.1.89'],
]);

const settingsDropped: Transform = {
  ...FOR_SETTINGS,
  id: 'settings-dropped',
  title: 'Claude Code ignores a whole settings file',
  explanation:
    'One known key of the wrong type voids the file, deny rules and hooks included. So do a comment, a trailing comma, an invalid `defaultMode`, and a malformed PreToolUse or PermissionRequest hook. The types are those that the Agent SDK publishes. An unknown key is valid, and a managed file loses only the faulty key.',
  example: {
    before: '"statusLine": "./status.sh"',
    after: '"statusLine": { "type": "command", "command": "./status.sh" }',
  },
  find: (doc, { machine, target }) =>
    faultsOf(doc)
      .filter(({ value, cause }) => {
        const release = /defaultMode|cleanupPeriodDays/.test(cause) ? MIGRATIONS.get(value) : undefined;
        return !release || (machine && reaches(target, release));
      })
      // An action's input may hold an expression, which is no JSON until it is filled in.
      .filter(() => !doc.host || !doc.text.includes('${{'))
      .map((fault) => {
        const message = `Claude Code ignores this whole file, deny rules and hooks included, because ${fault.cause}. Fix that first.`;
        return { blocksOthers: true, ...found(fault, 'silent', message) };
      }),
};

const flagOutsideEnv: Transform = {
  ...FOR_SETTINGS,
  id: 'flag-outside-env',
  title: 'A variable stands outside `env`',
  explanation:
    'At the top level of a settings file, a variable does nothing and draws no warning. It is moved under `env` after review, as it then starts to apply.',
  example: { before: `{ "${VARIABLES.teams.name}": "1" }`, after: `{ "env": { "${VARIABLES.teams.name}": "1" } }` },
  find: (doc) =>
    propertiesOf(jsonAt(doc, []))
      .filter((property) => /^CLAUDE_CODE_[A-Z_\d]+$/.test(keyOf(property)))
      .map((property, index) => {
        const name = keyOf(property);
        const value = valueNode(property);
        const env = jsonAt(doc, ['env']);
        const cause = `${name} does nothing at the top level`;
        if (jsonAt(doc, ['env', name]))
          return found(
            keyRange(value),
            'stale',
            `${cause}, and "env" has it already. Remove this.`,
            review(removeProperty(value)),
          );
        const edits = env
          ? [removeProperty(value), addProperty(doc, env, name, String(value.value))]
          : [replaceProperty(doc, value, 'env', { [name]: String(value.value) })];
        const canMove = !value.children && (env ? env.type === 'object' : index === 0);
        return found(
          keyRange(value),
          'silent',
          `${cause}. Move it under "env".`,
          canMove ? review(...edits) : undefined,
        );
      }),
};

const flagValue: Transform = {
  ...FOR_SETTINGS,
  id: 'flag-value',
  title: 'A flag or setting has a value that Claude Code does not take',
  explanation:
    'A flag is on for `1`, `true`, `yes` and `on`; `enabled` and `2` leave it off. A limit must be a whole number. A model may have any name, so only a near miss of an alias is reported.',
  example: { before: `"${VARIABLES.teams.name}": "enabled"`, after: `"${VARIABLES.teams.name}": "1"` },
  find(doc, { machine }) {
    const variables = Object.values(VARIABLES).flatMap((variable) => {
      const value = jsonAt(doc, ['env', variable.name]);
      const problem = value && value.value !== '' && invalidValue(variable, String(value.value));
      return problem
        ? [found(keyRange(value), 'silent', `This value of ${variable.name} does not work: ${problem}`)]
        : [];
    });
    const keys = Object.entries<OfferedSetting>(SETTINGS).flatMap(([key, { values, warnsAtStart }]) => {
      // teammateMode has a transform of its own.
      const value = key !== 'teammateMode' || machine ? jsonAt(doc, [key]) : undefined;
      const effect = warnsAtStart ? 'stops at start-up with a warning' : 'ignores it';
      const message = `This value of ${key} is not valid, so Claude Code ${effect}. Use one of ${Object.keys(values).join(', ')}.`;
      return value && !Object.hasOwn(values, value.value)
        ? [found(keyRange(value), warnsAtStart ? 'error' : 'silent', message)]
        : [];
    });
    return [...variables, ...keys];
  },
};

/** Keys that a project cannot set at all, each with the release since which that holds. */
const USER_ONLY_KEYS = { autoMode: '2.1.207', pluginConfigs: '2.1.207' };

function userOnlySince(variable: string): string {
  if (/OTEL|TELEMETRY|TRACING/.test(variable)) return '2.1.282';
  return variable.endsWith('ATTACHMENTS') ? '2.1.290' : '2.1.251';
}

const projectScope: Transform = {
  ...FOR_SETTINGS,
  id: 'project-scope',
  title: 'A setting that only a user can make',
  explanation:
    'Project and local settings cannot set `dialogExpiry`, `autoMode` or `pluginConfigs`, accept messages from other sessions, move the configuration or temporary folders, or send telemetry elsewhere. These are reported and not moved: in user settings they would apply to every repository.',
  example: { before: '{ "dialogExpiry": "10m", "theme": "dark" }', after: '{ "theme": "dark" }' },
  find(doc): Draft[] {
    if (!isShared(doc)) return [];
    const ignoredAt = (path: string[], release: string): Draft[] => {
      const value = jsonAt(doc, path);
      const message = `Claude Code ignores ${path.at(-1)} with this value in project and local settings. Remove it; whoever wants it sets it in their user settings.`;
      return value ? [{ release, ...found(keyRange(value), 'silent', message) }] : [];
    };
    // Turning telemetry off still works from a project.
    const variables = propertiesOf(jsonAt(doc, ['env'])).filter(
      (property) =>
        USER_ONLY_VARIABLE.test(keyOf(property)) &&
        !isOff(valueNode(property).value) &&
        valueNode(property).value !== 'none',
    );
    return [
      ...Object.entries<OfferedSetting>(SETTINGS).flatMap(([key, { since, userOnly }]) =>
        userOnly?.includes(jsonAt(doc, [key])?.value) ? ignoredAt([key], since) : [],
      ),
      ...Object.entries(USER_ONLY_KEYS).flatMap(([key, release]) => ignoredAt([key], release)),
      ...variables.map(keyOf).flatMap((name) => ignoredAt(['env', name], userOnlySince(name))),
    ];
  },
};

export const SETTINGS_CHECKS: readonly Transform[] = [settingsDropped, flagOutsideEnv, flagValue, projectScope];
