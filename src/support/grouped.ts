/** Groups and their items keep the order in which they first occur. */
export function groupsByKey<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const groupedBy = <T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] => [
  ...groupsByKey(items, keyOf).values(),
];
