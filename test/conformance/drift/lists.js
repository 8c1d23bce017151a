export const without = (names, others) => names.filter((name) => !others.includes(name));

export const pathsOf = (entries) => entries.map(({ path }) => path);
