import { CURRENT_TOOLS, formerTool, resolveTool } from '../../../src/catalogue/tools.js';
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
  type Impact,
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

interface Loss {
  readonly entry: ToolEntry;
  readonly reason: string;
  /** How bad it is while other tools remain. */
  readonly impact: Impact;
  readonly meant?: string;
}

const meantBy = oncePerText((name) => (CURRENT_TOOLS.includes(name) ? undefined : nearMiss(name, CURRENT_TOOLS)));

/** A name that is unknown, but no near miss, may be a gated tool. Every tool but MCP's starts with a capital. */
function lossOf(doc: Document, entry: ToolEntry, denied: readonly ToolEntry[], context: Context): Loss | undefined {
  const { name } = entry;
  const tool = toolAt(name, context);
  const lost = (reason: string, impact: Impact = 'stale', meant?: string): Loss => ({ entry, reason, impact, meant });
  if (!tool) return lost(`${name} was removed in ${formerTool(name)?.release}`);
  const meant = formerTool(name) ? undefined : meantBy(tool);
  if (meant) return lost(`there is no tool ${name} (did you mean ${meant}?)`, 'silent', meant);
  if (/^(?!mcp_)[a-z]/.test(name) && !CURRENT_TOOLS.includes(name)) return lost(`there is no tool ${name}`);
  if (denied.some((other) => toolAt(other.name, context) === tool)) return lost(`${name} is in disallowedTools too`);
  if (!withheldBecause(doc, tool, 'subagent', context)) return undefined;
  const reasons = likelyModesOf(doc, context).map((mode) => withheldBecause(doc, tool, mode, context));
  return reasons.every(Boolean) ? lost(reasons[0] as string) : undefined;
}

/** `Read、Grep` is one unknown name to Claude Code, and so is `Ｒｅａｄ`. */
function wideCharacters(doc: Document, field: Field): Draft[] {
  const text = textOf(doc, field.value);
  if (!/[、\u3000\uff01-\uff5e]/.test(text.replace(/\([^)]*\)|#.*/g, ''))) return [];
  const ascii = text.normalize('NFKC').replace(/[、,] */g, ', ');
  const fix = /^[ -~\s]*$/.test(ascii) && !/[(#]/.test(text) ? review(replace(field.value, ascii)) : undefined;
  const keepsSome = text.split(/[,\s]+/).some((name) => CURRENT_TOOLS.includes(name));
  const effect = keepsSome ? 'The names beside them are dropped with no message' : ZERO_TOOLS;
  return [
    found(
      field,
      keepsSome ? 'silent' : 'error',
      `Claude Code does not read full-width letters or commas in a list of tools. ${effect}. Use ASCII.`,
      fix,
    ),
  ];
}

function listFindings(
  doc: Document,
  { entries, field, editable }: ToolList,
  denied: readonly ToolEntry[],
  context: Context,
): Draft[] {
  // A wildcard, an anchor or a template stands for tools that cannot be told from here.
  if (!field || /(?:^|[\s,["'])[*&{]/.test(textOf(doc, field.value).replace(/\(.*?\)/g, ''))) return [];
  const onList = (impact: Impact, message: string, fix?: Fix): Draft[] => [
    found(field, impact, message, editable ? fix : undefined),
  ];
  const wide = wideCharacters(doc, field);
  if (wide.length > 0) return wide;
  if (/^["']?(?:all(?: tools)?|inherit)["']?$/i.test(textOf(doc, field.value)))
    return onList(
      'error',
      `${ZERO_TOOLS}: this is read as the name of a tool. For every tool, leave the key out.`,
      review(remove(field)),
    );
  if (entries.length === 0)
    return onList(
      'stale',
      'With an empty `tools`, this agent starts with no tools at all. For every tool, leave the key out.',
    );

  const losses = entries.flatMap((entry) => lossOf(doc, entry, denied, context) ?? []);
  // Beside names such as `search/codebase`, the list is another product's, and a spelling would not mend it.
  const isForeign = losses.some(({ entry, meant }) => !meant && /^[a-z]/.test(entry.name));
  const respell = ({ entry, meant }: Loss) => (meant && !isForeign ? [replace(entry.nameRange, meant)] : []);
  if (losses.length === entries.length) {
    const reasons = losses.slice(0, 5).map(({ reason }) => reason);
    const edits = losses.flatMap(respell);
    return reasons.every((reason) => reason.endsWith('disallowedTools too'))
      ? onList(
          'silent',
          'Every tool that it lists is in disallowedTools too, so this agent starts with no tools at all. Take one out of that list.',
        )
      : onList(
          'error',
          `${ZERO_TOOLS}: ${reasons.join('; ')}. List a tool that it can have.`,
          edits.length > 0 ? review(...edits) : undefined,
        );
  }
  const onlySpawns =
    entries.length === losses.length + 1 &&
    entries.some(({ name }) => resolveTool(name) === 'Agent') &&
    !losses.some(({ entry }) => resolveTool(entry.name) === 'Agent');
  return [
    // Removed names are their own transform's to report.
    ...losses
      .filter(({ entry }) => toolAt(entry.name, context))
      .map((loss) =>
        found(
          loss.entry,
          loss.impact,
          `This entry is dropped with no message: ${loss.reason}.`,
          loss.meant && editable && !isForeign ? review(...respell(loss)) : undefined,
        ),
      ),
    ...(onlySpawns
      ? onList(
          'stale',
          'Agent is its only tool, so at the depth limit it would be spawned with zero tools. Add one, such as Read.',
        )
      : []),
  ];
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
    const [tools, denied = []] = [listNamed(doc, 'tools'), listNamed(doc, 'disallowedTools')?.entries];
    const narrowed = denied
      .filter(({ name, specifier = '*' }) => specifier !== '*' && resolveTool(name) !== 'Agent')
      .map((entry) =>
        found(
          entry.nameRange,
          'silent',
          `In disallowedTools, a pattern removes all of ${entry.name} from this agent. Put the rule in \`permissions.deny\`, which binds the main session too.`,
        ),
      );
    const drafts = [
      ...narrowed,
      ...(tools
        ? listFindings(
            doc,
            tools,
            denied.filter(({ specifier = '*' }) => specifier === '*'),
            context,
          )
        : []),
    ];
    return drafts.length > 0 && unreadBecause(doc) ? [] : drafts;
  },
};
