import { parse } from 'jsonc-parser';
import { isOff } from '../../catalogue/variables.js';
import type { Document } from '../../model/document.js';
import { UsageError } from '../../support/errors.js';
import type { Layers } from '../../workspace/layers.js';

type Values = Readonly<Record<string, unknown>>;

const CLOUD = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_\w+)$/;
const ADDRESS = /^ANTHROPIC_\w*BASE_URL$/;
const CREDENTIAL = /^(?:ANTHROPIC_\w*(?:API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN|apiKeyHelper)$/;
const ACCOUNT = /^(?:ANTHROPIC_\w*(?:PROJECT_ID|RESOURCE)|forceLogin\w+)$/;

/** Keys and variables together. A file with a slip in its JSON still tells where its author wants requests to go. */
function valuesIn({ text }: Document): Values {
  const settings = Object(parse(text));
  return { ...settings, ...settings.env };
}

/** `files` are strongest first, and all of them win over the shell. */
const valuesFrom = (files: readonly Document[]): Values =>
  Object.assign({}, process.env, ...files.toReversed().map(valuesIn));

const textOf = (value: unknown): string => (isOff(value ?? '') ? '' : String(value));

const namesSet = (values: Values, pattern: RegExp): string[] =>
  Object.keys(values).filter((name) => pattern.test(name) && textOf(values[name]));

/** The call loads no project settings, as they can run commands, or send the user's key to any address. */
function refuseOtherProvider({ files, unreadable }: Layers, own: Values): void {
  const inProject = valuesFrom(files);
  const cloudAccount = namesSet(inProject, CLOUD).length > 0 ? [/^AWS_PROFILE$/] : [];
  const name = Object.keys(inProject)
    .filter((key) => [CLOUD, ADDRESS, CREDENTIAL, ACCOUNT, ...cloudAccount].some((pattern) => pattern.test(key)))
    .filter((key) => key !== 'apiKeyHelper' || !own.ANTHROPIC_API_KEY)
    .find((key) => textOf(inProject[key]) !== textOf(own[key]));
  if (unreadable[0])
    throw new UsageError(`Nothing was sent: ${unreadable[0].path} may choose a provider, and is unreadable.`);
  if (!name) return;
  const path = files.find((doc) => name in valuesIn(doc))?.path;
  throw new UsageError(
    `Nothing was sent: ${path} sets ${name}, and finish loads no project settings, so your files would go to another provider or login. Set the same in your shell or user settings, or use /cc-migrate in Claude Code.`,
  );
}

function providerIn(values: Values): string {
  const [cloud = ''] = namesSet(values, CLOUD);
  const [address] = namesSet(values, ADDRESS).map((name) => URL.parse(String(values[name]))?.host || name);
  const [credential = 'your login'] = namesSet(values, CREDENTIAL);
  const cloudName = CLOUD.exec(cloud)?.[1]?.replace(/\B\w+/, (rest) => rest.toLowerCase());
  if (cloudName) return address ? `${cloudName} at ${address}` : cloudName;
  return `${address ?? 'Anthropic'}, with ${credential}`;
}

export interface Destination {
  readonly provider: string;
  readonly model: string;
  /** The ids that the user's settings enable. */
  readonly plugins: readonly string[];
}

/** Where the call will go. Throws if a session in the project would go elsewhere. */
export function destinationOf(layers: Layers, model?: string): Destination {
  const own = valuesFrom(layers.files.filter(({ scope }) => scope === 'user' || scope === 'managed'));
  refuseOtherProvider(layers, own);
  return {
    provider: providerIn(own),
    model: String(model ?? own.ANTHROPIC_MODEL ?? own.model ?? 'your default model'),
    plugins: layers.files.flatMap((doc) => Object.keys(Object(valuesIn(doc).enabledPlugins))),
  };
}
