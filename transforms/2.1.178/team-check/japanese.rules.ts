import { phrase, type RuleSet } from '../../../src/prose/rule.js';

/** It must not follow another name: "A と B が使えない" tests both. */
const START = "(^|','|':'|もし)";

export default {
  rules: [
    phrase('when-missing', {
      match: [
        `${START} [$it TOOL? が (使えない|(利用|使用) できない|存在しない|見つからない|ない|無い) (場合|とき|時)]`,
        `${START} [$it TOOL? の? (不在時|利用不可時)]`,
      ],
      stances: ['check'],
      becomes: 'エージェントチームが無効（`Agent` ツールに `name` がない）の場合',
      needsReview: true,
      rewrites: [
        [
          'TeamCreate が使えない場合は順に調べる。',
          'エージェントチームが無効（`Agent` ツールに `name` がない）の場合は順に調べる。',
        ],
      ],
    }),
    phrase('when-there', {
      match: [`${START} [$it TOOL? が (使える|(利用|使用) (できる|可能な)|存在する|ある) (場合|とき|時)]`],
      stances: ['check'],
      becomes: 'エージェントチームが有効（`Agent` ツールに `name` がある）の場合',
      needsReview: true,
      rewrites: [
        [
          'TeamCreate が使える場合は並列に進める。',
          'エージェントチームが有効（`Agent` ツールに `name` がある）の場合は並列に進める。',
        ],
      ],
    }),
  ],
} satisfies RuleSet;
