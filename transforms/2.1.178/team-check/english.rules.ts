import { phrase, type RuleSet } from '../../../src/prose/rule.js';

const TOOL = 'THE? $it tool?';
const ENDS = "(','|':'|'—'|'→'|then|$)";

export default {
  rules: [
    phrase('when-missing', {
      match: [
        `(if|when) [${TOOL} (is (not (available|present|offered)|unavailable|missing|absent)|isn't available|does not exist)] ${ENDS}`,
      ],
      stances: ['check'],
      becomes: 'agent teams are off (the `Agent` tool offers no `name`)',
      needsReview: true,
      rewrites: [
        [
          'If the `TeamCreate` tool is missing, work alone.',
          'If agent teams are off (the `Agent` tool offers no `name`), work alone.',
        ],
      ],
      allows: ['If TeamCreate is missing or slow, work alone.'],
    }),
    phrase('when-there', {
      match: [`(if|when|unless|whether) [${TOOL} (is (available|present|offered)|exists)] ${ENDS}`],
      stances: ['check'],
      becomes: 'agent teams are on (the `Agent` tool offers `name`)',
      needsReview: true,
      rewrites: [
        [
          'When TeamCreate is available, use a team.',
          'When agent teams are on (the `Agent` tool offers `name`), use a team.',
        ],
      ],
    }),
  ],
} satisfies RuleSet;
