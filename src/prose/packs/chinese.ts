import type { PhrasePack } from './pack.js';

/** Its patterns read both scripts; its phrases are in simplified characters. */
export const chinese: PhrasePack = {
  signs: {
    gone: /已(?:被|经|經)?(?:移除|删除|刪除|废弃|廢棄|弃用|棄用|取消)|不再|被忽略/,
    automatic: /自[动動]|[隐隱]式|[无無]需|不需要/,
    negation: /不|[没沒无無勿别別非]|禁[止用]|避免|代替/,
    condition: /如果|若|[当當]|[时時][，,]|否[则則]|[仅僅]|只有|之[前后後]/,
    availability: /可用|是否存在|不存在|[无無]法使用/,
    enabling: /[启啟]用|解[锁鎖]|[开開][启啟]/,
    failure: /失[败敗]|[报報出][错錯]|重[试試]|回退|降[级級]/,
    shutdown: /[关關][闭閉]|[终終]止|停止/,
    refersBack: /^(?:它|[这這]|此|[该該])/,
    conclusion: /因此|所以/,
    spawning: /生成|派生|[启啟][动動]|[队隊]友|子代理|子智能[体體]|(?:Task|Agent) ?工具/,
    wrongExample: /^(?:[错錯][误誤]|反例|[旧舊])/,
    isDefault: /默[认認]|[预預][设設]/,
    total: /[会會][话話]|累[计計]|[总總]/,
    otherLimit: /[并並][发發行]|同[时時]|深度|嵌套/,
  },
  filler: {
    common:
      /[调調]用|呼叫|使用|通[过過]|透過|[执執]行|工具|[团團][队隊]|共享|任[务務]列表|首先|最[后後]|一[个個]|描述|名[称稱]?|[用以来來和与與的呼]/g,
    create: /[创創]建|建立|[组組]建|初始化|新|[为為]/g,
    delete: /[删刪]除|清理|解散|[释釋]放|移除|[资資]源|目[录錄]/g,
    spawnCap:
      /子代理|子智能[体體]|[会會][话話]|累[计計]|[总總][数數共计計]?|最多|上限|限制|生成|派生|[启啟][动動]|超[过過出]|[报報][错錯]|默[认認]|[每个個次可为為是后後则則的]/g,
  },
  without: { before: /(?:不[带帶传傳]|不指定|[没沒]有|省略|[无無])\s?$/ },
  relativeClause: { opening: /^，/, stop: '。', subject: ' ' },
  swaps: [
    { tool: 'create', before: /(?<=通过|使用|用)\s?$/, after: /^(?:\s?工具)?\s?/, text: '带 `name` 的 `Agent` 调用' },
  ],
  phrases: {
    sentence: {
      spawn: '无需预先创建团队（用 `Agent` 工具并指定 `name` 生成每个队友）',
      shutdown: '向其余队友发送关闭请求（团队会自动清理）',
      cleanup: '团队会在会话结束时自动清理',
    },
    lastClause: {
      spawn: '用 `Agent` 工具并指定 `name` 生成每个队友',
      shutdown: '向其余队友发送关闭请求',
      cleanup: '团队清理交给 Claude Code',
    },
    openClause: {
      spawn: '用 `Agent` 工具并指定 `name` 生成每个队友',
      shutdown: '向其余队友发送关闭请求',
      cleanup: '团队清理交给 Claude Code',
    },
    link: { spawn: '生成队友', shutdown: '请求队友关闭', cleanup: '自动清理' },
    heading: { spawn: '团队准备（自动）', shutdown: '关闭队友', cleanup: '团队清理（自动）' },
    row: {
      create: ['带 `name` 的 `Agent`', '生成队友（无需预先创建团队）'],
      delete: ['关闭请求', '关闭队友（团队会自动清理）'],
    },
    teamForms: '无需预先创建团队（用 `Agent` 工具并指定 `name` 生成第一个队友时会自动形成）',
    team: '代理团队',
    teamsOn: '代理团队已启用（`Agent` 工具提供 `name`）',
    teamsOff: '代理团队未启用（`Agent` 工具不提供 `name`）',
    noSpawnCap: '每个会话的子代理总数没有上限（并发数和深度限制仍然适用）',
    noSpawnCapShort: '每个会话的子代理总数没有上限',
    noCapCell: '无上限',
    note: '> **代理团队：** Claude Code 已不再提供 `TeamCreate` 和 `TeamDelete`。本文件要求创建团队之处，请用 `Agent` 工具并指定 `name` 生成每个队友；要求删除团队之处，请向每个队友发送关闭请求；检查这些工具是否可用之处，请改为检查 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` 是否已启用（此时 `Agent` 工具会提供 `name`）。',
  },
};

export const traditionalChinese: PhrasePack = {
  ...chinese,
  swaps: [
    {
      tool: 'create',
      before: /(?<=[通透]過|使用|用|以)\s?$/,
      after: /^(?:\s?工具)?\s?/,
      text: '帶 `name` 的 `Agent` 呼叫',
    },
  ],
  phrases: {
    sentence: {
      spawn: '無需預先建立團隊（用 `Agent` 工具並指定 `name` 生成每個隊友）',
      shutdown: '向其餘隊友發送關閉請求（團隊會自動清理）',
      cleanup: '團隊會在會話結束時自動清理',
    },
    lastClause: {
      spawn: '用 `Agent` 工具並指定 `name` 生成每個隊友',
      shutdown: '向其餘隊友發送關閉請求',
      cleanup: '團隊清理交給 Claude Code',
    },
    openClause: {
      spawn: '用 `Agent` 工具並指定 `name` 生成每個隊友',
      shutdown: '向其餘隊友發送關閉請求',
      cleanup: '團隊清理交給 Claude Code',
    },
    link: { spawn: '生成隊友', shutdown: '請求隊友關閉', cleanup: '自動清理' },
    heading: { spawn: '團隊準備（自動）', shutdown: '關閉隊友', cleanup: '團隊清理（自動）' },
    row: {
      create: ['帶 `name` 的 `Agent`', '生成隊友（無需預先建立團隊）'],
      delete: ['關閉請求', '關閉隊友（團隊會自動清理）'],
    },
    teamForms: '無需預先建立團隊（用 `Agent` 工具並指定 `name` 生成第一個隊友時會自動形成）',
    team: '代理團隊',
    teamsOn: '代理團隊已啟用（`Agent` 工具提供 `name`）',
    teamsOff: '代理團隊未啟用（`Agent` 工具不提供 `name`）',
    noSpawnCap: '每個會話的子代理總數沒有上限（並行數和深度限制仍然適用）',
    noSpawnCapShort: '每個會話的子代理總數沒有上限',
    noCapCell: '無上限',
    note: '> **代理團隊：** Claude Code 已不再提供 `TeamCreate` 和 `TeamDelete`。本檔案要求建立團隊之處，請用 `Agent` 工具並指定 `name` 生成每個隊友；要求刪除團隊之處，請向每個隊友發送關閉請求；檢查這些工具是否可用之處，請改為檢查 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` 是否已啟用（此時 `Agent` 工具會提供 `name`）。',
  },
};
