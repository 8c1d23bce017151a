import { VARIABLES } from '../../src/catalogue/variables.js';

/** What holds for agent teams today. The conformance cases named `recipe/…` prove each on the real release. */
export const TEAM_FACTS = {
  forming:
    'There is no TeamCreate, TeamDelete or Teammate tool. A session has exactly one team, which Claude Code names and sets up when the session starts. `Agent({ name, description, prompt, subagent_type })` spawns a teammate into it; `description` and `prompt` are required. Without `name`, or with `isolation`, the spawn is a plain subagent. `team_name` and `mode` are ignored, and there is no delegate mode. `model` and `run_in_background` are still accepted, and TaskCreate, TaskUpdate and TaskList take what they always did.',
  roster:
    'A teammate cannot spawn teammates. A subagent can, but they join the one team of the session, and report to the main session, which is always the lead. There are no nested or successive teams: between phases, shut the finished teammates down and spawn the next ones under new names. A name has only ASCII letters, digits, `-` and `_`, and one that is in use gets `-2` added.',
  stopping:
    'To stop a teammate, send `SendMessage({ to: "<name>", message: { type: "shutdown_request", reason: "…" } })` and wait for its answer; `TaskStop({ task_id: "<name>" })` stops one that does not answer. Any later message starts it again. Claude Code removes the team when the session ends, so there is no cleanup call to make, retry or verify. Its tasks stay in the list: where the old cleanup was meant to clear them, remove each with `TaskUpdate({ taskId, status: "deleted" })`.',
  messages:
    '`SendMessage({ to, message, summary })` takes one teammate\'s bare name; the lead is "team-lead". There is no `recipient`, `content`, top-level `type` or broadcast (`to: "*"` fails): send one message to each teammate. A teammate answers a shutdown request with `{ to: "team-lead", message: { type: "shutdown_response", request_id, approve: true } }`.',
  lifetime:
    "When the session ends, the teammates end with it and the team's folder is removed; the tasks stay. A resumed session has no teammates: spawn them again. A teammate may send a shutdown request to another teammate, but the lead never sees one that is sent to it. An idle teammate is woken by a message, and not by its own background work; a subagent is woken by that.",
  plans:
    'Claude Code approves a teammate\'s plan by itself, without waiting for the lead\'s answer to the `plan_approval_request`. For an approval, tell the teammate in its prompt to send its plan to "team-lead" and to edit nothing before the answer.',
  results:
    "In an interactive session, the lead's spawn returns at once, without the agent's result. A teammate's last text reaches the lead later, in its idle notification, and a subagent's in a task notification. A step that needs the result must wait for that; there is no TaskOutput tool.",
  checking: `To test whether teams work, check whether the Agent tool offers a \`name\` parameter, which it does when ${VARIABLES.teams.name}=1. SendMessage is offered either way, so it is no test. Teammates start only in interactive sessions, never under \`claude -p\`, although \`name\` is offered there too.`,
  folders:
    "The team's folder is `~/.claude/teams/session-${CLAUDE_CODE_SESSION_ID:0:8}/` in the lead's Bash, and its tasks are under `~/.claude/tasks/` with the same name. That form is for commands; in a diagram or an example, write `session-<first 8 characters of the session id>`. No author chooses that name, and a spawn's result need not give it. CLAUDE_CODE_TEAM_NAME and the other variables that named a teammate are no longer set. The lead can list the teammates with the ListAgents tool. A teammate cannot count on that tool or that path: put the names that a teammate needs into its prompt. Never remove these folders, and never use a wildcard that reaches other sessions'.",
} as const;

export const ALL_TEAM_FACTS: readonly string[] = Object.values(TEAM_FACTS);
