import { join } from 'node:path';
import type { Document, Scope, WritableScope } from '../model/document.js';
import { faultsOf } from '../syntax/settings-shape.js';
import { filesBelow, isDocument, loadDocument, type Skipped } from './documents.js';
import { gitRootOf, realPathOf, userConfigFolder } from './locations.js';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Project settings are read from the folder that Claude Code starts in, local ones from the top of its checkout. */
export function settingsFileOf(scope: WritableScope, folder: string): string {
  if (scope === 'user') return join(userConfigFolder(), 'settings.json');
  return scope === 'local'
    ? join(gitRootOf(folder) ?? folder, '.claude', 'settings.local.json')
    : join(folder, '.claude', 'settings.json');
}

export interface Layers {
  /** Strongest first. */
  readonly files: readonly Document[];
  readonly unreadable: readonly Skipped[];
}

/** The settings files of a session started in `folder`. */
export function layersAt(
  cwd: string,
  folder: string,
  managedFolder = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code',
): Layers {
  const dropIns = filesBelow(join(managedFolder, 'managed-settings.d'), 0).filter((file) => file.endsWith('.json'));
  const userFile = settingsFileOf('user', folder);
  const load = (scope: Scope, ...files: string[]) =>
    [...new Set(files)]
      .filter((file) => scope === 'user' || realPathOf(file) !== realPathOf(userFile))
      .map((file) => loadDocument(cwd, file, { kind: 'settings', scope }));
  const loaded = [
    ...load('managed', ...dropIns.sort().reverse(), join(managedFolder, 'managed-settings.json')),
    ...load('local', settingsFileOf('local', folder), join(folder, '.claude', 'settings.local.json')),
    ...load('project', settingsFileOf('project', folder)),
    ...load('user', userFile),
  ];
  return {
    files: loaded.filter(isDocument),
    unreadable: loaded.filter((file): file is Skipped => file !== undefined && !isDocument(file)),
  };
}

export interface Choice {
  readonly doc: Document;
  readonly value: string;
}

/** Each file that sets a key and that Claude Code loads; the first wins. Of two equal keys the last counts, as there. */
export function choicesOf({ files }: Layers, path: readonly string[]): Choice[] {
  return files
    .filter((doc) => faultsOf(doc).length === 0 && doc.text.includes(path.at(-1) as string))
    .flatMap((doc) => {
      const value = path.reduce((parent, key) => parent?.[key], JSON.parse(doc.text));
      return value === undefined ? [] : { doc, value: typeof value === 'string' ? value : JSON.stringify(value) };
    });
}
