import { AGENT_FIELDS } from '../../src/catalogue/agent-fields.js';
import { reaches } from '../../src/catalogue/releases.js';
import { nearMiss } from '../../src/support/suggest.js';
import { unreadBecause } from '../../src/syntax/agent.js';
import { type Field, fieldOf, frontmatterOf, scalarOf } from '../../src/syntax/frontmatter.js';
import { commandLinesOf, hookGroupsOf } from '../../src/syntax/hooks.js';
import { isAgent, modesOf } from '../common/agents.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  oncePerText,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';
import { inEffect } from '../common/usage.js';

const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** `models` or `skill` may be the author's own notes, so a short key counts as misspelt only if two letters are swapped. */
const fieldMeantBy = oncePerText((key): string | undefined => {
  if (AGENT_FIELDS.includes(key)) return undefined;
  if (lettersOf(key) === 'allowedtools') return 'tools';
  const near = AGENT_FIELDS.filter(
    (field) =>
      key !== `${field}s` &&
      `${key}s` !== field &&
      (key.length > 5 || [...field].sort().join() === [...key].sort().join()),
  );
  return AGENT_FIELDS.find((field) => lettersOf(field) === lettersOf(key)) ?? nearMiss(key, near);
});

const keyRangeOf = (doc: Document, { start, key }: Field) => {
  const at = doc.text.indexOf(key, start);
  return { start: at, end: at + key.length };
};

function misspelt(doc: Document): Draft[] {
  const fields = frontmatterOf(doc)?.fields ?? [];
  // Among keys such as `version` and `author`, `mcp_servers` may be the author's own too.
  const hasOwnKeys = fields.filter(({ key }) => !AGENT_FIELDS.includes(key) && !fieldMeantBy(key)).length >= 2;
  return fields.flatMap((field) => {
    const meant = fieldMeantBy(field.key);
    const key = keyRangeOf(doc, field);
    if (!meant) return [];
    if (fieldOf(doc, meant))
      return [found(key, 'stale', `An agent has no \`${field.key}\`; only its \`${meant}\` counts. Remove this.`)];
    if (hasOwnKeys && !/ools$/.test(meant))
      return [found(key, 'stale', `Claude Code does not read \`${field.key}\`. If it should, write \`${meant}\`.`)];
    const effect = meant === 'tools' ? 'this agent has every tool' : 'it is ignored';
    // In `tools`, `mcp__*` names no tool, so the agent would lose them all.
    const fix = /^(?!.*mcp__\*)./s.test(textOf(doc, field.value)) ? review(replace(key, meant)) : undefined;
    const message = `An agent has no \`${field.key}\`, so ${effect}. Write \`${meant}\`.`;
    return [found(key, meant === 'color' ? 'stale' : 'silent', message, fix)];
  });
}

const BYPASS_IGNORED_SINCE = '2.1.223';

const MAX_SKILLS = 32;

/** The agent's hooks that its plugin does not run anyway, each by its script or else its event. */
function hooksOnlyIn(doc: Document, { project }: Context): string[] {
  const field = fieldOf(doc, 'hooks');
  if (!field) return [];
  const home = project.pluginOf(doc)?.home;
  const groups = project.everything().flatMap((other) => (other.homes[0] === home ? hookGroupsOf(other) : []));
  const lost = textOf(doc, field)
    .split(/\b(?=[A-Z][A-Za-z]+:)(?<=\n +|[{,] ?)/)
    .slice(1)
    .flatMap((part) => {
      const event = part.slice(0, part.indexOf(':'));
      const running = groups
        .filter((group) => group.event === event)
        .flatMap(commandLinesOf)
        .join();
      const scripts = part.match(/[\w-]+\.(?:sh|py|[cm]?[jt]s)\b/g);
      return scripts?.filter((script) => !running.includes(script)).map((script) => `${script} on ${event}`) ?? event;
    });
  return [...new Set(lost)];
}

function onField(doc: Document, key: string, impact: Draft['impact'], message: string): Draft[] {
  const field = fieldOf(doc, key);
  const isSet = field && !/^(?:\[\]|\{\}|)$/.test(textOf(doc, field.value));
  return isSet ? [found(keyRangeOf(doc, field), impact, message)] : [];
}

/** A name alone refers to a server that the session has anyway. */
const definesServer = (doc: Document): boolean => /command|url/.test(scalarOf(doc, 'mcpServers')?.text ?? '');

function ignoredInPlugin(doc: Document, context: Context): Draft[] {
  const cause = "A plugin's agent cannot have";
  const lost = hooksOnlyIn(doc, context).join(', ');
  const hooks = lost
    ? `so these never run. Move to hooks/hooks.json, where they fire for every agent unless they test \`agent_type\`: ${lost}.`
    : 'and the plugin runs the same. Remove them.';
  const isPlan = scalarOf(doc, 'permissionMode')?.text === 'plan';
  return [
    ...onField(doc, 'hooks', lost ? 'silent' : 'stale', `${cause} hooks, ${hooks}`),
    ...onField(
      doc,
      'mcpServers',
      definesServer(doc) ? 'silent' : 'stale',
      `${cause} servers, so these do not start. Move them to .mcp.json.`,
    ),
    ...onField(
      doc,
      'permissionMode',
      isPlan ? 'silent' : 'stale',
      `${cause} a permission mode. Use \`tools\` or \`disallowedTools\`.`,
    ),
  ];
}

function ignored(doc: Document, context: Context): Draft[] {
  if (context.project.pluginOf(doc)) return ignoredInPlugin(doc, context);
  const mode = scalarOf(doc, 'permissionMode')?.text;
  const isBypass = mode === 'bypassPermissions' && reaches(context.target, BYPASS_IGNORED_SINCE);
  const bypass = isBypass
    ? onField(doc, 'permissionMode', 'stale', 'This applies only if the session itself bypasses permissions.')
    : [];
  const spawner =
    fieldOf(doc, 'skills') || fieldOf(doc, 'mcpServers') ? modesOf(doc, context).get('teammate') : undefined;
  if (!spawner) return bypass;
  const isInProcess = (inEffect(doc, 'teammateMode', context)?.value ?? 'in-process') === 'in-process';
  const cause = (key: string): string => `${spawner} spawns this agent as a teammate, for which \`${key}\` is ignored.`;
  return [
    ...bypass,
    ...onField(doc, 'skills', 'silent', `${cause('skills')} Tell it in its prompt to load them.`),
    ...(isInProcess && definesServer(doc)
      ? onField(doc, 'mcpServers', 'silent', `${cause('mcpServers')} Configure the servers for the project.`)
      : []),
  ];
}

function surplusSkills(doc: Document): Draft[] {
  const field = fieldOf(doc, 'skills');
  const names =
    field &&
    textOf(doc, field.value)
      .replace(/#.*/g, '')
      .match(/\w[\w:-]*/g);
  const surplus = [...new Set(names)].slice(MAX_SKILLS);
  const message = `Only the first ${MAX_SKILLS} \`skills\` are loaded. Tell the agent to load the rest: ${surplus.join(', ')}.`;
  return field && surplus.length > 0
    ? [{ release: '2.1.295', ...found(keyRangeOf(doc, field), 'silent', message) }]
    : [];
}

export const agentField: Transform = {
  id: 'agent-field',
  title: "A field of an agent's definition is ignored",
  explanation:
    "A misspelt key is ignored, so an agent with `allowed-tools` has every tool. It is corrected after review. Correct keys that a plugin's agent or a teammate cannot have are reported.",
  example: { before: 'allowed-tools: Read, Grep', after: 'tools: Read, Grep' },
  triggers: [],
  isAlwaysFor: isAgent,
  isCheck: true,
  find(doc, context) {
    const drafts = [...misspelt(doc), ...ignored(doc, context), ...surplusSkills(doc)];
    return drafts.length > 0 && unreadBecause(doc) ? [] : drafts;
  },
};
