import { textBefore } from '../../src/model/lines.js';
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

const JOB = /^ {2}[\w-]+:/m;
const TEAMS_ON = /^[^#\n]*AGENT_TEAMS["']? ?[:=] ?["']?(?:1|true)/m;

/** In a workflow, a variable holds for its own job, or from above `jobs` for all. */
const turnsTeamsOn = oncePer((doc: Document): boolean => {
  if (doc.host?.kind !== 'yaml') return TEAMS_ON.test((doc.host ?? doc).text);
  const { text } = doc.host;
  const at = embeddedIn(doc.host).find((part) => part.doc === doc)?.start ?? 0;
  const [above = ''] = text.split(/^jobs:/m);
  const ownJob = `${text.slice(0, at).split(JOB).at(-1)}${text.slice(at).split(JOB)[0]}`;
  return TEAMS_ON.test(above) || TEAMS_ON.test(ownJob);
});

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
