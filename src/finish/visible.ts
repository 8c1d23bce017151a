import { lstatSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Document, documentWith } from '../model/document.js';
import type { Survey } from '../plan/survey.js';
import { CLAUDE_NAME } from '../report/secrets.js';
import { configFor } from '../workspace/config.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { isGitIgnored } from '../workspace/ignored.js';
import { kindOfName } from '../workspace/kinds.js';
import { ancestorsOf, displayPath, isWithin, realPathOf, realUserFolder } from '../workspace/locations.js';
import { definitionOf, isBystander, isHistory, isLoadedFile, MEMORY_FILE, scopeOf } from '../workspace/roles.js';
import { type Entry, placeOf, walk } from '../workspace/walk.js';

const FILE_OF_VARIABLES = /(?:^|[._-])(?:env(?:rc)?|zshenv|(?:ba|z)shrc|\w*profile)(?:[._-]|$)/i;
const FILE_OF_SECRETS = /(?:^|[._-])(?:secrets?|credentials?|passwords?|tokens?|keys?|auth|mcp)(?:\.local)?\.\w+$/i;
const CHECKS_OR_INSTALLS =
  /(?:^|[/._-])(?:tests?|spec|evals?|valid\w*|verify|check|lint|install|setup|doctor)s?[/._-]/i;

/** By the real file's name, so that a link does not disguise one. A skill may be about secrets. */
function isPrivate({ file, kind, definition }: Document): boolean {
  const name = basename(file);
  if (kindOfName(name) === 'markdown') return !definition && /^(?:secrets?|credentials?|passwords?)\./i.test(name);
  return kind === 'markdown' || kind === 'package' || FILE_OF_VARIABLES.test(name) || FILE_OF_SECRETS.test(name);
}

function documentAt({ file, name, place }: Entry, { cwd, root }: Survey): Document | undefined {
  const kind = kindOfName(name);
  const isLoaded = kind !== undefined && isLoadedFile(place, name, kind) && !isBystander(place, name, kind);
  const mayBeShown = isLoaded || kind === 'markdown' || (kind && CHECKS_OR_INSTALLS.test(displayPath(root, file)));
  if (!mayBeShown || !isWithin(root, file) || isHistory(place, name, kind)) return undefined;
  const known = { homes: place.homes, scope: scopeOf(place, name), definition: definitionOf(place, name) };
  const doc = loadDocument(cwd, file, isLoaded ? known : { role: 'other' });
  return isDocument(doc) ? documentWith(doc, {}) : undefined;
}

/**
 * What a model may see: Claude Code's files, Markdown docs, and the tests, validators and installers that name a
 * workflow's file or something of Claude Code. Those that Claude Code loads come first.
 */
export function visibleFiles(survey: Survey): Document[] {
  const { cwd, root, context } = survey;
  const workflows = context.project.workflows();
  const reached = new Set(workflows.flatMap(({ files, config }) => [...files, ...config]));
  const scanned = new Map([...reached, ...context.project.documents].map((doc) => [doc.file, doc]));
  const entries = workflows.flatMap(({ entry }) => (entry ? [entry.file] : []));
  const names = entries.map((file) => displayPath(resolve(file, '../..'), file).replace('/SKILL.md', '/'));
  const isOfInterest = ({ role, kind, text }: Document): boolean =>
    role === 'live' || kind === 'markdown' || CLAUDE_NAME.test(text) || names.some((name) => text.includes(name));
  // Where git ignores a whole skill, it ignores its references too. A file that is ignored beside a tracked skill is private.
  const loadedAnyway = new Set(
    workflows
      .flatMap(({ entry, files, config }) => [...config, ...(entry?.isGitIgnored ? files : [])])
      .map(({ file }) => file),
  );
  const isLoaded = (doc: Document): boolean =>
    Boolean(doc.definition || doc.scope) || MEMORY_FILE.test(basename(doc.file)) || loadedAnyway.has(doc.file);
  // With `--user`, links lead to the user's own dotfiles.
  const isOwn = (doc: Document): boolean => isWithin(root, doc.file) || root === realUserFolder();

  const visible = new Map<string, Document>();
  const file = (entry: Entry): void => {
    const known = scanned.get(entry.file);
    const doc = known?.role === 'live' || known?.kind === 'markdown' ? known : documentAt(entry, survey);
    if (!doc || !isOwn(doc) || isPrivate(doc) || !isOfInterest(doc)) return;
    if (!entry.isGitIgnored() || isLoaded(doc)) visible.set(doc.file, known ?? doc);
  };
  walk(root, { excluded: configFor(cwd, survey.folder).excluded, checkouts: [], file, problem: () => {} });
  const rankOf = (doc: Document): number => Number(doc.role !== 'live') + Number(!scanned.has(doc.file));
  return [...visible.values()].sort((a, b) => rankOf(a) - rankOf(b));
}

/** An empty document, if a model may make this file: Markdown, or one that Claude Code loads. */
export function newDocument({ cwd, root }: Survey, file: string): Document | undefined {
  const name = basename(file);
  const kind = kindOfName(name);
  const isPlain = /^(?:\.claude\/|[\p{L}\d_][\p{L}\d_.-]*(?:\/|$))+$/u.test(displayPath(root, file));
  if (!kind || !isPlain || file.includes('node_modules')) return undefined;
  const existing = ancestorsOf(file).find((path) => lstatSync(path, { throwIfNoEntry: false })) as string;
  if (existing === file || realPathOf(existing) !== existing || lstatSync(existing).isSymbolicLink()) return undefined;
  const place = placeOf(dirname(file));
  const isLoaded = isLoadedFile(place, name, kind);
  const doc: Document = {
    path: displayPath(cwd, file),
    file,
    text: '',
    bom: false,
    kind,
    role: isLoaded ? 'live' : 'doc',
    homes: place.homes,
    scope: scopeOf(place, name),
    definition: definitionOf(place, name),
  };
  return (isLoaded || kind === 'markdown') && !isPrivate(doc) && !isGitIgnored(root, file) ? doc : undefined;
}
