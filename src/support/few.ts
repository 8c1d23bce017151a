/** The first items, as in "a, b and 3 more". */
export const fewOf = (items: readonly string[], most: number): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
