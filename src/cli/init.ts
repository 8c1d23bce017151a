import type { WritableScope } from '../model/document.js';
import { printable, printableJson } from '../report/sanitize.js';
import { renderSettingsPlan, renderSettingsWritten } from '../report/settings.js';
import { applySettings } from '../settings/apply.js';
import { hasChoices, type Preset, type SettingsOptions } from '../settings/choices.js';
import { generateSettings } from '../settings/generate.js';
import { planSettings } from '../settings/plan.js';
import { UsageError } from '../support/errors.js';
import { askForSettings } from './init-form.js';
import { print, reportStyle, tell } from './output.js';
import { PROGRAM, resolveTarget } from './selection.js';
import { confirm, isInteractive, onWait } from './terminal.js';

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
  if (at < 1) throw new UsageError('--env takes a name and a value, as in --env CI=1.');
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}

const optionsOf = (args: InitArguments): SettingsOptions => ({
  preset: args.preset,
  scope: args.scope,
  to: resolveTarget(args.to),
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

export async function init(args: InitArguments): Promise<number> {
  const given = optionsOf(args);
  if (args.print) {
    print(printableJson(generateSettings(given)));
    return 0;
  }
  const isGuided = isInteractive() && !hasChoices(given);
  const options = isGuided ? await askForSettings(given) : given;
  const plan = planSettings(options);
  print(renderSettingsPlan(plan, reportStyle()));
  const [path, replaced] = [printable(plan.path), plan.replaced.join(' and ')];
  if (plan.changes.length === 0) print(`\n${path} has all of this already.`);
  else if (args['dry-run'])
    print(`\nNothing was written.${replaced && !args.force ? ` Changing ${replaced} needs --force.` : ''}`);
  else {
    const asks = isInteractive() && !args.force && (replaced !== '' || isGuided);
    if (asks && !(await confirm(replaced ? `\nChange the existing ${replaced}?` : `\nWrite ${path}?`))) {
      tell('Nothing was written.');
      return 0;
    }
    const result = applySettings(plan, { force: args.force || asks, onWait });
    print(renderSettingsWritten(result, PROGRAM, reportStyle()));
    if (result.skipped.length > 0) return 2;
  }
  return 0;
}
