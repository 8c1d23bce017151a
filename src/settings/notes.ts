import { existsSync } from 'node:fs';
import { spawnsOf } from '../../transforms/common/calls.js';
import { usesTeams } from '../../transforms/common/usage.js';
import { TEAM_PARAMETER } from '../catalogue/calls.js';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import { isLiveMarkdown, type WritableScope } from '../model/document.js';
import { positionOf } from '../model/lines.js';
import { survey } from '../plan/survey.js';
import { fewOf } from '../support/few.js';
import { argumentOf } from '../syntax/calls.js';
import { choicesOf, layersAt } from '../workspace/layers.js';
import { userConfigFolder } from '../workspace/locations.js';
import { type Entry, pathOf } from './choices.js';
import { meansTheSame } from './merge.js';

const RANKS = ['managed', 'local', 'project', 'user'];
const MOST_PLACES = 10;

/** Spawns with a `name` in files that do not speak of teammates: their authors meant subagents. */
function namedSubagents(cwd: string, scope: WritableScope): string[] {
  const { documents } = survey({ cwd, user: scope === 'user' && existsSync(userConfigFolder()) }).context.project;
  return documents
    .filter((doc) => isLiveMarkdown(doc) && !usesTeams(doc))
    .flatMap((doc) =>
      spawnsOf(doc)
        .filter(
          (call) => argumentOf(call, 'name') && !argumentOf(call, 'isolation') && !argumentOf(call, TEAM_PARAMETER),
        )
        .map(({ start }) => `${doc.path}:${positionOf(doc, start).line}`),
    );
}

function teamNote(cwd: string, scope: WritableScope, wereOn: boolean): string {
  const places = wereOn ? [] : namedSubagents(cwd, scope);
  const affected = places.length > 0 ? `, as these will: ${fewOf(places, MOST_PLACES)}` : '';
  return `With teams on, named subagents become teammates${affected}. Under \`claude -p\` no teammate starts.`;
}

/** What a user should know before these entries are written. */
export function notesOn(entries: readonly Entry[], scope: WritableScope, cwd: string): string[] {
  const layers = layersAt(cwd, cwd);
  const overrides = entries.flatMap((entry) => {
    const [winner] = choicesOf(layers, pathOf(entry)).filter(
      (choice) => RANKS.indexOf(choice.doc.scope ?? '') < RANKS.indexOf(scope),
    );
    return winner && !meansTheSame(entry, winner.value)
      ? [`${winner.doc.path} (${winner.doc.scope} settings) overrides ${entry.key} here.`]
      : [];
  });
  const valueNow = ({ name }: { name: string }): string | undefined => choicesOf(layers, ['env', name])[0]?.value;
  const turnsTeamsOn = entries.some(({ key, value }) => key === VARIABLES.teams.name && isOn(value));
  const lacksTaskTools =
    turnsTeamsOn &&
    !entries.some(({ key }) => key === VARIABLES.taskTools.name) &&
    valueNow(VARIABLES.taskTools) === undefined;
  const sharesSecret = scope === 'project' && entries.some(({ key }) => /KEY|TOKEN(?!S)|SECRET|PASSWORD/i.test(key));
  return [
    ...overrides,
    ...(turnsTeamsOn ? [teamNote(cwd, scope, isOn(valueNow(VARIABLES.teams)))] : []),
    ...(lacksTaskTools ? ['On current models the shared task list also needs --task-tools.'] : []),
    ...(sharesSecret ? ['Project settings are usually committed. Keep secrets in --scope local.'] : []),
  ];
}
