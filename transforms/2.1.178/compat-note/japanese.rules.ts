import type { RuleSet } from '../../../src/prose/rule.js';

export default {
  phrases: {
    note: '> **エージェントチーム:** 現在の Claude Code に `TeamCreate` と `TeamDelete` は{ない|ありません}。このファイルでチームを作成する箇所では、各チームメイトを `Agent` ツールで `name` を付けて起動{する|します}。チームを削除する箇所では、各チームメイトに終了を依頼{する|します}。これらのツールの有無を調べる箇所では、代わりに `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` が有効か（`Agent` ツールに `name` があるか）を確認{する|します}。',
  },
} satisfies RuleSet<'note'>;
