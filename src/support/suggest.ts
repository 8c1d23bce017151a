/** Insertions, deletions, substitutions and swaps of neighbours. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  const at = (row: number, column: number): number => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let row = 1; row <= a.length; row++) {
    const cells = [row];
    rows.push(cells);
    for (let column = 1; column <= b.length; column++) {
      const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const substitution = at(row - 1, column - 1) + Number(a[row - 1] !== b[column - 1]);
      cells.push(
        Math.min(
          at(row - 1, column) + 1,
          at(row, column - 1) + 1,
          substitution,
          swapped ? at(row - 2, column - 2) + 1 : substitution,
        ),
      );
    }
  }
  return at(a.length, b.length);
}

/** The candidate that `word` is most likely a typo of, if any is near enough. */
export function nearMiss(word: string, candidates: readonly string[]): string | undefined {
  const allowed = word.length < 8 ? 1 : 2;
  const letters = [...word.toLowerCase()];
  const mayBeNear = (candidate: string): boolean =>
    Math.abs(candidate.length - word.length) <= allowed &&
    letters.filter((letter) => !candidate.includes(letter)).length <= allowed;
  return candidates
    .filter((candidate) => mayBeNear(candidate.toLowerCase()))
    .map((candidate) => ({ candidate, steps: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ steps }) => steps <= allowed)
    .sort((a, b) => a.steps - b.steps)[0]?.candidate;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess = nearMiss(word, candidates);
  return guess ? ` Did you mean "${guess}"?` : '';
}
