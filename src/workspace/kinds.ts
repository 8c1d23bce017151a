import type { Kind } from '../model/document.js';

const BY_EXTENSION = new Map<string, Kind>(
  Object.entries({
    markdown: 'md mdx markdown',
    shell: 'sh bash bats zsh env envrc bashrc zshrc profile bash_profile zshenv cron crontab',
    yaml: 'yml yaml',
    python: 'py',
    script: 'js mjs cjs jsx ts mts cts tsx',
    text: 'json jsonc toml tmpl j2 nix mk tf fish ps1 dockerfile service go rb rs java kt cs php swift',
  }).flatMap(([kind, extensions]) => extensions.split(' ').map((extension) => [extension, kind as Kind])),
);

/** What a skill may hand to Claude as text. */
export const TEMPLATE = /\.(?:txt|text|tpl|template|hbs|mustache|jinja2?|liquid|njk|ejs|erb|prompt|xml|rst|adoc|mdc)$/i;

/** Names that tell more than their extension. Lock files, bundles and credentials are not worth opening. */
const BY_NAME: readonly [Kind | undefined, RegExp][] = [
  [undefined, /(?:^|[.-])lock\.(?:jsonc?|yaml|toml)$|^\.credentials|^\.claude\.json|\.min\.js$/],
  ['package', /^package\.json$/],
  ['hooks', /^(?:hooks|plugin|marketplace|\.mcp)\.json$/],
  ['settings', /^settings(?:[.-][\w.-]+)?\.json$|[.-]settings\.json$/],
];

/** A first guess from the name alone. */
export function kindOfName(name: string): Kind | undefined {
  const named = BY_NAME.find(([, pattern]) => pattern.test(name));
  if (named) return named[0];
  const kind = BY_EXTENSION.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '');
  if (kind) return kind;
  if (/^\.env|^crontab$/.test(name)) return 'shell';
  return /^(?:Makefile|[Jj]ustfile|Pipfile|requirements.*\.(?:txt|in))$|^Dockerfile/.test(name) ? 'text' : undefined;
}

/** For a script without an extension. */
export function kindOfShebang(text: string): Kind {
  const shebang = /^#!.*/.exec(text)?.[0] ?? '';
  if (/python|\buv\b/.test(shebang)) return 'python';
  if (/node|bun|deno|tsx/.test(shebang)) return 'script';
  return /\b(?:ba|z|da|k)?sh\b/.test(shebang) ? 'shell' : 'text';
}
