import { VARIABLES } from '../../src/catalogue/variables.js';
import type { Transform } from './kit.js';

/** What holds for agent teams today. The conformance cases named `recipe/…` prove each on the real release. */
export const TEAM_FACTS = {
  forming:
    'There is no TeamCreate, TeamDelete or Teammate tool. A session has one team from its start, which Claude Code names. `Agent({ name, description, prompt, subagent_type })` spawns a teammate; `description` and `prompt` are required. Without `name`, or with `isolation`, it is a plain subagent. `team_name` and `mode` are ignored. `model` and `run_in_background` are still accepted.',
  roster:
    'The main session is always the lead. A teammate cannot spawn teammates; those of a subagent join the one team. Between phases, shut the finished teammates down and spawn the next. A name has only ASCII letters, digits, `-` and `_`. One in use gets `-2` added; that of a stopped teammate is free again.',
  stopping:
    'To stop a teammate, send `SendMessage({ to: "<name>", message: { type: "shutdown_request", reason: "…" } })` and wait for its answer; `TaskStop({ task_id: "<name>" })` stops one that does not answer. A later message starts it again. There is no cleanup call to make, retry or verify. Tasks stay: where the old cleanup cleared them, remove each with `TaskUpdate({ taskId, status: "deleted" })`.',
  messages:
    '`SendMessage({ to, message, summary })` takes the `name` of one spawn, not its agent type. The lead is "team-lead", whatever its agent is called. A teammate has this tool even if its `tools` leaves it out. There is no `recipient`, `content`, top-level `type` or broadcast: send one message to each teammate. A teammate answers a shutdown request with `{ to: "team-lead", message: { type: "shutdown_response", request_id, approve: true } }`.',
  lifetime:
    'Teammates end with the session, and a resumed session has none; the tasks stay. A teammate may send a shutdown request to a peer, but the lead never sees one. An idle teammate is woken by a message, not by its own background work; a subagent is woken by that.',
  plans:
    'Claude Code approves a teammate\'s plan by itself. For a real approval, tell the teammate in its prompt to send its plan to "team-lead" and to edit nothing before the answer.',
  modes:
    "`mode` on a spawn is ignored. A project subagent takes `permissionMode: plan` or `acceptEdits` from its definition. A teammate runs in the mode of the lead, so only allow rules or the session's own mode replace `bypassPermissions`: ask the author.",
  hooks:
    "Only TeammateIdle and a teammate's TaskCreated and TaskCompleted carry `team_name` and `teammate_name`. To find its workspace, a hook keys on `cwd`, or on the lead's `session_id`, whose first 8 characters end `team_name`. A teammate's `agent_type` is its `name` in process, and its definition in a pane, where it has its own `session_id`. To block the end of a team, use PreToolUse on SendMessage where `tool_input.message.type` is \"shutdown_request\", or Stop.",
  results:
    "In an interactive session, the lead's spawn returns at once. A teammate's last text comes later, in its idle notification, and a subagent's in a task notification: a step that needs it must wait. A teammate's own spawn waits for its result. There is no TaskOutput tool.",
  checking: `To test whether teams work, check whether the Agent tool offers a \`name\` parameter, which it does when ${VARIABLES.teams.name}=1. SendMessage is offered either way, so it is no test. Teammates start only in interactive sessions, never under \`claude -p\`, although \`name\` is offered there too.`,
  folders:
    "The team's folder is `~/.claude/teams/session-${CLAUDE_CODE_SESSION_ID:0:8}/` in the lead's Bash, and its tasks are under `~/.claude/tasks/` with the same name. In a diagram, write `session-<first 8 characters of the session id>`. CLAUDE_CODE_TEAM_NAME and the other variables that named a teammate are no longer set. ListAgents gives the lead each running teammate's name and whether it is idle. A teammate cannot count on that tool or that path: put the names that a teammate needs into its prompt. Never remove these folders, and never use a wildcard that reaches other sessions'.",
} as const;

const { forming, roster, stopping, messages, results } = TEAM_FACTS;

/** What every workflow with a team needs. */
export const BASIC_TEAM_FACTS: readonly string[] = [forming, roster, stopping, messages, results];

/** The others, each with a sign that a workflow touches on it. */
export const TEAM_FACTS_IF: Transform['factsIf'] = [
  [/resum|recover|再開|재개|恢复/i, TEAM_FACTS.lifetime],
  [/plan\W?(?:approv|mode)|mode\W{1,4}plan|計画承認|プラン承認/i, TEAM_FACTS.plans],
  [/mode\W{1,4}(?:plan|accept|bypass|default)/i, TEAM_FACTS.modes],
  [/TeammateIdle|TaskCompleted|teammate_name|tool_input/, TEAM_FACTS.hooks],
  [/Team\w+.{0,40}(?:availab|exist|fail)|fall ?back|フォールバック|폴백|回退/i, TEAM_FACTS.checking],
  [/\.claude\/(?:teams|tasks)|CLAUDE_CODE_TEAM/, TEAM_FACTS.folders],
];
