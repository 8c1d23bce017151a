import type { Kind } from '../model/document.js';

const BY_EXTENSION = new Map<string, Kind>(
  Object.entries({
    markdown: 'md mdx markdown',
    shell: 'sh bash zsh env envrc bashrc zshrc profile bash_profile zshenv cron crontab',
    yaml: 'yml yaml',
    python: 'py',
    script: 'js mjs cjs jsx ts mts cts tsx',
    text: 'json jsonc toml tmpl j2 nix mk tf fish ps1 dockerfile service go rb rs java kt cs php swift',
  }).flatMap(([kind, extensions]) => extensions.split(' ').map((extension) => [extension, kind as Kind])),
);

/** What a skill may hand to Claude as text. */
export const TEMPLATE = /\.(?:txt|text|tpl|template|hbs|mustache|jinja2?|liquid|njk|ejs|erb|prompt|xml|rst|adoc|mdc)$/i;

/** A first guess from the name alone; nothing for a file that is not worth opening. */
export function kindOfName(name: string): Kind | undefined {
  const dot = name.lastIndexOf('.');
  const kind = BY_EXTENSION.get(name.slice(dot + 1).toLowerCase());
  if (kind === 'text') {
    if (name === 'package.json') return 'package';
    if (name === 'hooks.json' || name === 'plugin.json' || name === 'marketplace.json') return 'hooks';
    if (/^settings(?:[.-][\w.-]+)?\.json$|[.-]settings\.json$/.test(name)) return 'settings';
    return /(?:^|[.-])lock\.|^\.credentials|^\.claude\.json/.test(name) ? undefined : kind;
  }
  if (kind && dot >= 0) return name.endsWith('.min.js') || name === 'pnpm-lock.yaml' ? undefined : kind;
  if (name.startsWith('.env') || name === 'crontab') return 'shell';
  return /^(?:Makefile|[Jj]ustfile|Pipfile|requirements.*\.(?:txt|in))$|^Dockerfile/.test(name) ? 'text' : undefined;
}

/** For a script without an extension. */
export function kindOfShebang(text: string): Kind {
  const shebang = /^#!.*/.exec(text)?.[0] ?? '';
  if (/python|\buv\b/.test(shebang)) return 'python';
  if (/node|bun|deno|tsx/.test(shebang)) return 'script';
  return /\b(?:ba|z|da|k)?sh\b/.test(shebang) ? 'shell' : 'text';
}
