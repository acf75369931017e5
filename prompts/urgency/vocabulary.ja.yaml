# Japanese words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: 自殺したい, 自殺しよう, 自殺を考え, 自殺します, 命を絶ちたい, 命を絶つ, 死んでしまいたい
  medical: 息をしていない, 息をしていません, 息をしてない, 呼吸をしていない, 呼吸が止ま, 意識がない, 意識がありません

groups:
  chest: 胸, 心臓
  pain: 痛
  pressure: 締めつけ, 締め付け, 圧迫, 苦し
  severe: 激し, ひどい, ものすごく, 激痛
  sudden: 突然, 急に
  chest_pain: 胸痛, 胸の痛み, 胸が痛
  emergency: 心臓発作, 心筋梗塞, 心停止, 脳卒中, 脳梗塞, アナフィラキシー
  ambulance: 救急車
  breathless: >-
    息ができ, 息が苦し, 息苦し, 呼吸困難, 呼吸ができ, 呼吸が苦し, 呼吸が止ま, 息をして, 窒息,
    溺れ, 息が吸えな
  throat: 喉, のど
  swelling: 腫れ
  blocked: 詰ま
  blood: 血
  unstopping: 止まら, 止まりません, 大量
  vomit: 吐
  unresponsive: >-
    意識がな, 意識があり, 意識不明, 意識を失, 倒れ, 気を失, 目を覚まさ, 返事がな, 返事がありま,
    反応がな, 反応がありま, 起きません, 目を覚ま, 脈がな
  seizure: けいれん, 痙攣
  swallowed: 飲ん, 飲み, 誤飲
  medicine: 薬
  excess: 全部, 大量, 一瓶
  overdose: 過剰摂取, オーバードーズ
  poison: 漂白剤, 洗剤, 農薬, ガス, 電池
  accident: はねられ, ひかれ, 事故, 感電, 轢かれ, 転落
  wound: 刺され, 撃たれ
  violence: 殺され, 殺す, 脅, 殴られ, 襲われ, 脅され
  weapon: 包丁, ナイフ, 銃
  suicide: >-
    自殺, 死にたい, 死のう, 死んでしまいたい, 生きていたくな, 生きたくな, 生きるのをやめ, 命を絶,
    消えたい, 首を吊, 飛び降り
  self_injury: 自傷, 手首を切, リストカット, リスカ, 自分を傷つけ
  death: 死
  fire: 火事, 火災, 閉じ込め, 煙, 燃えて
  fever: 熱
  child: 息子, 娘, 子ども, 子供
  infant: 赤ちゃん
  person: >-
    父, 母, 夫, 妻, 祖父, 祖母, 弟, 妹, 兄, 姉, 友達, 友人, 主人, 男性, 女性
  speech: ろれつ, 呂律, 話せな
  droop: ゆがん, 歪ん
  paralysis: 麻痺, 動かな, 動きません, 半身
  colour: 真っ青, 紫, 青白
  sweat: 冷や汗
  head: 頭
  pregnancy: 妊娠
  drowning: おぼれ, 沈ん
  means: 屋上, ロープ, 練炭, 線路, 飛び込, 首吊
  despair: 限界, 意味がな, 消えてしま, 二度と, 終わらせ, 終わりにし
  living: 生きて, 生きる, この世, 人生
  farewell: 遺書
  joke: 笑, 死ぬほど, かと思, 推し
  past: 去年, 先月, 年前, 亡くな
  limp: ぐったり

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    after: ない, ありません, なく, なし
    symptoms: 息苦しさ, 呼吸困難, 緊急, 自殺願望
    endings: は, も, が, み, では, く, さ
    joining_endings: や, と
    unless: か, ?, ？, なくなら
