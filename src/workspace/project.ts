import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Project } from '../engine/transform.js';
import type { Document } from '../model/document.js';
import { oncePer, oncePerText } from '../support/once.js';
import { jsonAt } from '../syntax/json.js';
import { filesBelow, isDocument, loadDocument } from './documents.js';
import { scriptsRunBy } from './pointers.js';
import { readBytes } from './read.js';

/** From the first lines alone. A file that cannot be read defines nothing; the scan reports it. */
function agentNameIn(file: string): string | undefined {
  try {
    const head = readBytes(file, 2000).toString('latin1');
    return /^name:[ \t]*["']?([\w-]+)/m.exec(head)?.[1] ?? basename(file, '.md');
  } catch {
    return undefined;
  }
}

/** What lies around the scanned files. It is read on demand, and also where only one file was named. */
export function projectAround(cwd: string, documents: readonly Document[]): Project {
  const load = (files: readonly string[]): Document[] =>
    files.map((file) => loadDocument(cwd, file)).filter(isDocument);

  const agentFilesIn = oncePerText(
    (home) =>
      new Map(
        filesBelow(join(home, 'agents'))
          .filter((file) => file.endsWith('.md'))
          .map((file) => [agentNameIn(file), file]),
      ),
  );

  // Nearly every definition is named like its file, which spares reading all the others.
  const agentAt = oncePerText((likelyFile): Document | undefined => {
    const [home, name] = [dirname(dirname(likelyFile)), basename(likelyFile, '.md')];
    const file = existsSync(likelyFile) && agentNameIn(likelyFile) === name ? likelyFile : agentFilesIn(home).get(name);
    return file ? load([file])[0] : undefined;
  });

  const pluginName = oncePerText((home): string | undefined => {
    const [manifest] = load([join(home, '.claude-plugin', 'plugin.json')]);
    return manifest && jsonAt(manifest, ['name'])?.value;
  });

  /** Without a manifest, the name comes from a marketplace, and usually ends in the folder's. */
  const isPlugin = (home: string, name: string): boolean =>
    pluginName(home) ? pluginName(home) === name : `-${name}`.endsWith(`-${basename(home)}`);

  const settingsIn = oncePerText((home) => load([join(home, 'settings.local.json'), join(home, 'settings.json')]));

  const hooksIn = oncePerText((home) => {
    const inFolder = load(
      filesBelow(join(home, 'hooks')).filter(
        (file) => !/\.(?:md|log|jsonl|map|mp3|wav)$|[.\\/_]tests?[._\\/]/.test(file.slice(home.length)),
      ),
    );
    const configured = [...settingsIn(home), ...inFolder.filter((doc) => doc.kind === 'hooks')];
    return [...settingsIn(home), ...inFolder, ...load(configured.flatMap(scriptsRunBy))];
  });

  function agentFrom(nearestFirst: readonly string[], type: string): Document | undefined {
    const [name = '', ...prefixes] = type.split(':').reverse();
    const plugin = prefixes.at(-1);
    const isProjects = (home: string): number => Number(basename(home) === '.claude');
    const homes = plugin
      ? nearestFirst
          .flatMap((home) => [home, join(dirname(home), basename(plugin))])
          .filter((home) => isPlugin(home, plugin))
      : nearestFirst.toSorted((a, b) => isProjects(b) - isProjects(a));
    return homes.map((home) => agentAt(`${home}${sep}agents${sep}${name}.md`)).find(Boolean);
  }

  const agentsFrom = oncePer((homes: readonly string[]) => oncePerText((type) => agentFrom(homes, type)));

  return {
    documents,
    settingsFor: (doc) => doc.homes.flatMap(settingsIn),
    hooksFor: (doc) => doc.homes.flatMap(hooksIn),
    agentFor: (doc, type) => agentsFrom(doc.homes)(type),
  };
}
