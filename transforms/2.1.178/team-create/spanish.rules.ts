import { type RuleSet, step } from '../../../src/prose/rule.js';
import { inEverySituation, type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = 'no hace falta crear el equipo: se forma al lanzar el primer compañero con un `name`';

const CREATE_TEAM = '(crea|crear|cree) TEAM';
const TOOL = '(la herramienta)? $it';

export default {
  phrases: {
    ...inEverySituation(STEP),
    stop: '.',
    intro: `OPENING [FIRST? ${CREATE_TEAM}] END`,
    title: 'Preparación del equipo (automática)',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? (USE ${TOOL} (para ${CREATE_TEAM})?|${CREATE_TEAM} USING ${TOOL})] END`],
      becomes: STEP,
      rewrites: [
        [
          '1. Crea el equipo con TeamCreate.',
          '1. No hace falta crear el equipo: se forma al lanzar el primer compañero con un `name`.',
        ],
      ],
      allows: ['Nunca uses TeamCreate.', 'Usa TeamCreate para crear el informe.'],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
