import { AGENT_PARAMETERS, CURRENT_TOOLS, FORMER_TOOLS, isDistinctName, toolRecord } from './tools.js';

/** The tools whose calls are read. */
export const CALLED_TOOLS = [...CURRENT_TOOLS, ...Object.keys(FORMER_TOOLS)].filter(
  (name) => isDistinctName(name) || toolRecord(name)?.parameters,
);

/** Those of them that a prompt should no longer name. */
export const STALE_TOOLS = CALLED_TOOLS.filter((name) => name in FORMER_TOOLS || toolRecord(name)?.tracks === 'todos');

/** The parameter that named a spawn's team. */
export const TEAM_PARAMETER = 'team_name';

/** Only a spawn takes it. */
export const TYPE_PARAMETER = 'subagent_type';

/** Keys that show a call where no name stands before its arguments. */
export const TELLTALE_KEYS = [TEAM_PARAMETER, TYPE_PARAMETER];

/** The same for a message, which a prompt inside another call may well ask for. */
export const MESSAGE_KEY = 'recipient';

/** A broadcast has no such key, but this value. */
export const TELLTALE_VALUE = 'broadcast';

/** What a former name in a test or a copy looks like. */
export const FORMER_FORMS = [
  ...Object.keys(FORMER_TOOLS).filter(isDistinctName),
  TEAM_PARAMETER,
  `${MESSAGE_KEY}:`,
  'Task tool',
  'Task(subagent',
];

const SPAWN_TOOL = /\b(?:Agent|Task)\W{0,3}tool/;
const MESSAGE_TOOL = /SendMessage/;

/** The tool that takes these keys. `fileShows` tests the text of the whole file. */
export function toolOfKeys(keys: readonly string[], fileShows: (sign: RegExp) => boolean): string | undefined {
  const has = (key: string): boolean => keys.includes(key);
  if (has(TYPE_PARAMETER) && ['prompt', TEAM_PARAMETER, 'name', 'mode'].some(has)) return 'Agent';
  const isOnlyParameters = keys.every((key) => key === TEAM_PARAMETER || AGENT_PARAMETERS.includes(key));
  if (isOnlyParameters && has(TEAM_PARAMETER) && has('name') && fileShows(SPAWN_TOOL)) return 'Agent';
  const isMessage = has('type') && (has(MESSAGE_KEY) || has('content')) && !has('to') && !has('from');
  return isMessage && fileShows(MESSAGE_TOOL) ? 'SendMessage' : undefined;
}

/** The tools that made and removed a team. */
export const TEAM_TOOL = /Team(?:Create|Delete|mate)/;

/** What shows that a text counts on a team that it sets up and names. */
export const OLD_TEAM_FORM = /Team(?:Create|Delete)|Teammate(?:Tool|\(op)|team[_-]name|\.claude\/teams\//i;
