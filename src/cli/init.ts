import { printable, printableJson } from '../report/sanitize.js';
import { renderSettingsPlan } from '../report/settings.js';
import { renderSkipped } from '../report/summary.js';
import { hasChoices, type SettingsOptions } from '../settings/choices.js';
import { generateSettings } from '../settings/generate.js';
import { applySettings, planSettings, type SettingsPlan } from '../settings/plan.js';
import { UsageError } from '../support/errors.js';
import { askForSettings } from './init-form.js';
import type { INIT } from './options.js';
import { print, reportStyle, tell } from './output.js';
import type { Given } from './parse.js';
import { PROGRAM, resolveTarget } from './selection.js';
import { confirm, isInteractive, onWait } from './terminal.js';

type InitArguments = Given<typeof INIT>;

function parseAssignment(assignment: string): [string, string] {
  const at = assignment.indexOf('=');
  // The text is not repeated, as it may be a secret.
  if (at < 1) throw new UsageError('--env takes a name and a value, as in --env CI=1.');
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}

/** Each option is named as its flag is: `--max-depth` gives `maxDepth`. */
function optionsOf(args: InitArguments): SettingsOptions {
  const camelCase = (flag: string): string => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const named = Object.fromEntries(Object.entries(args).map(([flag, value]) => [camelCase(flag), value]));
  return { ...named, to: resolveTarget(args.to), env: Object.fromEntries((args.env ?? []).map(parseAssignment)) };
}

async function write(plan: SettingsPlan, force: boolean, isGuided: boolean): Promise<number> {
  const replaced = plan.replaced.join(' and ');
  const asks = isInteractive() && !force && (replaced !== '' || isGuided);
  const question = replaced ? `Change the existing ${replaced}?` : `Write ${printable(plan.path)}?`;
  if (asks && !(await confirm(`\n${question}`, { isDefault: !replaced }))) {
    tell('Nothing was written.');
    return 0;
  }
  const result = applySettings(plan, force || asks, onWait);
  const written = printable(result.written.join(' and '));
  print([
    written && `\nWrote ${written}. \`${PROGRAM} undo\` takes it back.`,
    ...renderSkipped(result.skipped, reportStyle()),
  ]);
  return result.skipped.length > 0 ? 2 : 0;
}

export async function init(args: InitArguments): Promise<number> {
  const given = optionsOf(args);
  if (args.print) {
    print(printableJson(generateSettings(given)));
    return 0;
  }
  const isGuided = isInteractive() && !hasChoices(given);
  const plan = planSettings(isGuided ? await askForSettings(given) : given);
  print(renderSettingsPlan(plan, reportStyle()));
  const replaced = args.force ? '' : plan.replaced.join(' and ');
  if (plan.changes.length === 0) print(`\n${printable(plan.path)} has all of this already.`);
  else if (args['dry-run']) print(`\nNothing was written.${replaced && ` Changing ${replaced} needs --force.`}`);
  else return write(plan, Boolean(args.force), isGuided);
  return 0;
}
