import type { Edit } from './edit.js';

/** `safe`: applied by `--write`. `review`: needs a yes, or `--unsafe`. `manual`: no edit. */
export type Grade = 'safe' | 'review' | 'manual';

export interface Fix {
  readonly grade: Grade;
  /** They are applied together or not at all. */
  readonly edits: readonly Edit[];
}

export const MANUAL: Fix = { grade: 'manual', edits: [] };

export const safe = (...edits: Edit[]): Fix => ({ grade: 'safe', edits });

export const review = (...edits: Edit[]): Fix => ({ grade: 'review', edits });

export const safeIf = (condition: boolean, ...edits: Edit[]): Fix => (condition ? safe(...edits) : review(...edits));

/** The grade that fixes share where they go together or not at all. */
export const lowestOf = (grades: readonly Grade[]): Grade =>
  (['manual', 'review'] as const).find((grade) => grades.includes(grade)) ?? 'safe';

export const atMostReview = (fix: Fix): Fix => (fix.grade === 'safe' ? review(...fix.edits) : fix);
