import { optionsNamed } from '../../src/syntax/command-line.js';
import { liveHookGroups } from '../common/hook-code.js';
import { found, type Transform } from '../common/kit.js';

const MESSAGE = 'A forked session no longer runs the SessionStart hooks for `resume`. Add `fork` to their matcher.';

export const forkSource: Transform = {
  id: 'fork-source',
  release: '2.1.214',
  title: 'SessionStart tells a fork from a resume',
  explanation:
    '`--fork-session` is reported in a project that has SessionStart hooks for `resume` and none for `fork`.',
  example: { before: 'claude --continue --fork-session', after: 'claude --continue' },
  triggers: [],
  triggersAnywhere: ['--fork-session'],
  find(doc, context) {
    const starts = liveHookGroups(context).filter(({ event }) => event === 'SessionStart');
    const sources = starts.map(({ matcher }) => matcher?.value).join();
    const missesForks = sources.includes('resume') && !sources.includes('fork');
    return missesForks ? optionsNamed(doc, '--fork-session').map((option) => found(option, 'silent', MESSAGE)) : [];
  },
};
