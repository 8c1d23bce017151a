import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const SHUT_DOWN = 'send each remaining teammate a shutdown request';
const STEP = {
  running: `${SHUT_DOWN} (team cleanup is automatic)`,
  stopped: 'team cleanup is automatic when the session ends',
};
const ACTION = { running: SHUT_DOWN, stopped: 'leave team cleanup to Claude Code' };

const DELETE = '(delete|remove|clean up|cleanup|clear|release|free|disband|dissolve|tear down)';
const THE_TEAM =
  '(THE|all)? (agent? team (and (THE? task (list|directories|directory)|its resources))? (resources|context|state|directories|directory|config)?|resources) (from the session)?';
const TOOL = 'THE? $it tool?';
/** Every way to say "delete the team" and nothing more. */
const DELETING = `(USE? ${TOOL} (to (${DELETE} ${THE_TEAM}|clean up))?|${DELETE} (${THE_TEAM})? (USING ${TOOL}|':' $it|'(' $it ')')|$it '→' (GLOSS|SHUTDOWN)+)`;

export default {
  phrases: {
    'running step': STEP.running,
    'stopped step': STEP.stopped,
    'running link': 'shut down teammates',
    'stopped link': 'automatic cleanup',
    stop: '.',
    intro: `OPENING [FIRST? ${DELETE} (${THE_TEAM})?] END`,
    title: '',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? ${DELETING}] END`],
      unless: '^ (once|when|after)',
      becomes: STEP,
      rewrites: [
        [
          '3. Call `TeamDelete` to remove team resources',
          '3. Send each remaining teammate a shutdown request (team cleanup is automatic)',
        ],
        [
          'Shut the workers down. Delete the team using TeamDelete.',
          'Shut the workers down. Team cleanup is automatic when the session ends.',
        ],
      ],
      allows: [
        'Never call TeamDelete.',
        'Call TeamDelete to remove the logs.',
        'TeamDelete fails while a teammate is active.',
      ],
    }),
    step('step-then-another', {
      match: [`OPENING [FIRST? ${DELETING}] THEN VERB`],
      becomes: ACTION,
      rewrites: [
        [
          'Call TeamDelete and clear the context.',
          'Send each remaining teammate a shutdown request and clear the context.',
        ],
      ],
    }),
    step('after-shutdown', {
      match: [`SHUTDOWN (!NOT $any)* [THEN ${DELETING}] $`],
      unless: "WHEN ... ',' ... $it|')' THEN ... '('? $it",
      becomes: { stopped: '(team cleanup is automatic)' },
      rewrites: [
        ['Shut down all teammates, then call TeamDelete.', 'Shut down all teammates (team cleanup is automatic).'],
      ],
    }),
    step('after-a-clause', {
      match: [`OPENING (once|when|after) ... (','|'—'|':') [USE ${TOOL} (to (${DELETE} ${THE_TEAM}|clean up))?] $`],
      becomes: ACTION,
      rewrites: [
        [
          'Once all teammates have stopped, run TeamDelete.',
          'Once all teammates have stopped, leave team cleanup to Claude Code.',
        ],
      ],
    }),
    step('action', {
      match: [
        `((remember|be sure|make sure) to|must|should|THEN|':') [USE ${TOOL} (to (${DELETE} ${THE_TEAM}|clean up))?] ($|THEN VERB)`,
      ],
      // A condition such as "unless the tasks are to be kept" was about deleting, not about stopping.
      unless: 'unless $any* $it',
      becomes: ACTION,
      needsReview: true,
      rewrites: [
        [
          'At the end, remember to call TeamDelete.',
          'At the end, remember to send each remaining teammate a shutdown request.',
        ],
      ],
      allows: ['Unless told to keep the tasks, call TeamDelete.'],
    }),
    step('before-a-clause', {
      match: [`OPENING [FIRST? USE ${TOOL}] (once|when|after|at the end)`],
      becomes: { running: SHUT_DOWN },
      needsReview: true,
      rewrites: [
        [
          'Call TeamDelete when the report is written.',
          'Send each remaining teammate a shutdown request when the report is written.',
        ],
      ],
    }),
    phrase('landmark-before', {
      match: [`before [(calling|running)? ${TOOL}] ($|','|')'|';'|':'|in step)`],
      unless: 'FAILED before',
      becomes: 'finishing with the team',
      needsReview: true,
      rewrites: [['Write the summary before calling TeamDelete.', 'Write the summary before finishing with the team.']],
    }),
    phrase('landmark-after', {
      match: [`after [(calling|running)? ${TOOL}] ($|','|')'|';'|':')`],
      becomes: 'the teammates have shut down',
      needsReview: true,
      rewrites: [['After TeamDelete, print the report.', 'After the teammates have shut down, print the report.']],
    }),
    phrase('label', {
      match: ["(cleanup|teardown) ['(' $it ')']"],
      places: ['text', 'heading', 'cell'],
      becomes: { stopped: '(automatic)' },
      needsReview: true,
      rewrites: [
        [
          'Shut down the workers, then wait for team cleanup (TeamDelete).',
          'Shut down the workers, then wait for team cleanup (automatic).',
        ],
      ],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
