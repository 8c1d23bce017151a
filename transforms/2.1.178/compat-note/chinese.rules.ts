import type { RuleSet } from '../../../src/prose/rule.js';

export default {
  phrases: {
    note: '{> **代理团队：** Claude Code 已不再提供 `TeamCreate` 和 `TeamDelete`。本文件要求创建团队之处，请用 `Agent` 工具并指定 `name` 生成每个队友；要求删除团队之处，请向每个队友发送关闭请求；检查这些工具是否可用之处，请改为检查 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` 是否已启用（此时 `Agent` 工具会提供 `name`）。|> **代理團隊：** Claude Code 已不再提供 `TeamCreate` 和 `TeamDelete`。本檔案要求建立團隊之處，請用 `Agent` 工具並指定 `name` 生成每個隊友；要求刪除團隊之處，請向每個隊友發送關閉請求；檢查這些工具是否可用之處，請改為檢查 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` 是否已啟用（此時 `Agent` 工具會提供 `name`）。}',
  },
} satisfies RuleSet<'note'>;
