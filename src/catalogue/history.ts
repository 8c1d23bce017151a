/** What the record of a tool, parameter, setting, variable or hook event says about releases. */
export interface History {
  /** The release that brought it. Absent if it is old, or nothing shows which. */
  readonly since?: string;
  /** The release that removed it. */
  readonly until?: string;
  /** Each earlier name, with the release that replaced it. */
  readonly formerly?: Readonly<Record<string, string>>;
  /** The earlier names still work. */
  readonly keepsAliases?: boolean;
  /** The id of the rule that transforms/tables makes for its former names. Absent where one is written by hand. */
  readonly rule?: string;
  /** What a user should know or do about a former name, in whole sentences. */
  readonly advice?: string;
}

export interface FormerName<Entry extends History = History> {
  readonly name: string;
  readonly release: string;
  /** Its name now. Absent if it is gone. */
  readonly successor?: string;
  /** It still stands for its successor. */
  readonly alias?: boolean;
  readonly record: Entry;
}

export type Records<Entry extends History> = Readonly<Record<string, Entry>>;

/** The former names of a table of records, as a type. */
export type FormerKey<Table> = {
  [Name in keyof Table]:
    | (Table[Name] extends { until: string } ? Name : never)
    | (Table[Name] extends { formerly: infer Names } ? keyof Names : never);
}[keyof Table];

export function formerNamesOf<Entry extends History>(records: Records<Entry>): FormerName<Entry>[] {
  return Object.entries(records).flatMap(([current, record]): FormerName<Entry>[] => {
    const { until, formerly = {}, keepsAliases: alias } = record;
    if (until) return [current, ...Object.keys(formerly)].map((name) => ({ name, release: until, record }));
    return Object.entries(formerly).map(([name, release]) => ({ name, release, successor: current, alias, record }));
  });
}

export const byName = <Name extends string, Entry extends History>(
  names: readonly FormerName<Entry>[],
): Readonly<Record<Name, FormerName<Entry>>> =>
  Object.assign(Object.create(null), ...names.map((former) => ({ [former.name]: former })));

/** The names that exist today; with `hasTrait`, those whose record has it. */
export const currentNamesOf = <Entry extends History>(
  records: Records<Entry>,
  hasTrait = (_: Entry): unknown => true,
): string[] => Object.entries(records).flatMap(([name, record]) => (!record.until && hasTrait(record) ? [name] : []));

/** The first release that knows the current name. A name that has aliases came when it replaced them. */
export const arrivalOf = ({ since, formerly = {}, keepsAliases }: History): string | undefined =>
  since ?? (keepsAliases ? Object.values(formerly)[0] : undefined);
