import { type RuleSet, step } from '../../../src/prose/rule.js';
import { type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = {
  running: 'enviar una solicitud de apagado a cada compañero restante (la limpieza del equipo es automática)',
  stopped: 'la limpieza del equipo es automática al terminar la sesión',
};

const DELETE_TEAM = '(elimina|eliminar|elimine|borra|borrar|limpia|limpiar) (los recursos del equipo|TEAM)';
const TOOL = '(la herramienta)? $it';

export default {
  phrases: {
    'running step': STEP.running,
    'stopped step': STEP.stopped,
    'running link': 'apagar a los compañeros',
    'stopped link': 'limpieza automática',
    stop: '.',
    intro: `OPENING [FIRST? ${DELETE_TEAM}] END`,
    title: '',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? (USE ${TOOL} (para ${DELETE_TEAM})?|${DELETE_TEAM} USING ${TOOL})] END`],
      becomes: STEP,
      rewrites: [
        [
          '4. Eliminar el equipo con TeamDelete.',
          '4. Enviar una solicitud de apagado a cada compañero restante (la limpieza del equipo es automática).',
        ],
      ],
      allows: ['No llames a TeamDelete si el equipo sigue activo.'],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
