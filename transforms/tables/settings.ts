import { releaseSpan } from '../../src/catalogue/releases.js';
import { FORMER_SETTINGS, type FormerSettingName } from '../../src/catalogue/settings.js';
import {
  addProperty,
  addPropertyAfter,
  type JsonNode,
  keyOf,
  keyRange,
  propertiesOf,
  propertyRange,
  removeProperty,
  replaceProperty,
  valueNode,
} from '../../src/syntax/json.js';
import {
  type Document,
  type Fix,
  found,
  type Impact,
  MANUAL,
  replace,
  review,
  safe,
  safeIf,
  type Transform,
} from '../common/kit.js';
import { isShared, settingAt } from '../common/settings.js';

interface Row extends Pick<Transform, 'id' | 'release' | 'title' | 'explanation' | 'example'> {
  readonly path: readonly string[];
  /** Without it, the key is stale whatever its value. */
  readonly when?: (value: JsonNode, doc: Document) => boolean;
  readonly impact: Impact;
  readonly message: string;
  readonly fix?: (value: JsonNode, doc: Document) => Fix;
}

const VOIDS_FILE = 'so Claude Code ignores this whole file, deny rules and hooks included';

const ROWS: readonly Row[] = [
  {
    id: 'co-authored-by',
    release: '2.0.62',
    path: ['includeCoAuthoredBy'],
    impact: 'stale',
    message: '`includeCoAuthoredBy` is deprecated. Use `attribution`.',
    fix(value, doc) {
      const attribution = settingAt(doc, 'attribution');
      if (settingAt(doc, 'attribution', 'commit') || settingAt(doc, 'attribution', 'pr'))
        return safe(removeProperty(value));
      if (attribution && value.value === false) {
        const [first] = propertiesOf(attribution).map(valueNode);
        const additions = first && ['commit', 'pr'].map((key) => addPropertyAfter(doc, first, key, ''));
        return additions ? safe(removeProperty(value), ...additions) : MANUAL;
      }
      return value.value === false
        ? safe(replaceProperty(doc, value, 'attribution', { commit: '', pr: '' }))
        : review(removeProperty(value));
    },
    title: '`includeCoAuthoredBy` is now `attribution`',
    explanation:
      'The old key is still honoured. `false` becomes empty attribution texts. Beside an `attribution` that sets `commit` or `pr`, which then wins, it is removed. Removing `true` needs review, as it may override a `false` in another scope.',
    example: { before: '"includeCoAuthoredBy": false', after: '"attribution": { "commit": "", "pr": "" }' },
  },
  {
    id: 'delegate-mode',
    release: '2.1.47',
    path: ['permissions', 'defaultMode'],
    when: ({ value }) => value === 'delegate',
    impact: 'silent',
    message: `"delegate" is no longer a permission mode, ${VOIDS_FILE}. Removing it puts every rule here back in force.`,
    fix: (value) => review(removeProperty(value)),
    title: '`defaultMode: "delegate"` voids its settings file',
    explanation:
      'The value fails validation, and Claude Code drops the whole file. Removing it needs review, as the allow rules in the file start to apply again too. The nearest thing to delegate mode is a lead agent with narrow `tools`.',
    example: {
      before: '"permissions": { "defaultMode": "delegate", "deny": ["WebFetch"] }',
      after: '"permissions": { "deny": ["WebFetch"] }',
    },
  },
  {
    id: 'cleanup-period',
    release: '2.1.89',
    path: ['cleanupPeriodDays'],
    when: ({ value }) => value === 0,
    impact: 'silent',
    message: `0 is not a valid period, ${VOIDS_FILE}. Use 1 to keep as little as possible; without the key, transcripts stay for 30 days.`,
    title: '`cleanupPeriodDays: 0` voids its settings file',
    explanation:
      'It meant "keep nothing". No valid value means that, so it is reported: 1 comes nearest, and without the key transcripts are kept for 30 days.',
    example: { before: '"cleanupPeriodDays": 0', after: '"cleanupPeriodDays": 1' },
  },
  {
    id: 'voice-enabled',
    release: '2.1.92',
    path: ['voiceEnabled'],
    impact: 'stale',
    message: '`voiceEnabled` is deprecated. Use `voice.enabled`.',
    fix(value, doc) {
      const voice = settingAt(doc, 'voice');
      if (settingAt(doc, 'voice', 'enabled')) return safe(removeProperty(value));
      if (value.type !== 'boolean' || (voice && voice.type !== 'object')) return MANUAL;
      return voice
        ? safe(removeProperty(value), addProperty(doc, voice, 'enabled', value.value))
        : safe(replaceProperty(doc, value, 'voice', { enabled: value.value }));
    },
    title: '`voiceEnabled` is now `voice.enabled`',
    explanation:
      'The old key is still honoured, and is moved. Where both are set the new one wins, and the old one is removed.',
    example: { before: '"voiceEnabled": true', after: '"voice": { "enabled": true }' },
  },
  {
    id: 'skill-description-limit',
    release: '2.1.105',
    path: ['maxSkillDescriptionChars'],
    impact: 'silent',
    message:
      'Claude Code does not read `maxSkillDescriptionChars`. As `skillListingMaxDescChars` the limit starts to apply.',
    fix: (value, doc) =>
      settingAt(doc, 'skillListingMaxDescChars')
        ? safe(removeProperty(value))
        : review(replace(keyRange(value), 'skillListingMaxDescChars')),
    title: '`maxSkillDescriptionChars` is spelled `skillListingMaxDescChars`',
    explanation:
      'The first name appeared in the docs, but Claude Code ignores it. The rename needs review, as the limit then starts to apply.',
    example: { before: '"maxSkillDescriptionChars": 400', after: '"skillListingMaxDescChars": 400' },
  },
  {
    id: 'project-auto-mode',
    release: '2.1.142',
    path: ['permissions', 'defaultMode'],
    when: ({ value }, doc) => value === 'auto' && isShared(doc),
    impact: 'silent',
    message:
      'A project cannot choose auto mode, so sessions start in the default mode. Remove this; whoever wants it sets it in their user settings.',
    title: 'Project settings cannot choose auto mode',
    explanation:
      '`defaultMode: "auto"` is ignored in project and local settings. It is reported and not moved: in user settings it would apply to every repository.',
    example: { before: '"permissions": { "defaultMode": "auto" }', after: '"permissions": {}' },
  },
  {
    id: 'disable-artifact',
    release: '2.1.242',
    path: ['disableArtifact'],
    impact: 'stale',
    message: '`disableArtifact` is deprecated. Use `enableArtifact: false` to turn artifacts off.',
    fix(value, doc) {
      const current = settingAt(doc, 'enableArtifact');
      if (value.value !== true) return safeIf(current !== undefined, removeProperty(value));
      if (current) return current.value === false ? safe(removeProperty(value)) : MANUAL;
      return safe(replaceProperty(doc, value, 'enableArtifact', false));
    },
    title: '`disableArtifact` is now `enableArtifact: false`',
    explanation:
      'The old key is still honoured. `true` is converted. `false` is removed after review, as it may override another scope; it never becomes `enableArtifact: true`.',
    example: { before: '"disableArtifact": true', after: '"enableArtifact": false' },
  },
  {
    id: 'project-bypass-mode',
    release: '2.1.257',
    path: ['permissions', 'defaultMode'],
    when: ({ value }, doc) => value === 'bypassPermissions' && isShared(doc),
    impact: 'silent',
    message:
      'A project cannot bypass permissions, so sessions start in the default mode. Remove this; pass --permission-mode where it is wanted.',
    title: 'Project settings cannot bypass permissions',
    explanation:
      '`defaultMode: "bypassPermissions"` is ignored in project and local settings. It is reported and not moved: in user settings it would apply to every repository.',
    example: { before: '"permissions": { "defaultMode": "bypassPermissions" }', after: '"permissions": {}' },
  },
];

const UNUSED: readonly FormerSettingName[] = [
  'permissionExplainerEnabled',
  'keybindingFlavor',
  'taskOutputMaxChars',
  'pluginDigests',
  'feedbackDrafts',
];

const unusedSettings: Transform = {
  id: 'unused-settings',
  ...releaseSpan(UNUSED.map((key) => FORMER_SETTINGS[key])),
  title: 'Settings that do nothing any more',
  explanation: `These keys are removed, at the top level and in each of \`extraKnownMarketplaces\`.\n\n${UNUSED.map((key) => `- \`${key}\` (${FORMER_SETTINGS[key]})`).join('\n')}`,
  example: { before: '{ "taskOutputMaxChars": 9000, "theme": "dark" }', after: '{ "theme": "dark" }' },
  triggers: UNUSED,
  find(doc) {
    const parents = [
      [],
      ...propertiesOf(settingAt(doc, 'extraKnownMarketplaces')).map((market) => [
        'extraKnownMarketplaces',
        keyOf(market),
      ]),
    ];
    return UNUSED.flatMap((key) =>
      parents
        .flatMap((parent) => settingAt(doc, ...parent, key) ?? [])
        .map((value) => ({
          ...found(
            propertyRange(value),
            'stale',
            `\`${key}\` has no effect any more. Remove it.`,
            safe(removeProperty(value)),
          ),
          release: FORMER_SETTINGS[key],
        })),
    );
  },
};

export const SETTING_TRANSFORMS: readonly Transform[] = [
  ...ROWS.map(
    ({ path, when, impact, message, fix, ...row }): Transform => ({
      ...row,
      triggers: path.slice(-1),
      find(doc) {
        const value = settingAt(doc, ...path);
        if (!value || when?.(value, doc) === false) return [];
        const range = value.children ? keyRange(value) : propertyRange(value);
        return [{ blocksOthers: message.includes(VOIDS_FILE), ...found(range, impact, message, fix?.(value, doc)) }];
      },
    }),
  ),
  unusedSettings,
];
