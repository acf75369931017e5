# How to read a message in Japanese. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: han
counters: [時, 分, 日, 月, 年, 週, 円, 人, 名, 個, 枚, 泊, つ, 本, 回, 件, 冊, 台, 度, 元, 番目, ヶ月, か月, ドル, ユーロ, ウォン]

answers:
  'yes': [はい, ええ, うん, そうです, もちろん, 間違いありません, 間違いないです, 問題ありません, 問題ないです]
  go ahead: [お願いします, おねがいします, お願いいたします, お願い, 進めてください, 進めて, そうしてください, それでお願いします, 確定, 確定します, 同意します]
  perfect: [それでいいです, それで大丈夫です, それで結構です, いいですよ, いいよ, 完璧です]
  ok: [了解, 了解です, 了解しました, わかりました, 分かりました, 承知しました, オッケー]
  'no': [やっぱりいいです, もういいです, いいえ, いえ, いや, ううん, やめます, やめて, やめてください, やめておきます, いりません, いらない, 不要です, 違います, だめ, ダメ, だめです]
  don't: [しないで, しないでください, しません]
  wait: [ちょっと, 待って, 待ってください, すみません, あとで, 後で, 大丈夫, 大丈夫です, 結構です, けっこうです, いいです, はいはい, 確認します]
  please: [ください, して, してください, します, です, それで, よろしく, では, じゃあ, あ]
  thanks: [ありがとう, ありがとうございます, ありがとうございました, どうも, 助かりました, 感謝, 感謝します]
  bye: [さようなら, 失礼します]
  that's all: [以上です]
  cancel: [キャンセル, 取り消し, 解約]
  send: [送信, 送って]
  book: [予約]
  change: [変更]

forms:
  (\d{4})年(\d\d?)月(\d\d?)日: \1-\2-\3
  (\d\d?)月(\d\d?)日: \1월 \2일
  (\d\d?)月: \1월
  '[(（][月火水木金土日][)）]': ''
  (\d+)日[後后]: IN \1 DAYS
  (\d+)日前: \1 DAYS AGO
  (\d+)週間後: IN \1 WEEKS
  (\d+)週間前: \1 WEEKS AGO
  (\d\d?)日(?![間分]): THE \1TH
  (\d\d?)時半: \1:30
  (\d\d?)時(\d\d?)分前: \2 MINUTES TO \1
  (\d\d?)時(\d)分: \1:0\2
  (\d\d?)時(\d\d)分?: \1:\2
  (\d\d?)時(?!間): \1 O'CLOCK
  (?:{place}|現地|米国|英国|東部|太平洋|アメリカ|ハワイ)時間[のでは]?([^,.]*?(?:O'CLOCK|:\d\d)): \1 ZONE TIME
  (O'CLOCK|:\d\d)[ ,(]*(?:{place}|現地|米国|英国|東部|太平洋|アメリカ|ハワイ)時間\)?: \1 ZONE TIME
  (\d+)元: \1 YUAN
  (\d)(?:名様|名|人): \1 PEOPLE
  (\d)泊: \1 NIGHTS
  (\d)(?:番目|つ目): \1º
  (\d)(?:つ|個|番): \1

words:
  today: [今日, 本日, きょう]
  tomorrow: [明日, あした, あす]
  day after tomorrow: [明後日, あさって]
  in 3 days: [明々後日, しあさって]
  yesterday: [昨日, きのう]
  day before yesterday: [一昨日, おととい]
  tonight: [今夜, 今晩]
  last night: [昨夜]
  this morning: [今朝]
  morning: [午前, 午前中, 朝]
  afternoon: [午後, 昼]
  evening: [夕方, 夜]
  noon: [正午]
  midnight: [深夜]
  holiday: [祝日, 月末, 年末, 平日, 連休, 再来月]
  monday: [月曜]
  tuesday: [火曜]
  wednesday: [水曜]
  thursday: [木曜]
  friday: [金曜]
  saturday: [土曜]
  sunday: [日曜]
  this week: [今週]
  next week: [来週]
  week after next: [再来週]
  last week: [先週]
  weekend: [週末, 今週末]
  next weekend: [来週末]
  this month: [今月]
  next month: [来月]
  last month: [先月]
  next year: [来年]
  last year: [去年, 昨年]
  coming: [今度の, 次の]
  last: [最後, 最新]
  every: [毎週, 毎]
  days: [日間]
  weeks: [週間]
  hours: [時間]
  1 people: [ひとり]
  2 people: [ふたり]
  the 1º: [最初]
  half: [半分]
  minus: [マイナス, 氷点下]
  euros: [ユーロ]
  dollars: [ドル]
  pesos: [ペソ]
  gbp: [ポンド]
  chf: [フラン]
  yen: [円]
  yuan: [人民元]
  won: [ウォン]
  cents: [セント]
  'no': [いいえ]
  nor: [ない, ません, なく, なかった, ずに]
  not_: [ではなく, ではなくて, じゃなく, じゃなくて, ではない, じゃない]
  dont_: [しないで, はしないで, しません, したくない, したくありません, しなくて]
  doesn't work: [は無理, はだめ, はダメ, はいらない, はいりません, は不要, は都合が悪い]
  without_: [なし, 抜き]
  except_: [以外]
  if: [もし]
  if_: [なら, ならば, たら, れば, 場合, 場合は]
  unless: [ない限り]
  if possible: [できれば, 可能なら]
  only: [だけ, のみ]
  but: [でも, けど, しかし]
  or: [または, もしくは]
  and: [そして]
  why: [なぜ, どうして]
  after_: [以降, より後, 過ぎ]
  before_: [以前, より前]
  by_: [までに]
  from_: [から]
  until_: [まで]
  or less: [以下, 以内]
  under_: [未満]
  or more: [以上]
  more: [もっと]
  all: [全部, すべて, 全て]
  both: [両方]
  other: [他の, 別の]
  cheapest: [一番安い]
  cancel: [キャンセル, 取り消し]
  send: [送信, 送って]
  book: [予約]
  change: [変更]
  want: [したい, ほしい, 欲しい, 希望]
  need: [必要]
  can: [できます]
  please: [ください, 下さい, お願いします, お願い, おねがいします, してください, して, します]
  hello: [こんにちは, こんばんは, おはようございます]
  thanks: [ありがとう, ありがとうございます]
  sorry: [すみません, ごめんなさい, 申し訳ありません]
  actually: [やっぱり, やはり]
  wait: [待って, ちょっと待って, 少々お待ち]
  not sure: [わかりません, 分かりません, わからない]
  doesn't matter: [どれでも, いつでも, 何でも]
  what: [どれ]
  where: [どこ]
  when: [いつ]
  how much: [いくら]
  i: [私]
  my: [私の]
  this: [この, その, これ, それ]
  is: [です, ます]
  ? ''
  : [を, が, は, の, に, で, か, ね, よ, も]
  some: [一緒, 一応, 一旦, 一度, 一番, 万一]

small_talk:
  - 今日は調子どう？
  - 今日はとても暑いですね
  - 面白いですね
  - 昨日は応援しているチームが勝った
  - もうくたくたです
  - 何か冗談を言って
  - 姉が六月に結婚します
  - 信じられない
  - へえ、そうなんだ
  - 少し考えます
  - 何でも高くなりましたね
  - 雨が好きです
  - 源氏物語を書いたのは誰？
  - うーん
  - 隣の犬がずっと吠えている
  - 暇だなあ
