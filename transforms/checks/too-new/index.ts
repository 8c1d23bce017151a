import { arrivalOf, currentNamesOf } from '../../../src/catalogue/history.js';
import { compareReleases, NEWEST_RELEASE, reaches } from '../../../src/catalogue/releases.js';
import { TOOLS } from '../../../src/catalogue/tools.js';
import type { Revision } from '../../../src/engine/revision.js';
import type { Project } from '../../../src/model/project.js';
import { groupedBy } from '../../../src/support/grouped.js';
import { type Context, type Draft, found, type Transform } from '../../common/kit.js';
import { type Need, needsOf } from './needs.js';

/** Before this release, one unknown hook event voided its file. */
const SKIPS_UNKNOWN_EVENTS = '2.1.101';

const EFFECTS = {
  event: 'these hooks never run',
  call: 'this call does not work as written',
  team: 'this spawn starts a subagent',
  key: 'this does not work',
};

function findingFor(need: Need, { target }: Context): Draft {
  const voidsFile = need.kind === 'event' && !reaches(target, SKIPS_UNKNOWN_EVENTS);
  const effect = voidsFile ? 'this whole file is ignored' : EFFECTS[need.kind];
  const message = `On ${target} ${effect}: ${need.what} came with ${need.since}. Update Claude Code, or do without it.`;
  return found(need, need.kind === 'call' ? 'error' : 'silent', message);
}

/** For each plugin, the oldest release that its files need after these changes. */
export function oldestReleaseRemarks(project: Project, changes: readonly Revision[]): string[] {
  const revised = new Map(changes.map(({ original, current }) => [original, current]));
  const needs = project.documents.flatMap((doc) => {
    const plugin = project.pluginOf(doc);
    return plugin ? needsOf(revised.get(doc) ?? doc).map((need) => ({ ...need, plugin, path: doc.path })) : [];
  });
  needs.sort((a, b) => compareReleases(b.since, a.since));
  return groupedBy(needs, ({ plugin }) => plugin.home).map(
    ([{ plugin, since, what, path }]) => `${plugin.name} needs Claude Code ${since} or later, for ${what} in ${path}.`,
  );
}

export const tooNew: Transform = {
  id: 'too-new',
  title: 'The target release lacks something that a file uses',
  explanation:
    'With `--to`, and in `doctor` for the installed release, each newer hook event, tool, parameter, setting, variable and agent field is reported.',
  example: { before: '{ "hooks": { "PermissionDenied": [] } }', after: '{ "hooks": {} }' },
  triggers: currentNamesOf(TOOLS, arrivalOf).map((tool) => `${tool}(`),
  isAlwaysFor: (doc) => doc.role === 'live',
  isCheck: true,
  find(doc, context) {
    if (reaches(context.target, NEWEST_RELEASE)) return [];
    // Another file may set the team up.
    const isSetUp = (): boolean => context.project.everything().some(({ text }) => text.includes('TeamCreate'));
    return needsOf(doc)
      .filter(({ since, kind }) => !reaches(context.target, since) && !(kind === 'team' && isSetUp()))
      .map((need) => findingFor(need, context));
  },
};
