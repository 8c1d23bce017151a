import { reaches } from '../catalogue/releases.js';
import { TEAMMATE_MODES } from '../catalogue/settings.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { survey } from '../plan/survey.js';
import { TEAM_TRIGGERS, usesTaskList, usesTeams } from '../prose/usage.js';
import { renderDiff } from '../report/diff.js';
import { renderRemarks, renderSkipped } from '../report/findings.js';
import { printable, printableJson } from '../report/sanitize.js';
import { styleFor, wrapped } from '../report/style.js';
import { applySettings } from '../settings/apply.js';
import { hasChoices, type Preset, type SettingsChoices, type SettingsOptions } from '../settings/choices.js';
import { generateSettings } from '../settings/generate.js';
import { planSettings } from '../settings/plan.js';
import { UsageError } from '../support/errors.js';
import { print, tell } from './output.js';
import { PROGRAM, resolveTarget } from './selection.js';
import { isInteractive, type Questions, withQuestions } from './terminal.js';

export interface InitArguments {
  readonly preset?: Preset;
  readonly scope?: WritableScope;
  readonly to?: string;
  readonly 'dry-run'?: boolean;
  readonly print?: boolean;
  readonly force?: boolean;
  readonly teams?: boolean;
  readonly 'teammate-mode'?: string;
  readonly 'task-tools'?: boolean;
  readonly 'subagent-model'?: string;
  readonly 'force-subagent-model'?: boolean;
  readonly 'max-concurrent'?: string;
  readonly 'max-depth'?: string;
  readonly fork?: boolean;
  readonly 'background-tasks'?: boolean;
  readonly 'cache-ttl'?: string;
  readonly 'cross-session-inbound'?: string;
  readonly 'dialog-expiry'?: string;
  readonly env?: readonly string[];
}

function parseAssignment(assignment: string): [string, string] {
  const at = assignment.indexOf('=');
  // The text is not repeated, as it may be a secret.
  if (at < 1) throw new UsageError('--env takes KEY=VALUE, as in --env CI=1.');
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}

const optionsOf = async (args: InitArguments): Promise<SettingsOptions> => ({
  preset: args.preset,
  scope: args.scope,
  to: await resolveTarget(args.to),
  teams: args.teams,
  teammateMode: args['teammate-mode'],
  taskTools: args['task-tools'],
  subagentModel: args['subagent-model'],
  forceSubagentModel: args['force-subagent-model'],
  maxConcurrent: args['max-concurrent'],
  maxDepth: args['max-depth'],
  fork: args.fork,
  backgroundTasks: args['background-tasks'],
  cacheTtl: args['cache-ttl'],
  crossSessionInbound: args['cross-session-inbound'],
  dialogExpiry: args['dialog-expiry'],
  env: Object.fromEntries((args.env ?? []).map(parseAssignment)),
});

/** Each question proposes what the files here use. */
async function interview({ confirm, choose }: Questions, { to }: SettingsOptions): Promise<SettingsChoices> {
  const { documents } = survey({}, { triggers: TEAM_TRIGGERS }).context.project;
  const [teamFile, taskFile] = [documents.find(usesTeams), documents.find(usesTaskList)];
  tell(teamFile ? `${printable(teamFile.path)} uses agent teams.` : 'No file here uses agent teams.');
  const teams = await confirm('Turn agent teams on?', Boolean(teamFile));
  if (taskFile) tell(`${printable(taskFile.path)} uses the shared task list.`);
  const hasTaskFlag = !to || reaches(to, VARIABLES.taskTools.since);
  const taskTools =
    hasTaskFlag &&
    (await confirm('Offer the shared task list (TaskCreate and its siblings)?', teams || Boolean(taskFile)));
  const modes = ['unset', ...Object.keys(TEAMMATE_MODES)];
  const mode = teams
    ? await choose(`Where should teammates appear? [${modes.join('/')}] (unset)`, modes, 'unset')
    : 'unset';
  return { teams, taskTools: taskTools || undefined, teammateMode: mode === 'unset' ? undefined : mode };
}

async function initWith(args: InitArguments, given: SettingsOptions, questions?: Questions): Promise<number> {
  const options = questions && !hasChoices(given) ? { ...given, ...(await interview(questions, given)) } : given;
  const plan = planSettings(options);
  const style = styleFor(process.stdout);
  const keys = plan.keys.map(({ key, does }) => wrapped(`${key}: ${does}`, '  ', style)).join('\n');
  print(...plan.changes.map((change) => renderDiff(change, [], style)), keys, ...renderRemarks(plan.notes, style));
  const path = printable(plan.path);
  if (plan.changes.length === 0) print(`\n${path} has all of this already.`);
  else if (args['dry-run'])
    print(
      `\nNothing was written.${plan.replaced.length > 0 && !args.force ? ` Changing ${plan.replaced.join(' and ')} needs --force.` : ''}`,
    );
  else {
    const asks = questions && !args.force && (plan.replaced.length > 0 || !hasChoices(given));
    const question =
      plan.replaced.length > 0 ? `\nChange the existing ${plan.replaced.join(' and ')}?` : `\nWrite ${path}?`;
    if (asks && !(await questions.confirm(question, plan.replaced.length === 0))) {
      tell('Nothing was written.');
      return 0;
    }
    const { written, skipped } = applySettings(plan, { force: args.force || asks });
    const done =
      written.length > 0 ? `\nWrote ${written.map(printable).join(' and ')}. \`${PROGRAM} undo\` takes it back.` : '';
    print(done, ...renderSkipped(skipped, style));
    if (skipped.length > 0) return 2;
  }
  return 0;
}

export async function init(args: InitArguments): Promise<number> {
  const options = await optionsOf(args);
  if (!args.print)
    return isInteractive() ? withQuestions((questions) => initWith(args, options, questions)) : initWith(args, options);
  print(printableJson(generateSettings(options)));
  return 0;
}
