import { isEntry, ownNameOf } from '../../src/model/document.js';
import { lineAround } from '../../src/model/lines.js';
import { found, matchesOf, rangeOf, type Transform } from '../common/kit.js';

const REMOVED_IN: Readonly<Record<string, string>> = { '/pr-comments': '2.1.91', '/ultraplan': '2.1.222' };
const STEP =
  /(?<=\b(?:[Rr]un|[Uu]se|[Ii]nvoke|[Cc]all) (?:the )?`?)\/(?:verify|pr-comments|ultraplan)(?![\w:/-]|\.\w)/g;

export const builtInCommands: Transform = {
  id: 'built-in-commands',
  release: '2.1.91',
  lastRelease: '2.1.222',
  title: 'Claude cannot run `/verify`, `/pr-comments` or `/ultraplan`',
  explanation: 'A step that runs one is reported, unless the project has a command of that name.',
  example: { before: 'Run /pr-comments first.', after: 'Run `gh pr view --comments` first.' },
  triggers: ['/verify', ...Object.keys(REMOVED_IN)],
  find: (doc, { project }) =>
    matchesOf(STEP, doc.kind === 'markdown' ? doc.text : '').flatMap((match) => {
      const [name] = match;
      const removed = REMOVED_IN[name];
      const isForUser = !removed && /\buser|suggest|recommend/i.test(lineAround(doc, match.index));
      if (isForUser || project.liveFiles().some((file) => isEntry(file) && `/${ownNameOf(file)}` === name)) return [];
      const message = removed
        ? `The built-in ${name} is gone, so this step fails. Say what to do in its place.`
        : 'Claude cannot start the built-in /verify, so this step needs a command of your own. Otherwise have Claude ask the user to run it.';
      return [
        {
          ...found(rangeOf(match), removed && doc.definition ? 'error' : 'stale', message),
          release: removed ?? '2.1.215',
        },
      ];
    }),
};
