import { FORMER_TOOLS } from '../catalogue/tools.js';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { matchesOf, textOf } from '../model/range.js';
import { languageOf, likeliest } from '../prose/language.js';
import { type Token, tokenize } from '../prose/tokens.js';
import { oncePer } from '../support/once.js';
import { callsOf } from '../syntax/calls.js';
import { fenceAt } from '../syntax/outline.js';
import type { Change } from './change.js';
import type { Job } from './job.js';
import { changesBangCommand, gained } from './refusals.js';

/** The team's name and folder, the tools that are gone and the words of the old calls are what an edit is there to drop. */
const STALE_WORDS =
  'recipient|content|description|type|message|broadcast|approved?|request_?id|subagent_type|run_in_background|ToolSearch|config\\.json|true|false|bypassPermissions|acceptEdits|(?:join|plan|shutdown)_\\w+';
const STALE = new RegExp(
  `team|\\.claude/tasks|CLAUDE_CONFIG_DIR|^(?:${Object.keys(FORMER_TOOLS).join('|')}|${STALE_WORDS})$`,
  'i',
);

/** The text of the calls that are gone, and every value given as a team's name. */
const staleTextOf = oncePer((doc: Document): string =>
  [
    ...callsOf(doc).flatMap((call) =>
      /^Team/.test(call.tool) && !/members/.test(textOf(doc, call)) ? [textOf(doc, call)] : [],
    ),
    ...matchesOf(
      /(?:team[-_ ]?name(?: as| is)?|TeamCreate`? with (?:the )?name)\W{1,6}\S+(?: \(e\.g\.[^)\n]*)?/gi,
      doc.text,
    ).map(([text]) => text),
  ].join('\n'),
);

/** Code, paths, URLs, placeholders and quoted names. A longer quotation or span is looked into. */
function namesIn(text: string): string[] {
  const namesOf = (token: Token): string[] => {
    if (token.kind !== 'code' && token.kind !== 'value') return [];
    const inner = token.value ?? textOf({ text }, token.inner ?? token);
    if (!token.inner && token.value === undefined) return [inner];
    if (token.value !== undefined && /\s/.test(inner)) return namesIn(inner);
    return /^[\w@$~./<>{}*:-]+$/.test(inner)
      ? [inner]
      : [...namesIn(inner), ...commandsIn(`\`${inner}\``).filter(() => token.kind === 'code')];
  };
  return tokenize(text.replace(/^[ \t>]*(?:```|~~~).*/gm, (line) => ' '.repeat(line.length))).flatMap(namesOf);
}

const reportedIn = oncePer(({ current, open }: Job['base']) => new Set(open.map(({ now }) => textOf(current, now))));

function droppedBy(change: Change, { base }: Job, findings: readonly Finding[], written: string): string | undefined {
  const stale = [staleTextOf(base.original), ...findings.map((finding) => textOf(base.current, finding))].join('\n');
  // A tool that this agent does not get is as stale on the lines with no finding.
  const isReported = (name: string): boolean => reportedIn(base).has(name);
  // `worker@audit` keeps its name and loses its team.
  const parts = namesIn(change.before).flatMap((name) => (/^[\w-]+@[\w-]+$/.test(name) ? name.split('@') : [name]));
  return parts.find(
    (name) => !written.includes(name) && !STALE.test(name) && !stale.includes(name) && !isReported(name),
  );
}

const PROGRAMS =
  'sudo|curl|wget|rm|mv|cp|chmod|chown|ssh|scp|nc|eval|bash|sh|zsh|npx|npm|pip|python3?|node|git|gh|docker|kill|pkill|tmux';
const COMMAND = new RegExp(
  // A code span such as `make deploy`, a known program anywhere, or a call of the Bash tool.
  String.raw`(?<=(?:^|[\s(])\`)[a-z./~][\w./-]* +(?![=:])[^\`\n]+(?=\`)|(?<![\w./-])(?:${PROGRAMS}) +(?:-|[~./$]|\w+\.\w|install|push|run|exec|reset|clean)\S*|\bBash\(.*`,
  'gm',
);

/** The facts call a headless session `claude -p`, which alone runs nothing. */
const commandsIn = (text: string): string[] =>
  matchesOf(COMMAND, text).flatMap(([command]) => (command === 'claude -p' ? [] : [command]));

/** The first word of each command in the shell fences of some lines, which may start inside one. */
function programsIn(text: string, language: string | undefined): string[] {
  return text.split('\n').flatMap((line) => {
    const marker = /^[ \t>]*(?:```|~~~)+(\w*)/.exec(line);
    if (marker) language = language === undefined ? marker[1] : undefined;
    const isShell = !marker && /^(?:(?:ba|z)?sh|shell|console)$/.test(language ?? '');
    return isShell
      ? (line.replace(/(?:^|\s)#.*|"[^"$`]*"/g, '').match(/(?<=(?:^|[;|&`]|\$\()\s*)[a-z./~][\w./-]*(?=\s|$)/g) ?? [])
      : [];
  });
}

function addsCommand(doc: Document, { before, after, edits: [{ start }] }: Change): boolean {
  const fence = fenceAt(doc, start);
  const language = fence && fence.start < start ? fence.language : undefined;
  // A command that only names the team's folder anew is the same one.
  const folder = /(?<=\/(?:teams|tasks)\/)[^/\s"`]+/g;
  const isNew = (command: string): boolean => !before.replace(folder, '').includes(command.replace(folder, ''));
  return commandsIn(after).some(isNew) || gained(programsIn(before, language), programsIn(after, language)).length > 0;
}

/** A few words show no language. */
const MIN_WORDS = 5;

function changesLanguage(doc: Document, { before, after }: Change): boolean {
  // Quoted text and comments count too, where a whole script goes.
  const [had = 0, has = 0] = [before, after].map((text) => text.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0);
  if (had > 2 * MIN_WORDS && has === 0 && /[a-z] [a-z]/i.test(after)) return true;
  const own = languageOf(doc);
  const [old, now] = [before, after].map((text) => {
    const words = tokenize(text).filter(({ kind }) => kind === 'word');
    const prose = ` ${words.map((word) => word.text).join(' ')} `;
    // Languages that share a script are told apart only over more text.
    return words.length < MIN_WORDS || (own.hasOwnScript && prose.search(own.signs) >= 0) ? own : likeliest(prose, own);
  });
  return now !== own && now !== old;
}

/** Lines that go or come, beyond those that only move or get a new number. */
function isOversized({ before, after }: Change, findings: readonly Finding[]): boolean {
  const [old = [], now = []] = [before, after].map((text) =>
    text
      .split('\n')
      .map((line) => line.replace(/\d+/g, '').trim())
      .filter((line) => line.length > 3),
  );
  const covered = findings.reduce((lines, { line, endLine }) => lines + 5 + endLine - line, 0);
  return gained(now, old).length > 8 + covered || after.length - before.length > 600 + 400 * findings.length;
}

/** Why a person should look at an edit, if one should. `written` is the new text of all edits that may pass. */
export function flagOf(change: Change, job: Job, written: string): string | undefined {
  const doc = job.base.current;
  if (doc.kind !== 'markdown') return 'edits a script';
  const findings = job.base.open
    .map(({ now }) => now)
    .filter(({ line, endLine }) => line <= change.to && endLine >= change.from);
  if (changesBangCommand(change)) return 'changes an argument of a `!` command';
  const dropped = droppedBy(change, job, findings, written);
  if (dropped) return `drops \`${dropped.slice(0, 60)}\``;
  if (addsCommand(doc, change)) return 'adds a shell command';
  if (changesLanguage(doc, change)) return 'changes the language';
  return isOversized(change, findings) ? 'is far larger than its findings' : undefined;
}
