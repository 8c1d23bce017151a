import type { PhrasePack } from './pack.js';

const ENDS_NOUN = /^(?: tool| API)?(?=[.,:;)|"]|$| (?:and|to|for|with|in|if|when|so|then|—|-|\())/;

export const english: PhrasePack = {
  signs: {
    gone: /\b(?:was|were|been|is|are|now|got) \**(?:removed|dropped|retired)\b(?!\** (?:by|with|via|when|after|using|automatically|from the team))|\b(?:removed|dropped) (?:in|as of|since|native|that tool|the `?Team|`?Team)|no longer (?:exists?|available|needed|required|supported|used|a tool|ha[sv]e?|offer|works?)|\bdeprecated\b|\bobsolete\b|\b(?:is|are) gone\b|\b(?:but|is|are|as|now) \**ignored\b|\bignores (?:it|`?team_name)|\b2\.1\.178\b/i,
    automatic: /\bimplicit|\bautomatic|\bneeded\b|\brequired\b/i,
    negation:
      /\b(?:not|no|never|cannot|without|avoid|forbidden|prohibited|disallowed|blocked|blocks?(?= (?:the |all |native )?`?(?:native|Task|Team))|banned|instead of|rather than|neither|nor|skip(?:ping)?|forget(?:ting)?|anti-?patterns?|mistakes?)\b|n['’]t\b|❌|🚫|⛔/i,
    condition: /\b(?:if|unless|when(?:ever)?|whether|once|until|otherwise|in case|provided|only|before|after)\b/i,
    availability:
      /\b(?:un)?availab|\b(?:is|are|not|not be) (?:present|missing|absent|listed|offered)\b|\baccess to\b|\bflag\W* (?:enables|unlocks|adds|provides)\b|\bprob(?:e|ing)\b|\btool (?:list|set)\b|\bexists\b(?<=(?:Create|Delete|tool)`? exists)/i,
    enabling:
      /AGENT_TEAMS|\b(?:enabl|unlock|expos|activat)(?:e?s|e|ed|ing)\b|\bturns? on\b|\b(?:required|needed) (?:for|to use)\b/i,
    failure:
      /\bfail|\berrors?\b|\bsucceeds?\b|\bretr(?:y|ies)\b|\bfall(?:s|ing)? ?back\b|\bcatch\b|\bexcept\b|\bthrows?\b/i,
    shutdown:
      /shut(?:s|ting)?[ _-]?down|shut (?:\w+ ){1,3}down|TaskStop|\b(?:stop|dismiss|terminate)\w* (?:all |the |each |every )+(?:teammates?|workers?|agents?|members?)|\b(?:teammates|workers|members) (?:have )?(?:stopped|exited)/i,
    refersBack: /^\W*(?:It|This|That|These|Its|They|The (?:call|tool|result)|Without it|On (?:failure|error))\b/,
    conclusion: /\b(?:so|therefore|hence|thus|because)\b/i,
    spawning: /\bspawn|\bteammates?\b|\bsub-?agents?\b|\b(?:Task|Agent)(?:`|\*\*|\(| [Tt]ool| with| \+| call)/,
    wrongExample:
      /^(?:❌|✗|✘|🚫|(?:wrong|bad|incorrect|don['’]t|anti-?pattern|before|old|legacy|deprecated)(?: (?:way|style|form|shape|api|pattern|syntax|example|usage))?\W*?(?:[(:—–]| -|$))/i,
    isDefault: /\bdefaults?\b/i,
    total:
      /\b(?:per[- ]session|(?:a|one|each|single|the|whole) session|session[- ](?:total|cap|limit|wide)|in total|total|lifetime|cumulative|spawn (?:cap|limit|budget)|200[- ]spawn)\b/i,
    otherLimit: /concurren|at once|at a time|simultaneous|in parallel|\bdepth\b|\bnest|_DEPTH/i,
  },
  filler: {
    common:
      /\b(?:Claude Code['’]s|(?:call|use|run|invoke|execute)s?|called|using|via|with|by|to|and|the|an?|its|your|our|tool|native|first|now|then|finally|next|always|agent|teams?|shared|tasks?|lists?|director(?:y|ies))\b/gi,
    create:
      /\b(?:creat(?:es?|ing|ion)|set ?up|start|initiali[sz]es?|form|spin up|new|named?|description|structure)\b/gi,
    delete:
      /\b(?:delet(?:es?|ing)|remov(?:es?|ing)|cleans?(?: ?up)?|clear|release|free|disband|dissolve|tear ?down|graceful|shutdown|resources|context|state|from the session)\b/gi,
    spawnCap:
      /\b(?:at most|up to|no more than|max(?:imum)?|hard|caps?|capped|limits?|limited|total|in|of|to|at|is|are|has|a|the|one|each|per|sessions?|sub-?agents?|agents?|spawns?|spawned|can|may|be|by|default|there|claude code|allows?|beyond|past|over|above|after|exceeding|that|this|it|you|get|gets|gives|hit|see|fails?|with|errors?|raises?|returns?|further|more|will|and|or)\b/gi,
  },
  without: { before: /\b(?:without|no|omit(?:ting)?)(?: an?| the| any)? \**$/i },
  relativeClause: { opening: /^,? which /, stop: '; ', subject: ' ' },
  swaps: [
    {
      tool: 'create',
      before: /(?<=\b(?:coordinate|collaborate|work)s? )(?:via|through) $/,
      after: ENDS_NOUN,
      text: 'as a team',
    },
    { tool: 'create', before: /(?<=\bteams? \()$/, after: /^(?=\))/, text: 'with named `Agent` spawns' },
    {
      tool: 'create',
      before: /(?<=\b(?:via|using|through|[Uu]ses?) )(?:the |Claude Code['’]s )?$/,
      after: ENDS_NOUN,
      text: 'named `Agent` spawns',
    },
    {
      tool: 'create',
      before: /(?<=\b(?:teams?|Spawn) with )(?:the )?$/,
      after: ENDS_NOUN,
      text: 'named `Agent` spawns',
    },
    {
      tool: 'create',
      before: /(?<=\bbefore\** )(?:calling |any )?$/i,
      after: /^(?: is called)?(?=[.,:;)]|$)/,
      text: 'the first teammate is spawned',
    },
    { tool: 'create', before: /(?<=[a-z] )$/, after: /^(?= (?:agents|workers|teammates)\b)/, text: 'named' },
    {
      tool: 'delete',
      before: /(?<=\bbefore\** )(?:calling |running )?$/i,
      after: /^(?=[.,:;)]|$| in Step)/,
      text: 'finishing with the team',
    },
    {
      tool: 'delete',
      before: /(?<=\bafter )(?:calling )?$/i,
      after: /^(?=[.,:;)]|$)/,
      text: 'the teammates have shut down',
    },
  ],
  phrases: {
    sentence: {
      spawn: 'The team needs no setup: spawn each teammate with the `Agent` tool and a `name`',
      shutdown: 'Send each remaining teammate a shutdown request (team cleanup is automatic)',
      cleanup: 'Team cleanup is automatic when the session ends',
    },
    lastClause: {
      spawn: 'spawn each teammate with the `Agent` tool and a `name`',
      shutdown: 'send each remaining teammate a shutdown request',
      cleanup: 'leave team cleanup to Claude Code',
    },
    openClause: {
      spawn: 'spawn each teammate with the `Agent` tool and a `name`',
      shutdown: 'send each remaining teammate a shutdown request',
      cleanup: 'leave team cleanup to Claude Code',
    },
    link: { spawn: 'spawn named teammates', shutdown: 'shut down teammates', cleanup: 'automatic cleanup' },
    heading: { spawn: 'Team setup (automatic)', shutdown: 'Shut down teammates', cleanup: 'Team cleanup (automatic)' },
    row: {
      create: ['`Agent` with a `name`', 'Spawn a teammate; the team needs no setup'],
      delete: ['Shutdown request', 'Stop a teammate; team cleanup is automatic'],
    },
    teamForms: 'The team needs no setup: it forms when `Agent` spawns the first teammate with a `name`',
    team: 'Agent team',
    teamsOn: 'agent teams are on (the `Agent` tool offers `name`)',
    teamsOff: 'agent teams are off (the `Agent` tool offers no `name`)',
    noSpawnCap: 'there is no total cap on subagents per session (the concurrency and depth limits still apply)',
    noSpawnCapShort: 'there is no total cap on subagents per session',
    noCapCell: 'no cap',
    note: '> **Agent teams:** Claude Code no longer has `TeamCreate` or `TeamDelete`. Where this file says to create a team, spawn each teammate with the `Agent` tool and a `name`. Where it says to delete one, send each teammate a shutdown request. Where it checks for these tools, check instead that `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` is on (the `Agent` tool then offers `name`).',
  },
};
