import { HOOK_TYPES, STRICT_EVENTS } from '../catalogue/hook-events.js';
import { settingRecords } from '../catalogue/settings.js';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { oncePer } from '../support/once.js';
import {
  itemsOf,
  type JsonNode,
  jsonAt,
  jsonProblemOf,
  keyOf,
  keyRange,
  memberAt,
  propertiesOf,
  valueNode,
} from './json.js';

/** What makes Claude Code drop a whole settings file. The range is a key, never a value. */
export interface Fault extends Range {
  readonly cause: string;
  readonly value?: unknown;
}

const at = (value: JsonNode, cause: string): Fault => ({
  ...(value.parent?.type === 'property' ? keyRange(value) : { start: value.offset, end: value.offset + 1 }),
  cause,
  value: value.value,
});

/** What a key demands beyond its type and its texts, if this value falls short. */
function furtherDemand(path: string, value: JsonNode): string | undefined {
  if (path === 'cleanupPeriodDays' && !(Number.isInteger(value.value) && value.value > 0)) return 'must be 1 or more';
  if (path.endsWith('abledMcpjsonServers') && value.value === '*') return 'must be an array of names';
  const lacking = path === 'statusLine' && ['type', 'command'].find((member) => !memberAt(value, member));
  return lacking ? `needs a \`${lacking}\`` : undefined;
}

function demandOn(path: string, value: JsonNode): string | undefined {
  const { type, oneOf } = settingRecords().get(path) ?? {};
  if (type && !type.includes(value.type))
    return `must be ${/^[ao]/.test(type) ? 'an' : 'a'} ${type.replace(' or null', '')}`;
  const texts = oneOf?.split(' ');
  if (texts && value.type === 'string' && !texts.includes(value.value)) return `must be one of ${texts.join(', ')}`;
  return furtherDemand(path, value);
}

/** The faults of a value's members, down to the depth that the catalogue describes. */
function faultsBelow(value: JsonNode | undefined, prefix = ''): Fault[] {
  const every = `${prefix}*`;
  const members = settingRecords().has(every)
    ? [...itemsOf(value), ...propertiesOf(value).map(valueNode)].map((member) => ({ path: every, member }))
    : propertiesOf(value).map((property) => ({ path: prefix + keyOf(property), member: valueNode(property) }));
  return members
    .filter(({ path }) => settingRecords().has(path))
    .flatMap(({ path, member }) => {
      const demand = demandOn(path, member);
      return [...(demand ? [at(member, `\`${path}\` ${demand}`)] : []), ...faultsBelow(member, `${path}.`)];
    });
}

function hookFault(event: string, hook: JsonNode): Fault[] {
  const type = memberAt(hook, 'type');
  const timeout = memberAt(hook, 'timeout');
  if (!type || !Object.hasOwn(HOOK_TYPES, type.value))
    return [at(type ?? hook, `the \`type\` of a ${event} hook must be one of ${Object.keys(HOOK_TYPES).join(', ')}`)];
  const needed = HOOK_TYPES[type.value] as string;
  if (memberAt(hook, needed)?.type !== 'string') return [at(type, `a ${event} hook needs a string as \`${needed}\``)];
  return timeout && !(timeout.type === 'number' && timeout.value > 0)
    ? [at(timeout, `the \`timeout\` of a ${event} hook must be a number above 0`)]
    : [];
}

export function eventFaults(event: string, groups: JsonNode): Fault[] {
  if (groups.type !== 'array') return groups.type === 'null' ? [] : [at(groups, `\`${event}\` must be an array`)];
  return itemsOf(groups).flatMap((group) => {
    const matcher = memberAt(group, 'matcher');
    const hooks = memberAt(group, 'hooks');
    if (matcher && matcher.type !== 'string') return [at(matcher, `a ${event} \`matcher\` must be a string`)];
    if (hooks?.type !== 'array') return [at(hooks ?? group, `a ${event} group needs a \`hooks\` array`)];
    return itemsOf(hooks).flatMap((hook) => hookFault(event, hook));
  });
}

/** An unknown key is valid. A managed file loses only the faulty key. */
export const faultsOf = oncePer((doc: Document): Fault[] => {
  const problem = jsonProblemOf(doc);
  if (problem)
    return problem.malformed
      ? [{ start: problem.offset, end: problem.offset, cause: `it is not valid JSON: ${problem.cause}` }]
      : [];
  if (doc.scope === 'managed') return [];
  const hooks = jsonAt(doc, ['hooks']);
  const misplaced = [jsonAt(doc, []), jsonAt(doc, ['hooks', 'hooks'])]
    .flatMap(propertiesOf)
    .filter((event) => STRICT_EVENTS.includes(keyOf(event)) && itemsOf(valueNode(event)).length > 0);
  return [
    ...faultsBelow(jsonAt(doc, [])),
    ...misplaced.map((event) => at(valueNode(event), `\`${keyOf(event)}\` must be directly under \`hooks\``)),
    ...(hooks && itemsOf(hooks).some(({ type }) => type === 'object')
      ? [at(hooks, '`hooks` must be an object with a key for each event')]
      : []),
    ...propertiesOf(hooks).flatMap((event) =>
      STRICT_EVENTS.includes(keyOf(event)) ? eventFaults(keyOf(event), valueNode(event)) : [],
    ),
  ];
});
