import { NEWEST_RELEASE } from '../catalogue/releases.js';
import type { WritableScope } from '../model/document.js';
import { sanitized } from '../report/sanitize.js';
import type { SettingsOptions } from '../settings/choices.js';
import { type Field, fieldsFor, usersHere } from '../settings/form.js';
import { refusalOf } from '../settings/refusals.js';
import { library } from '../support/libraries.js';
import { NoAnswer } from './terminal.js';

const prompts = (): typeof import('@clack/prompts') => library('@clack/prompts');
const UNSET = '';
/** These are always asked; the others are picked from a list. */
const FIRST: readonly Field['choice'][] = ['teams', 'taskTools'];

async function answerTo<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await question;
  if (prompts().isCancel(answer)) throw new NoAnswer();
  return answer as Exclude<T, symbol>;
}

function ask({ label, does, values, current, refusalOf: refusal }: Field, user?: string): Promise<string> {
  const message = `${label}: ${does}`;
  if (!values)
    return answerTo(
      prompts().text({
        output: process.stderr,
        message,
        initialValue: current && sanitized(current),
        placeholder: 'empty leaves it unset',
        validate: (value) => (value ? refusal(value) : undefined),
      }),
    );
  const hintFor = (value: string): string | undefined =>
    value === current ? 'now' : value === 'on' && user ? `${sanitized(user)} uses it` : undefined;
  const options = [
    ...values.map((value) => ({ value, label: value, hint: hintFor(value) })),
    { value: UNSET, label: current ? 'leave as it is' : 'leave unset' },
  ];
  return answerTo(
    prompts().select({ output: process.stderr, message, options, initialValue: current ?? (user ? 'on' : UNSET) }),
  );
}

async function askVariables(scope: WritableScope, target: string): Promise<Record<string, string>> {
  const env: Record<string, string> = {};
  const parts = (text: string) => /^([^=]+)=(.*)$/.exec(text)?.slice(1) as [string, string] | undefined;
  const validate = (text = ''): string | undefined => {
    const [key, value = ''] = parts(text) ?? [];
    return text
      ? key
        ? refusalOf({ key, value, isVariable: true }, scope, target)?.withFlags
        : 'Write KEY=VALUE.'
      : undefined;
  };
  for (;;) {
    const [key, value = ''] =
      parts(
        await answerTo(
          prompts().text({
            output: process.stderr,
            message: 'A variable, as KEY=VALUE',
            placeholder: 'empty ends the list',
            validate,
          }),
        ),
      ) ?? [];
    if (!key) return env;
    env[key] = value;
  }
}

/** Asks for every option, with what the file has now as the default. */
export async function askForSettings(given: SettingsOptions): Promise<SettingsOptions> {
  const target = given.to ?? NEWEST_RELEASE;
  const scopes = [
    { value: 'project', label: 'Project', hint: '.claude/settings.json, shared with your team' },
    { value: 'local', label: 'Local', hint: '.claude/settings.local.json, only you, only here' },
    { value: 'user', label: 'User', hint: 'your own settings, in every project' },
  ] as const;
  prompts().intro('cc-migrate init', { output: process.stderr });
  const scope =
    given.scope ??
    (await answerTo(
      prompts().select<WritableScope>({
        output: process.stderr,
        message: 'Which settings file?',
        options: [...scopes],
      }),
    ));
  const [fields, users] = [fieldsFor(scope, target), usersHere()];
  const choices: Record<string, unknown> = {};
  const askFor = async (field: Field): Promise<void> => {
    const value = await ask(field, users[field.choice]);
    if (value && value !== field.current) choices[field.choice] = field.toChoice(value);
  };
  for (const field of fields.filter(({ choice }) => FIRST.includes(choice))) await askFor(field);
  const others = fields.filter(({ choice }) => !FIRST.includes(choice));
  const options = [
    ...others.map(({ choice, label, does, current }) => ({
      value: choice,
      label: current ? `${label} (${sanitized(current)})` : label,
      hint: does,
    })),
    { value: 'env' as const, label: 'Other variables', hint: 'any KEY=VALUE for every session' },
  ];
  const picked = await answerTo(
    prompts().multiselect<Field['choice']>({
      output: process.stderr,
      message: 'Change anything else? Select with Space, and continue with Enter.',
      options,
      required: false,
    }),
  );
  for (const field of others.filter(({ choice }) => picked.includes(choice))) await askFor(field);
  if (picked.includes('env')) choices.env = await askVariables(scope, target);
  prompts().outro('This is the change:', { output: process.stderr });
  return { ...given, ...choices, scope, preset: 'none' };
}
