/** The newest Claude Code release that the facts here describe. */
export const NEWEST_RELEASE = '2.1.358';

export const isRelease = (text: string): boolean => /^\d+\.\d+\.\d+$/.test(text);

/** Negative if `a` is the older one. */
export function compareReleases(a: string, b: string): number {
  const right = b.split('.');
  return a.split('.').reduce((order, part, index) => order || Number(part) - Number(right[index]), 0);
}

/** Whether a change made in `release` is part of `target`. */
export const reaches = (target: string, release: string): boolean => compareReleases(target, release) >= 0;

export function releaseSpan(releases: readonly string[]): { release?: string; lastRelease?: string } {
  const sorted = releases.toSorted(compareReleases);
  return { release: sorted[0], lastRelease: sorted.at(-1) };
}
