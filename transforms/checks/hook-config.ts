import { HOOK_EVENTS, STRICT_EVENTS } from '../../src/catalogue/hook-events.js';
import { CURRENT_TOOLS } from '../../src/catalogue/tools.js';
import { nearMiss } from '../../src/support/suggest.js';
import { hookEventsOf, hookGroupsOf, TOOL_EVENT } from '../../src/syntax/hooks.js';
import {
  indentUnit,
  itemsOf,
  type JsonNode,
  jsonAt,
  keyOf,
  keyRange,
  memberAt,
  nodeRange,
  propertiesOf,
  stringRange,
  valueNode,
} from '../../src/syntax/json.js';
import { eventFaults } from '../../src/syntax/settings-shape.js';
import { matcherListsOf } from '../../src/syntax/tool-lists.js';
import {
  type Document,
  type Draft,
  type Fix,
  found,
  type Range,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';

/** Events that stand together go into a new "hooks" key, in their place. */
function wrapperFix(doc: Document, root: JsonNode, events: readonly JsonNode[]): Fix | undefined {
  const properties = propertiesOf(root);
  const first = events[0] as JsonNode;
  const last = events.at(-1) as JsonNode;
  const areTogether = properties.indexOf(last) - properties.indexOf(first) === events.length - 1;
  if (!areTogether || memberAt(root, 'hooks')) return undefined;
  const range = { start: nodeRange(first).start, end: nodeRange(last).end };
  const text = textOf(doc, range);
  if (!textOf(doc, nodeRange(root)).includes('\n')) return review(replace(range, `"hooks": { ${text} }`));
  const unit = indentUnit(doc);
  const indented = text.replace(/\n(?=[^\r\n])/g, `\n${unit}`);
  return review(replace(range, `"hooks": {\n${unit}${unit}${indented}\n${unit}}`));
}

function missingWrapper(doc: Document): Draft[] {
  const root = jsonAt(doc, []);
  const events = propertiesOf(root).filter((property) => HOOK_EVENTS.includes(keyOf(property)));
  if (!root || !events[0]) return [];
  const message = `${keyOf(events[0])} stands outside the "hooks" key, so its hooks never run. Put each event under "hooks".`;
  const place = keyRange(valueNode(events[0]));
  return [{ blocksOthers: true, ...found(place, 'silent', message, wrapperFix(doc, root, events)) }];
}

const misspeltEvents = (doc: Document): Draft[] =>
  hookEventsOf(doc).flatMap((property) => {
    const event = keyOf(property);
    const key = keyRange(valueNode(property));
    const meant = HOOK_EVENTS.includes(event) ? undefined : nearMiss(event.replace(/[-_]/g, ''), HOOK_EVENTS);
    const fix =
      meant && !hookEventsOf(doc).some((other) => keyOf(other) === meant) ? review(replace(key, meant)) : undefined;
    return meant
      ? [found(key, 'silent', `There is no event of this name, so these hooks never run. Write ${meant}.`, fix)]
      : [];
  });

function deadMatchers(doc: Document): Draft[] {
  const misspelt = matcherListsOf(doc, TOOL_EVENT).flatMap(({ entries, matchesParts }) =>
    (matchesParts ? [] : entries).flatMap((entry) => {
      const meant = CURRENT_TOOLS.find(
        (tool) => tool !== entry.name && tool.toLowerCase() === entry.name.toLowerCase(),
      );
      const isCovered = entries.some(({ name }) => name === meant);
      const message = `A matcher is case-sensitive, so this hook never fires for ${meant}. Write ${meant}.`;
      return meant && !isCovered ? [found(entry, 'silent', message, review(replace(entry, meant)))] : [];
    }),
  );
  const rules = hookGroupsOf(doc).flatMap(({ event, matcher }) => {
    const tool = TOOL_EVENT.test(event)
      ? /^([A-Z]\w+)\((?![.?|]|\)|[A-Z]\w*[|)])[^|]*\)$|^(tool)(?:_name)? ==/.exec(matcher?.value ?? '')
      : null;
    const start = matcher ? stringRange(matcher).start : 0;
    // In a regular expression, `||` is an empty alternative.
    const effect = matcher?.value.includes('||') ? 'fires for every tool' : 'never fires';
    const message = `A matcher is a pattern for the name of the tool, so this hook ${effect}. Write \`Edit|Write\` for two tools, and put a rule such as \`Bash(git *)\` in the hook's "if".`;
    return tool ? [found({ start, end: start + (tool[1] ?? 'tool').length }, 'silent', message)] : [];
  });
  return [...misspelt, ...rules];
}

/** E.g. `["Edit", "Write"]` as "Edit|Write". */
function joinedMatcher(doc: Document, key: Range): Fix | undefined {
  const matcher = hookGroupsOf(doc)
    .map(({ node }) => memberAt(node, 'matcher'))
    .find((node) => node && keyRange(node).start === key.start);
  const names = itemsOf(matcher)
    .map(({ value }) => value)
    .join('|');
  return matcher && /^\w[\w|.*-]*$/.test(names) ? review(replace(nodeRange(matcher), `"${names}"`)) : undefined;
}

/** A faulty hook of a strict event voids a settings file, which `settings-dropped` tells. */
const refusedHooks = (doc: Document): Draft[] =>
  hookEventsOf(doc).flatMap((property) => {
    const event = keyOf(property);
    const isStrict = STRICT_EVENTS.includes(event);
    if (!HOOK_EVENTS.includes(event) || (isStrict && doc.kind === 'settings')) return [];
    const effect = isStrict ? 'Claude Code does not load this plugin' : 'This hook never runs';
    return eventFaults(event, valueNode(property)).map((fault) =>
      found(fault, 'silent', `${effect}, because ${fault.cause}.`, joinedMatcher(doc, fault)),
    );
  });

function unsupportedHook(event: string, hook: JsonNode): Draft[] {
  const type = memberAt(hook, 'type');
  const option = /\$\{user_config\.(\w+)/.exec(memberAt(hook, 'args') ? '' : memberAt(hook, 'command')?.value)?.[1];
  const neverRuns = (release: string, cause: string): Draft[] =>
    type ? [{ release, ...found(stringRange(type), 'silent', `This hook never runs, because ${cause}.`) }] : [];
  if (option)
    return neverRuns(
      '2.1.207',
      `a shell command cannot hold \`user_config\`. Use "$CLAUDE_PLUGIN_OPTION_${option.toUpperCase()}"`,
    );
  const isAgent = event === 'PermissionRequest' && type?.value === 'agent';
  return isAgent ? neverRuns('2.1.280', 'an agent cannot answer a PermissionRequest. Use a command hook') : [];
}

export const hookConfig: Transform = {
  id: 'hook-config',
  title: 'A hook that nothing can trigger',
  explanation:
    'Hooks never run if their events are not under `hooks`, if an event is misspelt, if a group is malformed, or if the matcher is a list, in the wrong case or a permission rule. What has one clear meaning is corrected after review.',
  example: { before: '{ "Stop": [] }', after: '{ "hooks": { "Stop": [] } }' },
  triggers: [],
  isAlwaysFor: (doc) => doc.role === 'live' && (doc.kind === 'settings' || doc.kind === 'hooks'),
  isCheck: true,
  find: (doc) => [
    ...missingWrapper(doc),
    ...misspeltEvents(doc),
    ...deadMatchers(doc),
    ...refusedHooks(doc),
    ...hookGroupsOf(doc).flatMap(({ event, hooks }) => hooks.flatMap((hook) => unsupportedHook(event, hook))),
  ],
};
