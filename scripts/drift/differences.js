const without = (names, others) => [...new Set(names)].filter((name) => !others.includes(name));

const namesOf = (entries) => entries.map(({ name }) => name);

const liveOf = (entries) => namesOf(entries.filter(({ isDeprecated }) => !isDeprecated));

/** Each text of a key that lists them, and each of its JSON types, as `key: word`. */
const shapesOf = (entries) =>
  entries.flatMap(({ name, types = [], values = [] }) =>
    [...types, ...values.map((value) => `"${value}"`)].map((word) => `${name}: ${word}`),
  );

/** The catalogue records only what a rule needs. For the rest, the release that it describes stands in. */
function sinceKnown(kind, known, newest) {
  const kept = (entries, others) => entries.filter(({ name }) => namesOf(others).includes(name));
  const before = kept(known, newest);
  const after = kept(newest, known);
  return [
    [`${kind} removed`, without(namesOf(known), namesOf(newest))],
    [`${kind} added`, without(namesOf(newest), namesOf(known))],
    [`${kind} deprecated`, without(liveOf(before), liveOf(after))],
    [`${kind} that no longer take`, without(shapesOf(before), shapesOf(after))],
    [`${kind} that now take`, without(shapesOf(after), shapesOf(before))],
  ];
}

function againstRecords(kind, { current, former = [], isComplete, unpublished = [] }, published) {
  const recorded = [...current, ...former, ...unpublished];
  return [
    [`${kind} that have a record but are not published`, without(current, [...namesOf(published), ...unpublished])],
    [`${kind} that have no record`, isComplete ? without(namesOf(published), recorded) : []],
    [`${kind} that are recorded as gone but are published`, former.filter((name) => liveOf(published).includes(name))],
  ];
}

/** A type or a text that the record lacks makes `settings-dropped` report a file that loads. */
function againstShapes({ shapes }, published) {
  const refused = published.flatMap(({ name, types, values }) => {
    const { type, oneOf } = shapes.get(name) ?? {};
    if (!type) return [];
    const texts = oneOf ? without(values, oneOf.split(' ')) : [];
    return shapesOf([{ name, types: without(types, type.split(' or ')), values: texts }]);
  });
  return ['settings whose record refuses', refused];
}

/** One line for each kind of difference. `known` and `newest` are surfaces, and `records` has the same keys. */
export function differencesOf(records, known, newest) {
  const differences = [
    ...Object.keys(newest).flatMap((kind) => sinceKnown(kind, known[kind], newest[kind])),
    ...Object.keys(records).flatMap((kind) => againstRecords(kind, records[kind], newest[kind])),
    againstShapes(records.settings, newest.settings),
  ];
  return differences.filter(([, names]) => names.length > 0).map(([what, names]) => `${what}: ${names.join(', ')}`);
}
