import { NEWEST_RELEASE } from '../catalogue/releases.js';
import type { WritableScope } from '../model/document.js';
import { sanitized } from '../report/sanitize.js';
import type { SettingsOptions } from '../settings/choices.js';
import { type FormField, fieldsFor, proposals } from '../settings/form.js';
import { refusalOf } from '../settings/refusals.js';
import { library } from '../support/libraries.js';
import { NoAnswer } from './terminal.js';

type Prompts = typeof import('@clack/prompts');

const prompts = (): Prompts => library('@clack/prompts');

const SCOPES: { value: WritableScope; label: string; hint: string }[] = [
  { value: 'project', label: 'Project', hint: '.claude/settings.json, shared with your team' },
  { value: 'local', label: 'Local', hint: '.claude/settings.local.json, only you, only here' },
  { value: 'user', label: 'User', hint: 'your own settings, in every project' },
];

async function ask<Kind extends 'text' | 'select' | 'multiselect'>(
  kind: Kind,
  question: Parameters<Prompts[Kind]>[0],
): Promise<Kind extends 'multiselect' ? string[] : string> {
  const answer = await prompts()[kind]({ ...question, output: process.stderr } as never);
  if (prompts().isCancel(answer)) throw new NoAnswer();
  return answer as never;
}

/** `reason` proposes "on". An empty answer changes nothing. */
function askFor({ label, does, values, current, refusalOf: refusal }: FormField, reason?: string): Promise<string> {
  const message = `${label}: ${does}`;
  if (!values) {
    const validate = (value?: string) => (value ? refusal(value) : undefined);
    const initialValue = current && sanitized(current);
    return ask('text', { message, initialValue, placeholder: 'empty leaves it unset', validate });
  }
  const hints = { on: reason && sanitized(reason), [current ?? '']: 'now' };
  const options = [
    ...values.map((value) => ({ value, label: value, hint: hints[value] })),
    { value: '', label: current ? 'leave as it is' : 'leave unset' },
  ];
  return ask('select', { message, options, initialValue: current ?? (reason ? 'on' : '') });
}

async function askVariables(scope: WritableScope, target: string): Promise<Record<string, string>> {
  const env: Record<string, string> = {};
  const validate = (text = ''): string | undefined => {
    const [key, value] = text.split(/=(.*)/);
    if (!text) return undefined;
    if (!key || value === undefined) return 'Write KEY=VALUE.';
    return refusalOf({ key, value, isVariable: true }, scope, target)?.withFlags;
  };
  for (;;) {
    const text = await ask('text', { message: 'A variable, as KEY=VALUE', placeholder: 'empty ends it', validate });
    const [key, value = ''] = text.split(/=(.*)/);
    if (!key) return env;
    env[key] = value;
  }
}

/** Asks for every option, with what the file has now as the default. */
export async function askForSettings(given: SettingsOptions): Promise<SettingsOptions> {
  const target = given.to ?? NEWEST_RELEASE;
  prompts().intro('cc-migrate init', { output: process.stderr });
  const scope =
    given.scope ?? ((await ask('select', { message: 'Which settings file?', options: SCOPES })) as WritableScope);
  const fields = fieldsFor(scope, target);
  const reasons = proposals();
  const choices: Record<string, unknown> = {};
  const askForEach = async (some: readonly FormField[]): Promise<void> => {
    for (const field of some) {
      const value = await askFor(field, reasons[field.choice]);
      if (value && value !== field.current) choices[field.choice] = field.toChoice(value);
    }
  };
  await askForEach(fields.filter(({ choice }) => choice in reasons));
  const others = fields.filter(({ choice }) => !(choice in reasons));
  const options = [
    ...others.map(({ choice, label, does, current }) => ({
      value: choice,
      label: current ? `${label} (${sanitized(current)})` : label,
      hint: does,
    })),
    { value: 'env', label: 'Other variables', hint: 'any KEY=VALUE for every session' },
  ];
  const message = 'Change anything else? Select with Space, and continue with Enter.';
  const picked = await ask('multiselect', { message, options, required: false });
  await askForEach(others.filter(({ choice }) => picked.includes(choice)));
  if (picked.includes('env')) choices.env = await askVariables(scope, target);
  prompts().outro('This is the change:', { output: process.stderr });
  return { ...given, ...choices, scope, preset: 'none' };
}
