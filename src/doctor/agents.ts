import { basename, join, sep } from 'node:path';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import type { Range } from '../model/range.js';
import { oncePerText } from '../support/once.js';
import { fieldOf, frontmatterOf } from '../syntax/frontmatter.js';
import { filesBelow, isDocument, loadDocument } from '../workspace/documents.js';
import { isWithin, realUserFolder } from '../workspace/locations.js';
import { type Examination, finding } from './check.js';

export const AGENT_PATH = /[\\/]agents[\\/].*\.md$/;

export interface AgentFile {
  readonly doc: Document;
  readonly name: string;
  /** Its frontmatter as Claude Code reads it. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly loads: boolean;
  /** Why it does not load, or not as written. */
  readonly problem?: Finding;
}

const TOP: Range = { start: 0, end: 0 };
const MAX_NAME_LENGTH = 256;

function nameProblem(name: unknown): string | undefined {
  if (typeof name !== 'string' || !name) return 'it has no `name`';
  if (name.includes(':')) return 'its name holds a ":"';
  if (name.startsWith('-')) return 'its name starts with "-"';
  return name.length > MAX_NAME_LENGTH ? `its name is longer than ${MAX_NAME_LENGTH} characters` : undefined;
}

/** Nothing for a README or other notes that lie beside the agents. */
async function readAgent(doc: Document, inPlugin: boolean): Promise<AgentFile | undefined> {
  const fileName = basename(doc.file, '.md');
  const frontmatter = frontmatterOf(doc);
  const head = doc.text.slice(0, 600);
  const isMeantAsAgent = frontmatter
    ? frontmatter.fields.some(({ key }) => /^(?:name|description|tools|model)$/.test(key))
    : /^\s*(?:(?:#|<!--).*\s+)*---\s+(?:.*\s+){0,3}(?:name|description):/.test(head) ||
      /^(?:#.*\s+)?You are\b/.test(head);
  if (!isMeantAsAgent || (/^readme\b/i.test(fileName) && !fieldOf(doc, 'name'))) return undefined;

  // A plugin's agent loads under its file name even so, but with none of its frontmatter.
  const unread = (range: Range, cause: string): AgentFile => {
    const effect = inPlugin
      ? "Claude Code ignores this agent's frontmatter, its tools and model included,"
      : 'Claude Code skips this agent without a word,';
    const isHarmless = inPlugin && !frontmatter && !head.includes('---');
    return {
      doc,
      name: fileName,
      values: {},
      loads: inPlugin,
      problem: isHarmless ? undefined : finding('agent-skipped', doc, range, 'silent', `${effect} because ${cause}.`),
    };
  };
  if (!frontmatter) {
    if (doc.text.startsWith('---')) return unread(TOP, 'its frontmatter is not closed with `---`');
    return unread(
      TOP,
      head.includes('---') ? '`---` is not on line 1' : 'it has no frontmatter with a `name` and a `description`',
    );
  }
  const start = doc.text.indexOf('\n') + 1;
  const { readYaml } = await import('../syntax/yaml.js');
  const read = readYaml(doc.text.slice(start, doc.text.lastIndexOf('---', frontmatter.end)));
  if ('errorAt' in read)
    return unread(
      { start: start + read.errorAt, end: start + read.errorAt },
      'its YAML does not parse; quote the value, or indent the lines that continue it',
    );

  const { name, description } = read.values;
  const cause = inPlugin
    ? undefined
    : (nameProblem(name) ??
      (typeof description === 'string' && description ? undefined : 'it has no `description` in plain text'));
  if (cause)
    return unread((cause.includes('description') ? fieldOf(doc, 'description') : fieldOf(doc, 'name')) ?? TOP, cause);
  return { doc, name: typeof name === 'string' && name ? name : fileName, values: read.values, loads: true };
}

/** The agent files of the project, of its plugins and of the user. */
export async function agentFiles({ project, cwd }: Examination): Promise<AgentFile[]> {
  const userFolder = realUserFolder();
  const hasManifest = oncePerText(
    (home) => loadDocument(cwd, `${home}${sep}.claude-plugin${sep}plugin.json`) !== undefined,
  );
  const scanned = project.documents.flatMap((doc) => {
    const home =
      doc.kind === 'markdown' && doc.role === 'live'
        ? doc.homes.find((folder) => isWithin(join(folder, 'agents'), doc.file))
        : undefined;
    if (!home || home === userFolder) return [];
    const inPlugin = basename(home) !== '.claude';
    // An `agents` folder inside a skill, or of some other tool, holds prompts that Claude Code does not load as agents.
    const isLoaded = !inPlugin || hasManifest(home);
    return isLoaded ? [readAgent(doc, inPlugin)] : [];
  });
  const own = filesBelow(join(userFolder, 'agents'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => loadDocument(cwd, file));
  return (await Promise.all([...scanned, ...own.filter(isDocument).map((doc) => readAgent(doc, false))])).filter(
    (agent) => agent !== undefined,
  );
}
