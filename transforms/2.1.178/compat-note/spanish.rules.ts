import type { RuleSet } from '../../../src/prose/rule.js';

export default {
  phrases: {
    note: '> **Equipos de agentes:** Claude Code ya no tiene `TeamCreate` ni `TeamDelete`. Donde este archivo pida crear un equipo, lanza cada compañero con la herramienta `Agent` y un `name`. Donde pida eliminarlo, envía a cada compañero una solicitud de apagado. Donde compruebe si existen esas herramientas, comprueba que `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` esté activada (la herramienta `Agent` ofrece entonces `name`).',
  },
} satisfies RuleSet<'note'>;
