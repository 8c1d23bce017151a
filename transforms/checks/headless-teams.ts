import { textBefore } from '../../src/model/lines.js';
import { rangeAt } from '../../src/model/range.js';
import { anyWordOf, wordsOf } from '../../src/prose/language.js';
import { runsOf } from '../../src/syntax/command-line.js';
import { embeddedIn } from '../../src/syntax/embedded.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  matchesOf,
  oncePer,
  rangeOf,
  type Transform,
  textOf,
} from '../common/kit.js';
import { TEAM_FACTS } from '../common/team-facts.js';
import { usesTeams } from '../common/usage.js';

const MESSAGE =
  'No teammate starts under `claude -p`, the Agent SDK or the GitHub Action, so named agents run as plain subagents. The reply may still claim a team. Write the task for subagents, or run it interactively.';

/** The commands and skills that use teams, in any of their files. */
const teamCommands = oncePer(({ project }: Context) => {
  const withTeams = project
    .workflows()
    .filter(({ entry, files }) => entry && files.some((doc) => doc.definition !== 'agent' && usesTeams(doc)));
  return new Set(withTeams.map(({ name }) => name.replace(/.*[/:]/, '')));
});

/** Where a prompt asks for teammates, in any language, or runs a command that does. */
function teamRequestIn(prompt: string, context: Context): RegExpExecArray | undefined {
  const word = anyWordOf('TEAMMATE').exec(prompt);
  const lastWords = prompt.slice(0, word?.index).slice(-30).toLowerCase().split(/\W+/).slice(-4);
  if (word && !wordsOf('NOT_ASKED').some((one) => lastWords.includes(one))) return word;
  const commands = matchesOf(/(?<=^|["'\s])\/(?:[\w-]+:)?([\w-]+)(?![\w/.-])/g, prompt);
  return commands.find((match) => teamCommands(context).has(match[1] as string));
}

const JOB = /^ {2}[\w-]+:/gm;
const TEAMS_ON = /^[^#\n]*AGENT_TEAMS["']? ?[:=] ?["']?(?:1|true)/m;

/** The scripts of a workflow that run with teams on. A variable holds for its own job, or from above `jobs` for all. */
const scriptsWithTeams = oncePer((workflow: Document): Set<Document> => {
  const [above = ''] = workflow.text.split(/^jobs:/m);
  const starts = [0, ...matchesOf(JOB, workflow.text).map(({ index }) => index)];
  const jobs = starts.map((start, index) => ({ start, end: starts[index + 1] ?? workflow.text.length }));
  const withTeams = TEAMS_ON.test(above) ? jobs : jobs.filter((job) => TEAMS_ON.test(textOf(workflow, job)));
  return new Set(embeddedIn(workflow).flatMap(({ start, doc }) => (rangeAt(withTeams, start) ? [doc] : [])));
});

const setsFlag = oncePer(({ text }: Document): boolean => TEAMS_ON.test(text));

const turnsTeamsOn = (doc: Document): boolean =>
  doc.host?.kind === 'yaml' ? scriptsWithTeams(doc.host).has(doc) : setsFlag(doc.host ?? doc);

function inScript(doc: Document, context: Context): Draft[] {
  const host = doc.host?.host ?? doc.host;
  if (host?.kind === 'markdown' || (doc.host?.kind === 'yaml' && doc.role === 'live')) return [];
  return runsOf(doc).flatMap((run) => {
    if (!run.options.some(({ name }) => name === '-p' || name === '--print')) return [];
    const line = (textBefore(doc, run.command.start) + textOf(doc, run.command)).replaceAll('--teammate-mode', '');
    return teamRequestIn(line, context) || turnsTeamsOn(doc) ? found(run, 'silent', MESSAGE) : [];
  });
}

export const headlessTeams: Transform = {
  id: 'headless-teams',
  release: '2.1.178',
  title: 'Teammates never start under `claude -p`, the Agent SDK or the Action',
  explanation:
    'There, a named agent is a plain subagent. It is reported where such a run turns teams on, asks for teammates or runs a command that uses them.',
  example: {
    before: 'claude -p "Review this with three teammates"',
    after: 'claude -p "Review this with three subagents"',
  },
  triggers: [],
  triggersAnywhere: ['claude -', 'claude "', "claude '", 'claude \\', 'claude-code-action', 'claude-code-base-action'],
  isAlwaysFor: (doc) => doc.host !== undefined && doc.kind === 'markdown',
  isCheck: true,
  facts: [TEAM_FACTS.checking],
  find(doc, context) {
    if (doc.kind === 'shell') return inScript(doc, context);
    // A prompt in a workflow or in code, as opposed to a whole template in a skill.
    const isPrompt = doc.kind === 'markdown' && doc.host !== undefined && doc.host.text !== doc.text;
    const request = isPrompt ? teamRequestIn(doc.text, context) : undefined;
    return request ? [found(rangeOf(request), 'silent', MESSAGE)] : [];
  },
};
