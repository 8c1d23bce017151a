import { FIELD_RECORDS } from '../../../src/catalogue/agent-fields.js';
import { arrivalOf, type History } from '../../../src/catalogue/history.js';
import { EVENT_RECORDS, HOOK_FORMS } from '../../../src/catalogue/hook-events.js';
import { settingRecords } from '../../../src/catalogue/settings.js';
import { FORMER_TOOLS, TOOLS, toolRecord } from '../../../src/catalogue/tools.js';
import { VARIABLE_RECORDS } from '../../../src/catalogue/variables.js';
import { argumentOf, type Call, callsOf } from '../../../src/syntax/calls.js';
import { frontmatterOf } from '../../../src/syntax/frontmatter.js';
import { hookEventsOf, hookGroupsOf } from '../../../src/syntax/hooks.js';
import { type JsonNode, keyOf, keyRange, propertiesOf, valueNode } from '../../../src/syntax/json.js';
import { toolListsOf } from '../../../src/syntax/tool-lists.js';
import { spawnsOf } from '../../common/calls.js';
import type { Document, Range } from '../../common/kit.js';
import { settingAt } from '../../common/settings.js';
import { usesTeams } from '../../common/usage.js';

/** Something that a file uses, and that older releases lack. */
export interface Need extends Range {
  readonly kind: 'event' | 'call' | 'team' | 'key';
  readonly what: string;
  readonly since: string;
}

function need(kind: Need['kind'], name: string, record: History | undefined, { start, end }: Range): Need[] {
  const since = record && arrivalOf(record);
  return since ? [{ kind, what: `\`${name}\``, since, start, end }] : [];
}

const ofKeys = (kind: Need['kind'], properties: JsonNode[], recordOf: (key: string) => History | undefined): Need[] =>
  properties.flatMap((property) =>
    need(kind, keyOf(property), recordOf(keyOf(property)), keyRange(valueNode(property))),
  );

const ofHook = (hook: JsonNode): Need[] =>
  propertiesOf(hook).flatMap((property) => {
    const value = valueNode(property);
    const form = keyOf(property) === 'type' ? `type: ${value.value}` : keyOf(property);
    return need('key', form, HOOK_FORMS[form], keyRange(value));
  });

const inJson = (doc: Document): Need[] => [
  ...ofKeys('event', hookEventsOf(doc), (event) => EVENT_RECORDS[event]),
  ...hookGroupsOf(doc).flatMap(({ hooks }) => hooks.flatMap(ofHook)),
  ...ofKeys('key', propertiesOf(settingAt(doc)), (key) => settingRecords().get(key)),
  ...ofKeys('key', propertiesOf(settingAt(doc, 'env')), (name) => VARIABLE_RECORDS[name]),
];

function inMarkdown(doc: Document): Need[] {
  const fields = doc.definition === 'agent' ? (frontmatterOf(doc)?.fields ?? []) : [];
  const calls = callsOf(doc).flatMap(({ tool, name, args }) => [
    ...(name ? need('call', tool, TOOLS[tool], name) : []),
    ...args.flatMap(({ key = '', keyRange }) =>
      keyRange ? need('key', `${tool}(${key})`, toolRecord(tool)?.parameters?.[key], keyRange) : [],
    ),
  ]);
  return [
    ...fields.flatMap(({ key, start }) => need('key', key, FIELD_RECORDS[key], { start, end: start + key.length })),
    ...calls,
  ];
}

/** Until TeamCreate went, a `name` alone made no teammate. */
function ofTeam(doc: Document): Need[] {
  const isImplicit = (call: Call): boolean => Boolean(argumentOf(call, 'name')) && !argumentOf(call, 'team_name');
  const spawn = usesTeams(doc) && spawnsOf(doc).find(isImplicit);
  const since = FORMER_TOOLS.TeamCreate.release;
  return spawn ? [{ kind: 'team', what: 'a team with no setup', since, start: spawn.start, end: spawn.end }] : [];
}

export function needsOf(doc: Document): Need[] {
  if (doc.role !== 'live') return [];
  // A rule that allows or denies a missing tool does no harm.
  const tools = toolListsOf(doc)
    .filter(({ purpose }) => purpose === 'tools')
    .flatMap(({ entries }) => entries.flatMap(({ name, nameRange }) => need('key', name, TOOLS[name], nameRange)));
  return [...tools, ...inJson(doc), ...inMarkdown(doc), ...ofTeam(doc)];
}
