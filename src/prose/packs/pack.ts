export type TeamTool = 'create' | 'delete';

/** `spawn` takes the place of TeamCreate; `shutdown` of a TeamDelete with no shutdown before it; `cleanup` of one after it. */
export type Step = 'spawn' | 'shutdown' | 'cleanup';

export type Sign =
  /** Says that the tool or argument is gone. */
  | 'gone'
  /** Says that the team needs no tool. Enough only beside a negation. */
  | 'automatic'
  | 'negation'
  | 'condition'
  | 'availability'
  /** Says that a switch provides the tools. */
  | 'enabling'
  | 'failure'
  | 'shutdown'
  /** At the start of a sentence: leans on the sentence before. */
  | 'refersBack'
  /** Draws a conclusion from what was just said. */
  | 'conclusion'
  | 'spawning'
  /** Starts the label of an example that is wrong on purpose. */
  | 'wrongExample'
  | 'isDefault'
  /** Speaks of a total per session. */
  | 'total'
  /** Speaks of the concurrency or the depth limit, which remain. */
  | 'otherLimit';

/** Replaces a tool's name together with the words matched right before and after it. */
export interface Swap {
  readonly tool: TeamTool;
  readonly before?: RegExp;
  readonly after?: RegExp;
  readonly text: string;
}

/** All that cc-migrate knows of one human language. No phrase may name a removed tool. */
export interface PhrasePack {
  readonly signs: Readonly<Record<Sign, RegExp>>;
  /** Words that add nothing to "use this tool" or to "the cap is 200". Global patterns. */
  readonly filler: Readonly<Record<'common' | TeamTool | 'spawnCap', RegExp>>;
  /** Stands right before or after `team_name` in "spawn without team_name". */
  readonly without: { readonly before?: RegExp; readonly after?: RegExp };
  /** Turns "is X, which does Y" into "is Z; X does Y": `opening` gives way to `stop`, X again, and `subject`. */
  readonly relativeClause: { readonly opening: RegExp; readonly stop: string; readonly subject: string };
  readonly swaps: readonly Swap[];
  readonly phrases: {
    readonly sentence: Readonly<Record<Step, string>>;
    readonly lastClause: Readonly<Record<Step, string>>;
    /** A clause that another one follows. */
    readonly openClause: Readonly<Record<Step, string>>;
    /** A link in an arrow chain. */
    readonly link: Readonly<Record<Step, string>>;
    readonly heading: Readonly<Record<Step, string>>;
    /** The two cells of a table row about the tool. */
    readonly row: Readonly<Record<TeamTool, readonly [string, string]>>;
    /** In place of the `spawn` sentence where a later step does the spawning, which must not happen early. */
    readonly teamForms: string;
    readonly team: string;
    readonly teamsOn: string;
    readonly teamsOff: string;
    readonly noSpawnCap: string;
    /** For a sentence that already names the limits that remain. */
    readonly noSpawnCapShort: string;
    readonly noCapCell: string;
    readonly note: string;
  };
}
