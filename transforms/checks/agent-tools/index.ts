import { CURRENT_TOOLS, formerTool, toolRecord } from '../../../src/catalogue/tools.js';
import { withoutFix } from '../../../src/model/finding.js';
import { nearMiss } from '../../../src/support/suggest.js';
import { unreadBecause } from '../../../src/syntax/agent.js';
import type { Field } from '../../../src/syntax/frontmatter.js';
import { frontmatterListsOf, type ToolEntry, type ToolList } from '../../../src/syntax/tool-lists.js';
import { isAgent, likelyModesOf } from '../../common/agents.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  MANUAL,
  oncePerText,
  remove,
  replace,
  review,
  type Transform,
  textOf,
} from '../../common/kit.js';
import { toolAt, withheldBecause } from './losses.js';

export const listNamed = (doc: Document, key: string): ToolList | undefined =>
  frontmatterListsOf(doc).findLast((list) => list.field?.key === key);

const ZERO_TOOLS = 'This agent would be spawned with zero tools, so it cannot start';
const FOR_ALL = 'For every tool, leave the key out.';
const DENIED = 'is in disallowedTools too';
const ALL_DENIED = `Every tool that it lists ${DENIED}, so this agent starts with no tools at all. Take one out of that list.`;
const ONLY_SPAWNS =
  'Agent is its only tool, so at the depth limit it would be spawned with zero tools. Add one, such as Read.';

interface Loss {
  readonly entry: ToolEntry;
  readonly reason: string;
  readonly meant?: string;
}

const deniedBy = (doc: Document): readonly ToolEntry[] => listNamed(doc, 'disallowedTools')?.entries ?? [];

const hasPattern = ({ specifier = '*' }: ToolEntry): boolean => specifier !== '*';

const meantBy = oncePerText((name) => nearMiss(name, CURRENT_TOOLS));

/** A name that is unknown, but no near miss, may be a gated tool. Every tool but MCP's starts with a capital. */
function lossOf(doc: Document, entry: ToolEntry, context: Context): Loss | undefined {
  const { name } = entry;
  const tool = toolAt(name, context);
  const lost = (reason: string, meant?: string): Loss => ({ entry, reason, meant });
  if (!tool) return lost(`${name} was removed in ${formerTool(name)?.release}`);
  const meant = toolRecord(name) ? undefined : meantBy(name);
  if (meant) return lost(`there is no tool ${name} (did you mean ${meant}?)`, meant);
  if (/^(?!mcp_)[a-z]/.test(name) && !toolRecord(name)) return lost(`there is no tool ${name}`);
  if (deniedBy(doc).some((other) => !hasPattern(other) && toolAt(other.name, context) === tool))
    return lost(`${name} ${DENIED}`);
  if (!withheldBecause(doc, tool, 'subagent', context)) return undefined;
  const reasons = likelyModesOf(doc, context).map((mode) => withheldBecause(doc, tool, mode, context));
  return reasons.every(Boolean) ? lost(reasons[0] as string) : undefined;
}

/** `Read、Grep` is one unknown name to Claude Code, and so is `Ｒｅａｄ`. */
function wideCharacters(text: string, field: Field): Draft {
  const ascii = text.normalize('NFKC').replace(/[、,] */g, ', ');
  const fix = /^[ -~\s]*$/.test(ascii) && !/[(#]/.test(text) ? review(replace(field.value, ascii)) : undefined;
  const keepsSome = text.split(/[,\s]+/).some((name) => CURRENT_TOOLS.includes(name));
  const effect = keepsSome ? 'The names beside them are dropped with no message' : ZERO_TOOLS;
  const message = `Claude Code does not read full-width letters or commas in a list of tools. ${effect}. Use ASCII.`;
  return found(field, keepsSome ? 'silent' : 'error', message, fix);
}

const spawns = ({ name }: ToolEntry): boolean => toolRecord(name)?.spawns === true;

function entryFindings(doc: Document, field: Field, entries: readonly ToolEntry[], context: Context): Draft[] {
  const losses = entries.flatMap((entry) => lossOf(doc, entry, context) ?? []);
  // Beside names such as `search/codebase`, the list is another product's, and a spelling would not mend it.
  const isForeign = losses.some(({ entry, meant }) => !meant && /^[a-z]/.test(entry.name));
  function respelt(...some: Loss[]): Fix {
    const edits = some.flatMap(({ entry, meant }) => (meant ? [replace(entry.nameRange, meant)] : []));
    return isForeign || edits.length === 0 ? MANUAL : review(...edits);
  }
  if (losses.length === entries.length) {
    const reasons = losses.slice(0, 5).map(({ reason }) => reason);
    if (reasons.every((reason) => reason.endsWith(DENIED))) return [found(field, 'silent', ALL_DENIED)];
    const message = `${ZERO_TOOLS}: ${reasons.join('; ')}. List a tool that it can have.`;
    return [found(field, 'error', message, respelt(...losses))];
  }
  // Removed names are their own transform's to report.
  const dropped = losses
    .filter(({ entry }) => toolAt(entry.name, context))
    .map((loss) =>
      found(
        loss.entry,
        loss.meant ? 'silent' : 'stale',
        `This entry is dropped with no message: ${loss.reason}.`,
        respelt(loss),
      ),
    );
  const lost = new Set(losses.map(({ entry }) => entry));
  const onlySpawns = entries.every((entry) => lost.has(entry) || spawns(entry));
  return onlySpawns ? [...dropped, found(field, 'stale', ONLY_SPAWNS)] : dropped;
}

function listFindings(doc: Document, { entries, field, editable }: ToolList, context: Context): Draft[] {
  const text = field ? textOf(doc, field.value) : '';
  // A wildcard, an anchor or a template stands for tools that cannot be told from here.
  if (!field || /(?:^|[\s,["'])[*&{]/.test(text.replace(/\(.*?\)/g, ''))) return [];
  if (/[、\u3000\uff01-\uff5e]/.test(text.replace(/\([^)]*\)|#.*/g, ''))) return [wideCharacters(text, field)];
  if (entries.length === 0)
    return [found(field, 'stale', `With an empty \`tools\`, this agent starts with no tools at all. ${FOR_ALL}`)];
  const drafts = /^["']?(?:all(?: tools)?|inherit)["']?$/i.test(text)
    ? [found(field, 'error', `${ZERO_TOOLS}: this is read as the name of a tool. ${FOR_ALL}`, review(remove(field)))]
    : entryFindings(doc, field, entries, context);
  return editable ? drafts : drafts.map(withoutFix);
}

function patternFinding({ name, nameRange }: ToolEntry): Draft {
  const message = `In disallowedTools, a pattern removes all of ${name} from this agent. Put the rule in \`permissions.deny\`, which binds the main session too.`;
  return found(nameRange, 'silent', message);
}

export const agentTools: Transform = {
  id: 'agent-tools',
  title: 'An agent does not get the tools that it lists',
  explanation:
    'Claude Code drops each entry of `tools` that it cannot give, with no message, and refuses the spawn if none is left: "would be spawned with zero tools". It drops misspelt and lower-case names, names joined by a full-width comma, and tools that this kind of agent never gets. An agent is judged as the subagent, teammate or main agent that the project makes it. A pattern in `disallowedTools` removes the whole tool.\n\nSpellings are corrected after review, as the agent gains that tool. So is `tools: all`, by removing the key. An unknown name that is no near miss may be a gated tool, and is no finding.',
  example: { before: 'tools: Read, Grpe', after: 'tools: Read, Grep' },
  triggers: [],
  isAlwaysFor: isAgent,
  isCheck: true,
  find(doc, context) {
    const tools = listNamed(doc, 'tools');
    const patterns = deniedBy(doc).filter((entry) => hasPattern(entry) && !spawns(entry));
    const drafts = [...patterns.map(patternFinding), ...(tools ? listFindings(doc, tools, context) : [])];
    return drafts.length > 0 && unreadBecause(doc) ? [] : drafts;
  },
};
