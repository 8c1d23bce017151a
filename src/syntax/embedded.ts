import { type Document, documentWith, isJson, type Kind, type Role } from '../model/document.js';
import { lineRange, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf, tailOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { actionStepsOf } from './actions.js';
import { hookGroupsOf } from './hooks.js';
import { type JsonNode, jsonAt, propertiesOf, stringRange, valueNode } from './json.js';
import { fenceAt, fencesOf } from './outline.js';
import { sdkOptionsOf } from './sdk.js';
import { type YamlNode, yamlContent, yamlKey, yamlTreeOf, yamlValue } from './yaml.js';

/** Text of one language inside a file of another, such as the script under a workflow's `run:`. */
export interface Embedded extends Range {
  readonly doc: Document;
  /** The host's offset for one of its own. */
  toHost(offset: number): number;
  /** New text as the host must hold it. Absent where the text is only reported on. */
  readonly encode?: (text: string) => string;
}

/** Whether a part's text, which may show `sign`, is taken. */
type Filter = (text: string, sign: RegExp) => boolean;

/** What is worth parsing in a file that is not Claude Code's own: its command or one of its variables. */
const OURS = /\bclaude |CLAUDE_|ANTHROPIC_/;
const OURS_IN_JSON =
  /\bclaude |CLAUDE_(?!PROJECT_DIR|PLUGIN_ROOT)|(?<!")\$\{CLAUDE_PLUGIN_ROOT|ANTHROPIC_|tool_(?:name|input)/;

const asItIs = (text: string): string => text;

/** In YAML or a list item, the `EOF` of a here-document is indented. Its indent moves to the line above, so offsets stay. */
function withHeredocsClosed(script: string): string {
  const ends = new Set(matchesOf(/<<-? ?["']?(\w+)/g, script).map((match) => match[1]));
  if (ends.size === 0) return script;
  return script.replace(/(\r?\n)( +)(\w+)$/gm, (line, lineEnd, indent, word) =>
    ends.has(word) ? indent + lineEnd + word : line,
  );
}

function part(host: Document, range: Range, kind: Kind, role: Role, text = textOf(host, range)): Embedded {
  const added = text.length - (range.end - range.start);
  return {
    start: range.start,
    end: range.end,
    doc: documentWith(host, { text, kind, role, host, scope: undefined, definition: undefined }),
    toHost: (offset) => range.start + Math.max(0, offset - added),
    encode: asItIs,
  };
}

const readOnly = (embedded: Embedded): Embedded => ({ ...embedded, encode: undefined });

function inJsonString(host: Document, node: JsonNode): Embedded {
  const range = stringRange(node);
  const starts = matchesOf(/\\u.{4}|\\?./gs, textOf(host, range)).map(({ index }) => range.start + index);
  return {
    ...part(host, range, 'shell', host.role, node.value),
    toHost: (offset) => starts[offset] ?? range.end,
    encode: (text) => JSON.stringify(text).slice(1, -1),
  };
}

const inJson = (doc: Document, takes: Filter): Embedded[] =>
  (doc.kind === 'package'
    ? propertiesOf(jsonAt(doc, ['scripts'])).map(valueNode)
    : hookGroupsOf(doc).flatMap((group) => group.commands)
  )
    .filter((node) => node.type === 'string' && takes(node.value, OURS_IN_JSON))
    .map((node) => inJsonString(doc, node));

function inYaml(doc: Document, takes: Filter): Embedded[] {
  const inScalar = (node: YamlNode | undefined, kind: Kind, role: Role, program = ''): Embedded[] => {
    const content = yamlContent(doc, node);
    if (!content) return [];
    const raw = textOf(doc, content);
    const text = kind === 'shell' && (content.isFolded || program) ? raw.replace(/[\r\n]/g, ' ') : raw;
    // GitHub fills in `${{ … }}` before a shell sees it.
    const filled = text.replace(/\$\{\{.*?\}\}/g, (expression) => '$_'.padEnd(expression.length, '_'));
    return [part(doc, content, kind, role, kind === 'shell' ? program + withHeredocsClosed(filled) : raw)];
  };
  const scripts = takes(doc.text, OURS)
    ? yamlTreeOf(doc)
        .nodes.filter((pair) => /^(?:run|(?:before_)?script|command|cmds?)$/.test(yamlKey(pair) ?? ''))
        .flatMap(({ children: [, value] }) => (value?.type === 'list' ? value.children : [value]))
        .filter((node) => node && takes(textOf(doc, node), OURS))
    : [];
  return [
    ...scripts.flatMap((node) => inScalar(node, 'shell', doc.role)),
    ...actionStepsOf(doc).flatMap(({ inputs }) => [
      ...inScalar(yamlValue(inputs, 'prompt'), 'markdown', 'live'),
      ...inScalar(yamlValue(inputs, 'claude_args'), 'shell', 'live', 'claude -p '),
      ...inScalar(yamlValue(inputs, 'settings'), 'settings', 'live').filter(({ doc }) => /^\s*\{/.test(doc.text)),
    ]),
  ];
}

const FENCE_KINDS: Readonly<Record<string, Kind>> = { json: 'settings', yaml: 'yaml', yml: 'yaml' };

function inMarkdown(doc: Document, takes: Filter): Embedded[] {
  if (!takes(doc.text, OURS)) return [];
  const fences = fencesOf(doc).flatMap(({ language, firstLine, lastLine }) => {
    const kind = /^(?:|(?:ba|z)?sh|shell|console|(?:dot)?env)$/.test(language) ? 'shell' : FENCE_KINDS[language];
    const body = { start: lineRange(doc, firstLine + 1).start, end: lineRange(doc, lastLine).start };
    const text = textOf(doc, body);
    // Settings in a fence are examples, of which only the variables are told from their names alone.
    if (!kind || !takes(text, kind === 'settings' ? /"env"/ : OURS)) return [];
    return [part(doc, body, kind, 'other', kind === 'shell' ? withHeredocsClosed(text) : text)];
  });
  const spans = matchesOf(/`(claude [^`\n]*)(?=`)/g, doc.text)
    .filter(({ index }) => !fenceAt(doc, index))
    .map((match) => part(doc, tailOf(match, match[1] as string), 'shell', 'other'));
  return [...fences, ...spans];
}

/** A line of a Makefile, a Dockerfile or the like that runs `claude`, with the lines that continue it. */
const inLines = (doc: Document): Embedded[] =>
  matchesOf(/^[^\n#]{0,300}?\bclaude (?:.*\\\r?\n)*.*/gm, doc.text).map((match) =>
    part(doc, rangeOf(match), 'shell', 'other'),
  );

const ARGUMENT = String.raw`"[^"\n\\]*"|'[^'\n\\]*'|[\w.]+(?=\s*[,\]])`;
const ARGUMENT_LIST = new RegExp(
  String.raw`(?<=[[(]\s{0,40})["']claude["'](?:\s*,\s*\[?\s*(?:${ARGUMENT})){1,40}`,
  'g',
);
const ARGUMENT_OR_GAP = new RegExp(`${ARGUMENT}|\\w+|[^]`, 'g');

/** `["claude", "-p", prompt]` and `spawn("claude", ["-p"])`, as the command line that they run. */
function inArgumentLists(doc: Document): Embedded[] {
  const asWord = (piece: string): string => {
    if (/^["']/.test(piece)) return /^.[\w=./:-]+.$/.test(piece) ? ` ${piece.slice(1, -1)} ` : piece;
    return /^\w/.test(piece) ? '$'.padEnd(piece.length, '_') : ' ';
  };
  return (/["']claude["']/.test(doc.text) ? matchesOf(ARGUMENT_LIST, doc.text) : [])
    .filter(({ index }) => !/^\s*(?:#|\/[/*]|\*)/.test(textBefore(doc, index)))
    .map((match) => readOnly(part(doc, rangeOf(match), 'shell', 'other', match[0].replace(ARGUMENT_OR_GAP, asWord))));
}

const inSdkCode = (doc: Document): Embedded[] =>
  sdkOptionsOf(doc).prompts.map((prompt) => readOnly(part(doc, prompt, 'markdown', 'live')));

function partsOf(doc: Document, takes: Filter): Embedded[] {
  if (isJson(doc)) return inJson(doc, takes);
  if (doc.kind === 'markdown') return inMarkdown(doc, takes);
  if (doc.kind === 'script' || doc.kind === 'python') return [...inSdkCode(doc), ...inArgumentLists(doc)];
  if (doc.kind === 'shell') return [];
  // A template or data file in a skill reaches Claude as text, but another program may depend on its form.
  const asPrompt =
    doc.role === 'live' && !doc.host
      ? [readOnly(part(doc, { start: 0, end: doc.text.length }, 'markdown', 'live'))]
      : [];
  if (doc.kind === 'yaml') return [...inYaml(doc, takes), ...asPrompt];
  return doc.file.endsWith('.json') ? asPrompt : [...inLines(doc), ...asPrompt];
}

export const embeddedIn = oncePer((doc: Document): Embedded[] => partsOf(doc, (text, sign) => sign.test(text)));

/** With the parts that hold nothing of Claude Code's, as one may after its fix. */
export const everyPartOf = oncePer((doc: Document): Embedded[] => partsOf(doc, () => true));
