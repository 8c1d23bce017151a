import type { Language } from '../language.js';

/** Every language without a file of its own. Its text is reported and never reworded; a check is told by "available". */
export default {
  id: 'unknown',
  signs:
    /(?<=\s)(?:le|les|des|du|une|est|pour|avec|dans|et|ne|pas|der|die|das|und|mit|für|nicht|ein|eine|wenn|não|uma|com|os|em|ao|il|che|di|gli|della|het|een|niet|dan|yang|và|için|ve|nie|się|och|att)(?=\s)|[\u0370-\u1cff]{3,}/gi,
  words: {
    CHECK:
      'IT ... (disponibile|disponible|disponível|indisponible|verfügbar|vorhanden|beschikbaar|доступен|недоступен|tersedia|dostępne|dostępny)',
  },
} satisfies Language;
