import { join } from 'node:path';
import { NEWEST_RELEASE, reaches } from '../catalogue/releases.js';
import type { Document } from '../model/document.js';
import { positionOf } from '../model/lines.js';
import type { Project } from '../model/project.js';
import { oncePer } from '../support/once.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { userConfigFolder } from '../workspace/locations.js';
import { type ChangelogEntry, changesIn } from './changelog.js';

/** An entry of a release that the rules do not know, about something that the files use. */
export interface NewerChange extends ChangelogEntry {
  /** The first use in each file. */
  readonly places: readonly { readonly path: string; readonly line: number }[];
}

export const changelogFile = (): string => join(userConfigFolder(), 'cache', 'changelog.md');

export const liveFilesOf: (project: Project) => Document[] = oncePer((project) => {
  const docs = project.workflows().flatMap(({ files, config }) => [...files, ...config]);
  return [...new Map(docs.map((doc) => [doc.file, doc])).values()];
});

/** A plain word such as `mode` counts only as a key that starts its line or has a quoted value, and `/verify` not as part of a path. */
function usePattern(name: string): string {
  const literal = name.replace(/\W/g, '\\$&');
  return /^[a-z]+$/.test(name) ? `(?:(?<=^ {0,12}"?)${literal}(?="?:)|${literal}(?=[:=] ?["']))` : literal;
}

export const usesOf = (names: readonly string[]): RegExp =>
  new RegExp(String.raw`(?<![\w./-])(?:${names.map(usePattern).join('|')})(?![\w/-])`, 'm');

/** Both functions are costly, and are called only if the changelog has entries after the `known` release. */
export function newerChanges(
  installed: () => string | undefined,
  files: () => readonly Document[],
  known = NEWEST_RELEASE,
): NewerChange[] {
  const changelog = loadDocument('/', changelogFile());
  const entries = isDocument(changelog) ? changesIn(changelog.text, known) : [];
  const upTo = (entries.length > 0 && installed()) || known;
  return entries
    .filter(({ release }) => reaches(upTo, release))
    .flatMap((entry) => {
      const pattern = usesOf(entry.names);
      const places = files().flatMap((doc) => {
        const at = doc.role === 'live' ? doc.text.search(pattern) : -1;
        return at < 0 ? [] : { path: doc.path, line: positionOf(doc, at).line };
      });
      return places.length > 0 ? { ...entry, places } : [];
    });
}
