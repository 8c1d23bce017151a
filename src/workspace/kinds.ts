import type { Kind } from '../model/document.js';

const BY_EXTENSION = new Map<string, Kind>(
  Object.entries({
    markdown: 'md mdx markdown',
    shell: 'sh bash zsh fish env envrc bashrc zshrc profile bash_profile zshenv ps1 dockerfile',
    yaml: 'yml yaml',
    python: 'py',
    script: 'js mjs cjs jsx ts mts cts tsx',
    text: 'json jsonc toml tmpl j2 nix mk tf',
  }).flatMap(([kind, extensions]) => extensions.split(' ').map((extension) => [extension, kind as Kind])),
);

/** A first guess from the name alone; nothing for a file that is not worth opening. */
export function kindOfName(name: string): Kind | undefined {
  const dot = name.lastIndexOf('.');
  const kind = BY_EXTENSION.get(name.slice(dot + 1).toLowerCase());
  if (kind === 'text') {
    if (name === 'package.json') return 'package';
    if (name === 'hooks.json' || name === 'plugin.json') return 'hooks';
    if (/^settings(?:[.-][\w.-]+)?\.json$|[.-]settings\.json$/.test(name)) return 'settings';
    return /(?:^|[.-])lock\.|^\.credentials|^\.claude\.json/.test(name) ? undefined : kind;
  }
  if (kind && dot >= 0) return name.endsWith('.min.js') || name === 'pnpm-lock.yaml' ? undefined : kind;
  if (name.startsWith('.env') || name.startsWith('Dockerfile')) return 'shell';
  return name === 'Makefile' || name === 'justfile' ? 'text' : undefined;
}

/** For a script without an extension. */
export function kindOfShebang(text: string): Kind {
  const shebang = /^#!.*/.exec(text)?.[0] ?? '';
  if (/python|\buv\b/.test(shebang)) return 'python';
  if (/node|bun|deno|tsx/.test(shebang)) return 'script';
  return shebang ? 'shell' : 'text';
}
