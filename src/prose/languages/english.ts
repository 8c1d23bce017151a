import { TEAM_PARAMETER } from '../../catalogue/calls.js';

/** Each class is explained here once. Another language fills in those that it needs. */
export default {
  id: 'english',
  signs: /\b(?:the|and|with|of|to|is|for|each|this|when|after|all|then|use|call|are|not|if|that|from|it)\b/gi,
  words: {
    // Plain lists. These also serve as a first look at raw text.
    SUBAGENT: 'subagent|subagents|sub-agent|sub-agents|teammate|teammates',
    TEAMMATE: 'teammate|teammates|agent team|agent teams|agent-team',
    SPAWN: 'spawn|spawns|spawned|spawning|respawn|launch|launches|launching|dispatch|delegate|delegates',
    DEFAULT: 'default|defaults',
    HISTORY: 'changelog|change log|version history|change history|revision history|release notes',
    APPLICATION:
      'schema|schemas|pydantic|endpoint|endpoints|mutation|dto|basemodel|sqlmodel|serializer|graphql|fastapi|request body|data model',
    COUNTING: 'count|counter|total',
    LEADER:
      'leader|teamlead|team_lead|team-leader|captain|boss|chief|coordinator|orchestrator|supervisor|manager|parent|chair',
    LEADS: 'is the main session|is the lead|is the team lead|leads the team',
    DATE: 'date|created|written',
    PASSWORD: 'password|passphrase',
    /** Before "teammates" in a prompt: none are asked for, or they are people. */
    NOT_ASKED: 'not|no|never|without|my|our',
    REPRO: 'repro|reproduction|steps to reproduce',
    TOOL: 'tool|tools|call|calls|api',
    /** What follows or precedes "Task" where that may be the tool. */
    AFTER_TOOL: 'tool|Tool|call|with|subagent|sub-agent|agent',
    BEFORE_TOOL: 'via|using|call|Call',
    /** How a sentence about what agents cannot do starts. */
    AGENTS_CAN: 'gents can|gent can',
    PRODUCT:
      "cursor|cursor's|opencode|codex|codex's|copilot|windsurf|gemini cli|cline|droid|qoder|codebuddy|kiro|antigravity|amp|aider",

    // Grammar. An empty class is one that only other languages need.
    /** After a tool: the word for "by means of". */
    BY: '',
    /** The end of a verb that closes the sentence, and the verb for "call". */
    DO: '',
    CALL: '',
    /** The word after a number of things. */
    COUNTER: '',
    THE: 'the|a|an|your|our|its',
    AND: "',' and|and|','",
    SEPARATOR: "',' (and|or)?|and|or|'/'|'+'|'&'",
    USE: 'use|call|run|invoke|execute|issue',
    USING: 'using|via|with|through|by (calling|using|running)',
    BE: 'is|are|was|were|has been|have been|got|be',
    COUNT: '$number|two|three|four|five|six|seven|both',
    /** The mention with the names beside it: "`A` and `B` tools". */
    IT: '($code SEPARATOR)* $it (SEPARATOR $code)* TOOL?',
    /** Verbs that start another order, as in "…, then write the report". */
    VERB: 'add|ask|assign|begin|build|check|clear|collect|commit|continue|create|define|end|exit|finish|give|launch|let|list|load|make|merge|output|present|print|proceed|read|register|report|return|run|save|send|set|show|spawn|start|stop|summarize|summarise|tell|update|verify|wait|write',
    /** Where an order may start: at the head, or after a harmless label. */
    OPENING: "^ (PLAIN+ (':'|'—'))?",
    FIRST: "(first|now|then|next|finally|lastly|always) ','?",
    /** A sentence may end in the colon before its fence. */
    END: "':'? $",
    WHEN: 'when|once|after|before|if|on|upon|at|in|for|during',
    /** A lead-in that only says when, or that announces steps. */
    TIMING: "^ (PLAIN* (':'|'—'))? WHEN ... (',' PLAIN*)? ':'? $",
    /** Words that cannot turn what follows into a ban. */
    PLAIN:
      "$code|$value|$number|'→'|':'|'—'|','|'('|')'|'/'|'+'|'&'|THE|USE|VERB|SHUTDOWN|WHEN|team|teams|agent|agents|teammate|teammates|members|task|tasks|session|setup|up|creation|initialization|cleanup|clean|graceful|tools|and|or|of|to|as|by|with|via|all|each|every|these|this|following|follow|follows|do|must|should|will|always|you|is|are|then|first|next|finally|now|step|steps|phase|stage|order|sequence|procedure|process|protocol|workflow|flow|lifecycle|instructions|actions|example|usage|mode|lead|leader|orchestrator|work|done|complete|completion|final|finalize|wrap|wrap-up|execution|overview|summary|results|parallel|quick|basic|core|pattern|teardown|orchestration|management|implementation|how|works|it",

    // The team and its life.
    /** A list that names what to use, and not what there is. */
    TO_USE: '(USE|USING|uses) THE? IT',
    SHUTDOWN:
      'shutdown|shutdowns|shutdown_request|shutdown_response|taskstop|(shut|shuts|shutting) ... down|(stop|dismiss|terminate) (all|THE|each|every)* (teammate|teammates|workers|agents|members)|(teammates|workers|members|agents) (have|are)? (stopped|exited|terminated)',
    CREW: 'team|teammate|teammates|worker|workers|agent|agents|member|members|reviewer|reviewers|others|rest',
    /** The agent works through others. "Coordinate the release" does not say so. */
    FORMS_TEAM:
      '(SPAWN|lead|leads|coordinate|coordinates|orchestrate|orchestrates|form|assemble) $word? $word? $word? CREW|SUBAGENT $any* SPAWN|SPAWN $any* SUBAGENT|spawn|spawns|(are|as) THE? team? (lead|orchestrator|coordinator)',
    RECEIVES: 'receive|receives|receiving|respond|responds|approve it',
    TASK_LIST:
      'task list|tasks|(creates|create) a new? task|todo|completed|in_progress|taskcreate|taskupdate|tasklist|taskget',

    FAILURE: 'fail|fails|failed|failure|error|errors|succeeds|success|unavailable|already exists|retry',
    /** The sentence leans on the step before it. */
    REFERS_BACK: `^ (it|this|that|these|its|they|creates|removes|deletes|will|${TEAM_PARAMETER}|returns|response|output|result|the (call|tool|result|response)|without it)`,

    // Stance.
    NOT: "not|no|never|cannot|can't|don't|doesn't|won't|mustn't|shouldn't|isn't|aren't|without|avoid|refrain|neither|nor|instead of|rather than|skip|forbidden|prohibited|disallowed|banned|blocked|❌|🚫|⛔",
    /** A lead-in that rules out what is listed below it. */
    FORBIDS:
      "NOT !(skip|forget|SUBAGENT) ... ':'? $|^ NOT|anti-pattern|anti-patterns|antipatterns|mistake|mistakes|pitfalls|don'ts|off limits|off-limits|penalised|penalized",
    /** The same, below the list. */
    FORBIDS_ABOVE: '^ (never|do not|avoid) ... (above|these|those)',
    BAN: "(not|never|don't|cannot|can't|mustn't|avoid|no|without|nor) (ever|to|need|for|THE|any|explicit|directly|have|USE|calling|using|rely|on|pass|passing)* IT|(not|never|don't) $word USING THE? IT|(instead of|rather than) (THE|using|calling)* IT|IT BE? (forbidden|prohibited|blocked|banned|not (allowed|needed|required|used))",
    /** The name is tested for, or its failure is handled. */
    CHECK:
      "(if|unless|whether|should|when|where|confirm|check|verify|ensure|provided) (!','  !';' $any)* IT ')'? ... (PRESENT|fails|fail|failed|errors|succeeds|works|throws)|(if|unless|whether|when) ... (have|has|see|find|lack|lacks|access to|can USE|cannot USE) THE? IT|^ (try|attempt) (to? USE)? THE? IT|(requires|needs) the $it tool|(probe|test|check|look) for THE? IT|(availability|presence|absence) of THE? IT|IT (availability|unavailable|failure|fails ','|missing|absent|not available)",
    PRESENT:
      'available|unavailable|present|missing|absent|exists|exist|listed|offered|enabled|found|supported|disabled|in (your|the) (tools|tool)',
    /** Claude is told to use it. In a language without this class, whatever is no ban, check or claim counts. */
    ORDER:
      "OPENING FIRST? (IT|USE|VERB|REMOVE|SHUTDOWN|initialize|form|assemble|disband|orchestrate|coordinate|put)|(USE|calls|uses|runs|invokes|then|to|attempt|retry|always|AND) THE? IT|(must|should|will|then) ... USING THE? IT|(creates|deletes) ... ('('|USING) THE? IT|('→'|':'|'+'|',') IT|IT ('→'|first)|(must|should) be IT|(start|starts|begin|begins|end|ends) with IT|IT BE (mandatory|required)",
    /** The name is the subject of a statement. */
    CLAIM:
      'IT (BE|will|would|can|may|does|has|also|only|now|then? STATES)|(by|about|of) THE? IT|(for|during) THE? $it TOOL|(access to|reserved for|preventing|(before|after) (calling|any)?) IT|$it (syntax|status|pattern|patterns|method|style|format|structure|mechanics|runtime|state|hook|hooks|matcher)|(pretooluse|posttooluse) $mark $it',
    STATES:
      'creates|removes|deletes|handles|returns|requires|needs|fails|refuses|makes|sets|writes|cleans|takes|accepts|uses|blocks|throws|works|succeeds|clears|initializes|provides|lets|allows',
    /** The name is said to be gone, or is told of in the past. */
    GONE: "IT (parameter|argument|field|option|flag|variable|setting)? ')'? (BE (now|also|both|all|since)? (accepted but)? (ENDED|no longer|an? alias)|no longer|(has|have) no effect|(does|do|returns|finds) nothing|BE a no-op|'(' ENDED|'—' ENDED|ENDED (in|since|as))|(removed|dropped|retired|deprecated|legacy|obsolete|former|old|removal of|renamed) (THE|native|explicit)* IT !(team|teams)|no longer (has|have|offers|needs?|USE|uses|calls) THE? IT|PAST",
    PAST: "(previously|originally|formerly|used to|earlier (versions|revisions)) (!';' $any)* $it",
    NO_NEED: 'no (explicit|need (for|to USE))? IT',
    ENDED: 'removed !(by|when|after|automatically)|dropped|retired|deprecated|obsolete|gone|ignored|renamed|replaced',
    AUTOMATIC: 'automatic|automatically|implicit|implicitly|needed|required',
    /** The sentence is about a word as such. */
    WORDING: 'word|words|wording|term|terms|jargon|vocabulary|terminology|say',
    /** Labels of an example. */
    OLD: "(before|old|legacy|deprecated) (way|style|form|shape|api|pattern|syntax|example|usage)? (':'|'('|'—'|$)",
    WRONG:
      "❌|✗|✘|🚫|(wrong|bad|incorrect|anti-pattern|don't) (way|style|form|shape|api|pattern|syntax|example|usage)? (':'|'('|'—'|$)|(ng|this (fails|is wrong|does not work)) (':'|$)",
    /** In a wrong example: the fault is to leave the thing out, or to do it at the wrong time. */
    MISUSE:
      'without|no|not|forget|forgetting|forgot|missing|omit|omitting|skip|skipping|before|after|while|twice|same|different',
    RIGHT:
      "✅|✓|✔|(good|correct|right|after|new|current|do|ok|this works) (way|style|form|shape|api|pattern|syntax|example|usage)? (':'|'('|'—'|$)",
    /** Another coding agent is what the clause is about. */
    FOREIGN:
      "(^|';') (in|for|on|with|under)? PRODUCT (!';' !claude $any)* $it|$it (!';' !claude $any)* (in|under) PRODUCT",
    /** The sentence is still about the product that the one before named. */
    IN_THAT_PLACE: '^ (there !BE|in that (case|tool|environment))',
    ABOUT_PRODUCT: "^ (in|for|on)? PRODUCT (cli|ide|only|users)? ':'? $",
    /** The name is the author's own class or schema. */
    DECLARED:
      '(class|interface|type|struct|def|func|function|import|extends|mutation) $it|$it (schema|class|model|mutation|type|struct|dto|component|permission|handler|endpoint|object)',

    // Topics of single rules.
    /** "Task" is the tool here, and not the English word or another product's. */
    TASK_AS_TOOL: `(^|$mark|$code|$number|$value|THE|USE|USING|VERB|SPAWN|WHEN|NOT|FUNCTION_WORD) $it (tool !reference|(call|calls) !THE|'(' SUBAGENT|subagent|subagents|sub-agent|sub-agents|(with|without|'+') (${TEAM_PARAMETER}|name|subagent_type|run_in_background))|(SPAWN|SUBAGENT) $any* (USING|USE) !$word $it|SPAWN $any* (agents|SUBAGENT) $any* (using|via) $it END|!$word $it (SPAWN|SUBAGENT)|call $it (for|with|once|in)`,
    FUNCTION_WORD:
      "of|to|by|from|as|and|or|but|own|each|every|one|two|single|separate|multiple|parallel|foreground|background|native|built-in|code|code's|claude|claude's|all|any|only|uses|has|have|need|needs|requires|these|this|that|same|direct|nested|individual|standard|sequential|always|per",
    INVALID: 'invalid|wrong|rejected',
    CHECKING: 'check|verify|list|inspect|poll|look|confirm',
    NAMING: '(called|named|now) agent|renamed|alias|formerly|old name|listed as|legacy',
    WITHOUT: '(without|no|omit|omitting) THE? $it',
    STATE: 'state|database|column|sql|variable|json|yaml|manifest',
    PROBING: 'probe|probing|confirm|whether|if|reachable',
    NO_LIMIT: 'no (total|longer|per-session)? (cap|limit|ceiling)|(cap|limit) BE (removed|lifted|gone)',
    PARAMETERS: 'parameters|parameter|params|arguments|args|inputs|input|keys|fields',
    READ: 'read|reads|see|follow|load|consult|refer|open|run|execute',
    WRITE: 'write|writes|record|records|log|save|saves|store|stores|append|output|persist',
    REMOVE: 'rm|remove|delete|clean|cleanup|rmtree',
    PAYLOAD: 'hook|hooks|payload|stdin|teammate_name|teammateidle|taskcompleted|taskcreated',
    TOTAL:
      '(per|a|one|each|single|the|whole) session|session (total|cap|limit)|session-wide|per-session|total|lifetime|cumulative|spawn (cap|limit|budget)',
    LIMIT: 'limit|limits|limited|cap|caps|capped|max|maximum|at most|up to|ceiling|exceed|exceeds',
    AT_ONCE:
      'concurrent|concurrently|concurrency|at once|at a time|simultaneous|simultaneously|in parallel|parallel|depth|nest|nesting',
    /** After a number: it counts something other than agents. */
    UNIT: "lines|line|words|tokens|chars|characters|ms|seconds|files|items|rows|requests|ok|k|kb|mb|px|'%'|'/' s|spawn '/' s|turns|results|loc",
    /** A model is named for something: "on opus". */
    ON_MODEL: '(on|with|using|model (is|to|of)?) THE? $it|$it (model|SUBAGENT|agent|agents)',
    MODEL: 'model|models',
    DEMANDS_MODEL:
      '(always|must|keep) (pass|specify|set|include|use)? THE? explicit? model|model (override|overrides|tier|tiers|routing)|model ... must be (explicit|given|passed|set|specified)',
    BROADCAST: 'broadcast|broadcasts',
    /** The clause holds a spawn to its result. */
    BLOCKS: 'synchronously|synchronous|blocks until|foreground',
    CANNOT: "cannot|can't|can not|not able to|unable to",
    CHOICE: 'if|when|unless|or|otherwise|optionally|may|can',
    NO_NESTING:
      "SUBAGENT (cannot|can't|can not|are not able to|are unable to) (spawn|launch|create|invoke|call|nest) (other|further|more|their own|nested|additional)? (subagents|sub-agents|subagent)|(subagents|sub-agents) (cannot|can't) (nest|be nested)",
  },
};
