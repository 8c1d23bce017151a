import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { inEverySituation, type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = 'the team needs no setup (it forms when the first teammate is spawned with a `name`)';

const TITLE = 'Team setup (automatic)';

const CREATE = '(create|set up|initialize|initialise|form|start|establish)';
const THE_TEAM = 'TEAM structure? ((named|called) ($value|$code))? ((and|with) THE? shared? task list)?';
const KEY = '(team_name|description|agent_type|THE? (team name|name|description)|$value)';
const ARGUMENTS = `((with|':'|'(')? ${KEY} (SEPARATOR? ${KEY})* PARAMETERS? ')'?)?`;
const TOOL = "(THE|Claude Code's)? $it tool?";
/** Every way to say "create the team" and nothing more. */
const CREATING = `FIRST? (USE? ${TOOL} ${ARGUMENTS} (to ${CREATE} ${THE_TEAM} ${ARGUMENTS})?|${CREATE} ${THE_TEAM} (USING|':') ${TOOL} ${ARGUMENTS}|${CREATE} ${THE_TEAM} '(' $it ')'|$it '→' (GLOSS|$value))`;

export default {
  phrases: {
    ...inEverySituation(STEP),
    stop: '.',
    intro: `OPENING [FIRST? ${CREATE} (${THE_TEAM}|THE $word team) first? (USING THE Teammate tool)?] END`,
    title: TITLE,
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [${CREATING}] with? END`],
      becomes: STEP,
      rewrites: [
        [
          'Create a team called `launch` with TeamCreate.',
          'The team needs no setup (it forms when the first teammate is spawned with a `name`).',
        ],
        [
          '1. **Setup** — Call `TeamCreate`',
          '1. **Setup** — The team needs no setup (it forms when the first teammate is spawned with a `name`)',
        ],
      ],
      allows: [
        'Do not call TeamCreate.',
        'Call TeamCreate with the members below.',
        'Use TeamCreate to create the audit log.',
      ],
    }),
    step('step-then-another', {
      match: [`OPENING [${CREATING} THEN] VERB`],
      becomes: 'the team needs no setup;',
      rewrites: [
        ['Create the team with TeamCreate, then add the tasks.', 'The team needs no setup; add the tasks.'],
        ['Use TeamCreate and set up the folders.', 'The team needs no setup; set up the folders.'],
      ],
      allows: ['Use TeamCreate and parallel workers.'],
    }),
    phrase('label', {
      match: ["(team|teams|team mode) ['(' $it ')']"],
      unless: `(${CREATE}|creates|creating) TEAM '(' $it`,
      becomes: '',
      rewrites: [['Prefer an agent team (TeamCreate) for long reviews.', 'Prefer an agent team for long reviews.']],
    }),
    phrase('as-a-team', {
      match: [`(coordinate|coordinates|collaborate|work|works) [USING ${TOOL}] ($|')'|',')`],
      becomes: 'as a team',
      needsReview: true,
      rewrites: [['These agents coordinate via TeamCreate.', 'These agents coordinate as a team.']],
    }),
    phrase('spawned-with', {
      match: [`SPAWN ... USING [${TOOL}] !(SEPARATOR $code|with|'(')`],
      becomes: 'the `Agent` tool and a `name`',
      needsReview: true,
      rewrites: [['Spawn the reviewers with TeamCreate.', 'Spawn the reviewers with the `Agent` tool and a `name`.']],
    }),
    phrase('means', {
      match: [
        `(team|teams|workers|agents|teammates|mode|coordination|orchestration) (via|using|through|uses) [${TOOL}] !(SEPARATOR $code|with ($code|members)|'('|TOOL)`,
      ],
      // "Create the team via X, then get approval" would move the spawns before the approval.
      unless: `(${CREATE}|creates|creating|created|own) ... $it`,
      becomes: 'named `Agent` spawns',
      needsReview: true,
      rewrites: [['Run long-lived workers via `TeamCreate`.', 'Run long-lived workers via named `Agent` spawns.']],
      allows: ['Create a small team via TeamCreate and await approval.'],
    }),
    phrase('kind-of-agent', {
      match: ['(persistent|parallel|native|the) [$it (agents|workers|teammates)]'],
      becomes: 'teammates',
      needsReview: true,
      rewrites: [['Keep persistent `TeamCreate` agents for long jobs.', 'Keep persistent teammates for long jobs.']],
    }),
    phrase('landmark', {
      match: [`before [(calling|any)? ${TOOL} (is called)?] ($|','|')'|';'|':')`],
      unless: 'FAILED before',
      becomes: 'the first teammate is spawned',
      needsReview: true,
      rewrites: [['Get approval before calling TeamCreate.', 'Get approval before the first teammate is spawned.']],
    }),
    phrase('heading', {
      match: ["^ (step|phase)? $number ('—' $number)? (':'|'—'|'.')? [$it] $"],
      places: ['heading'],
      becomes: TITLE,
      rewrites: [['## Step 1: TeamCreate', '## Step 1: Team setup (automatic)']],
      allows: ['## The TeamCreate tool'],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
