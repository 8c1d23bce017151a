import type { PhrasePack } from './pack.js';

export const japanese: PhrasePack = {
  signs: {
    gone: /廃止|撤廃|(?:は|が|で)\s?削除(?:され(?:た|まし|て)|済)|なくな(?:った|りまし)|無くな|非推奨|無視され|もう(?:存在し|使え)/,
    automatic: /自動|暗黙|不要/,
    negation: /ない|ません|禁止|不要|不可|せず|ずに|なし|無し|代わりに|ではなく|[ぶうる]な(?:[。！]|$)|忘れ/,
    condition: /場合|なら|れば|たら|とき|時[はに、]|限り|のみ|だけ|前に|後[に、]/,
    availability:
      /(?:利用|使用)(?:でき|可能|不可)|使え(?:る|ない|なけ|れば|ま)|存在(?:する|し)|見つから|有無|が\s?(?:ない|無い|なけれ|あれば|ある場合)/,
    enabling: /有効[に化]|使えるように/,
    failure: /失敗|エラーにな|エラーの場合|リトライ|再試行|フォールバック/,
    shutdown:
      /シャットダウン|終了(?:を)?(?:依頼|要求|させ|リクエスト)|(?:メンバー|メイト|teammate)\s?[をの](?:終了|停止)/,
    refersBack: /^(?:これ|それ|この|その)/,
    conclusion: /ので|ため|だから/,
    spawning: /起動|生成|スポーン|チームメイト|サブエージェント|(?:Task|Agent)\s?(?:ツール|を|で|呼)/,
    wrongExample: /^(?:悪い例|誤り|間違い|NG|旧|変更前|移行前)/,
    isDefault: /デフォルト|既定/,
    total: /セッション|合計|累計|通算|総数/,
    otherLimit: /同時|並列|並行|深さ|ネスト|階層/,
  },
  filler: {
    common:
      /エージェント|チーム|ツール|共有|タスクリスト|呼び出(?:す|し)|呼(?:ぶ|び|べ|んで)|使(?:う|い|って|用)|実行|して(?:ください)?|します|する|せよ|まず|今すぐ|最初に|最後に|必ず|により|による|[をでのとし]/g,
    create: /作成|作る|立ち上げる?|新しい|新規|初期化|生成|という名前|名前|名/g,
    delete: /削除|解散|解放|クリーンアップ|後片付け|片付ける?|リソース|ディレクトリ/g,
    spawnCap:
      /サブエージェント|エージェント|セッション|あたり|当たり|ごと|合計|累計|通算|総数|最大|上限|制限|まで|起動|生成|スポーン|できる|可能|超過|超える|それ|以降|以上|エラー|失敗|になる|となる|が出る|する|です|既定|デフォルト|[1１]|[体個件回数はのでにをとが]/g,
  },
  without: { after: /^\s?(?:なし|無し|を(?:付け|つけ|指定せ|指定し|渡さ)(?:ず|ない)|を省略)/ },
  relativeClause: { opening: /^\s?で、/, stop: '。', subject: ' では、' },
  swaps: [
    {
      tool: 'create',
      after: /^\s?(?:ツール|tool)?\s?(?=で(?!き|は)|を(?:使|介し)|によ|経由)/,
      text: '`name` 付きの `Agent` 呼び出し',
    },
  ],
  phrases: {
    sentence: {
      spawn: 'チームの事前作成は不要（各 teammate を `Agent` ツールで `name` を付けて起動する）',
      shutdown: '残っている teammate に終了を依頼する（チームの後片付けは自動）',
      cleanup: 'チームの後片付けはセッション終了時に自動で行われる',
    },
    lastClause: {
      spawn: '各 teammate を `Agent` ツールで `name` を付けて起動する',
      shutdown: '残っている teammate に終了を依頼する',
      cleanup: 'チームの後片付けは Claude Code に任せる',
    },
    openClause: {
      spawn: '各 teammate を `Agent` ツールで `name` を付けて起動し',
      shutdown: '残っている teammate に終了を依頼し',
      cleanup: 'チームの後片付けは Claude Code に任せ',
    },
    link: { spawn: 'teammate を起動', shutdown: 'teammate に終了を依頼', cleanup: '後片付け（自動）' },
    heading: { spawn: 'チームの準備（自動）', shutdown: 'teammate を終了する', cleanup: 'チームの後片付け（自動）' },
    row: {
      create: ['`name` 付きの `Agent`', 'teammate を起動する（チームの事前作成は不要）'],
      delete: ['終了依頼', 'teammate を終了する（チームの後片付けは自動）'],
    },
    teamForms: 'チームの事前作成は不要（`Agent` ツールで `name` を付けて teammate を起動すると自動で作られる）',
    team: 'エージェントチーム',
    teamsOn: 'エージェントチームが有効（`Agent` ツールに `name` がある）',
    teamsOff: 'エージェントチームが無効（`Agent` ツールに `name` がない）',
    noSpawnCap: 'セッション合計の起動数に上限はない（同時実行数と深さの上限は残る）',
    noSpawnCapShort: 'セッション合計の起動数に上限はない',
    noCapCell: '上限なし',
    note: '> **エージェントチーム:** 現在の Claude Code に `TeamCreate` と `TeamDelete` はない。このファイルでチームを作成する箇所では、各 teammate を `Agent` ツールで `name` を付けて起動する。チームを削除する箇所では、各 teammate に終了を依頼する。これらのツールの有無を調べる箇所では、代わりに `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` が有効か（`Agent` ツールに `name` があるか）を確認する。',
  },
};
