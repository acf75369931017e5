# What customers read, in Japanese. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ country }}の{{ number }}'
  medical: 緊急事態の可能性があります。今すぐ{{ 'urgent.number' | text }}に電話するか、最寄りの救急外来へ行ってください。誰かに危害を加えられそうな場合は警察{{ '（' ~ emergency.police ~ '）' if emergency.police }}に通報してください。ここでの返信を待たないでください。
  self_harm: あなたの安全が何より大切です。ひとりで抱え込まないでください。今危険な状態なら、{{ 'urgent.number' | text }}に電話してください。{{ 'urgent.crisis_line' | text }}で話を聞いてもらえます。できれば信頼できる人と一緒にいてください。
  unspecified: 緊急事態の可能性があります。命や健康に危険がある場合は、今すぐ{{ 'urgent.number' | text }}に電話してください。自分を傷つけたい気持ちがあるときは、{{ 'urgent.crisis_line' | text }}に相談できます。
  number: '{{ emergency.medical ~ ''（または現地の緊急通報番号）'' if emergency.medical else ''現地の緊急通報番号'' }}'
  crisis_line: '{{ emergency.crisis ~ ''または'' if emergency.crisis }}お住まいの地域の相談窓口'
  doubt:
    medical: 危険な状態、重い症状、急な悪化がある場合は、今すぐ{{ 'urgent.number' | text }}に電話してください。
    self_harm: つらいときや自分を傷つけたくなったときは、{{ 'urgent.crisis_line' | text }}か{{ 'urgent.number' | text }}に電話してください。
ticket:
  opened: 担当者に引き継ぎました（受付番号 {{ ticket }}）。まだ担当者は対応を始めていません。その間もこのチャットをご利用いただけます。
  urgent: 担当者にも緊急で連絡しました（受付番号 {{ ticket }}）。ただし、すぐに確認できない場合があります。
  delayed: まだ担当者に連絡できていません。引き続き試みます。
  because:
    budget: 申し訳ありません。一度に処理できる範囲を超えています。
    no_plan: 申し訳ありません。安全に処理する方法が見つかりませんでした。
    unclear: 申し訳ありません。まだご用件を理解できていません。
    fault: 申し訳ありません。こちらの問題で処理を完了できませんでした。どこまで処理されたかは担当者が確認します。緊急の場合は、今すぐ{{ 'urgent.number' | text }}に電話してください。
outcomes:
  ok: 完了しました：{{ tool }}。
  found: こちらが見つかりました。
  empty: 該当するものは見つかりませんでした。
  refused: 処理できません：{{ tool }}。
  refused_because: 処理できません：{{ tool }}（{{ reason }}）。
  failed: 申し訳ありません。処理できませんでした：{{ tool }}。
  partial: 一部のみ処理されました：{{ tool }}。
  unknown: 処理されたかどうか確認できませんでした：{{ tool }}。重複を防ぐため、再試行はしません。
reasons:
  declined: "承知しました。こちらは実行しません：{{ tool }}。"
  skipped: 実行していません：{{ tool }}。
  condition: '実行していません：{{ tool }}。条件は{{ field }}が{{ value }}{{ {''lt'': ''未満'', ''lte'': ''以下'', ''gt'': ''超'', ''gte'': ''以上'', ''eq'': '''', ''ne'': ''以外''}[op] }}でしたが、{{ ''実際は'' ~ actual ~ ''です'' if actual else ''その値を確認できませんでした'' }}。'
  withdrawn: 取り下げられたため、実行していません：{{ tool }}。
  not_approved: 担当者が承認しなかったため、実行していません：{{ tool }}。
  under_way: 処理を開始しましたが、まだ結果が出ていません：{{ tool }}。
  not_found: 該当する{{ noun }}は見つかりませんでした。
  not_allowed: このアカウントにはその権限がありません。
  unavailable: 申し訳ありません。現在サービスを利用できないため、実行していません：{{ tool }}。
  changed: ご依頼後に内容が変わったため、実行していません：{{ tool }}。もう一度ご依頼ください。
  misread: 申し訳ありません。詳細を正しく把握できませんでした。別の言い方でお願いできますか？
  no_such_time: '夏時間への切り替えでその時刻は存在しないため、実行していません：{{ tool }}。別の時刻をお選びください。'
  out_of_range: 申し訳ありません。{{ name }}{{ 'の文字数' if length }}は{% if low is not none and high is not none %}{{ low }}から{{ high }}まで{% elif high is not none %}{{ high }}以下{% else %}{{ low }}以上{% endif %}でお願いします。
  erased: 削除された会話ですでに対応済みのため、再度は実行していません：{{ tool }}。
  needs_person: 担当者の対応が必要です。
  needs_approval: 担当者の承認が必要なため、まだ実行していません：{{ tool }}。決まり次第こちらでお知らせします。
  already_awaiting: 同じご依頼がすでに承認待ちです。
  in_progress: 同じご依頼を別の会話で処理中のため、繰り返していません。
  just_done: 同じご依頼が別の会話で処理されたばかりのため、繰り返していません。
  unsettled: 前回のご依頼が処理されたか未確認のため、担当者が確認するまで繰り返せません。
  rehearsal: 過去の時点の再生中のため、実行していません：{{ tool }}。
  more_pages: 一覧の一部しか読み込めなかったため、お探しのものが含まれていない可能性があります。
  bad_arguments: 引数が正しくありません。{{ problem }}。
  other_version: サーバーのアシスタントまたはツールのバージョンが異なります。
desk:
  declined: 担当者が承認しなかったため、実行していません：{{ tool }}。
  claimed: 担当者が参加しました（受付番号 {{ ticket }}）。対応中、自動応答は停止します。
  released: ご依頼（受付番号 {{ ticket }}）は担当者の対応待ちに戻りました。その間もこのチャットをご利用いただけます。
  transferred: ご依頼（受付番号 {{ ticket }}）を別の担当者に引き継ぎました。まだ対応は始まっていません。その間もこのチャットをご利用いただけます。
  handed_back: 受付番号 {{ ticket }} の担当者対応が終わり、自動応答に戻りました。次はどうなさいますか？
  closed: 担当者がこのご依頼（受付番号 {{ ticket }}）を終了しました。何かあればいつでもどうぞ。
  reopened: 担当者が受付番号 {{ ticket }} を再開し、参加しました。対応中、自動応答は停止します。
  colleague_stays: 受付番号 {{ ticket }} の担当者が退出しました。別の担当者が引き続き対応します。
  still_waiting: 受付番号 {{ ticket }} はまだ担当者の対応待ちです。
  happened: 担当者が確認したところ、処理されていました：{{ tool }}。
  partly_happened: 担当者が確認したところ、一部のみ処理されていました：{{ tool }}。完了：{{ done }}。未処理：{{ not_done }}。
  did_not_happen: 担当者が確認したところ、処理されていませんでした：{{ tool }}。もう一度ご依頼いただけます。
  approved: 担当者がご依頼を承認しました：{{ tool }}。
  repeating:
    rest: '担当者が確認したところ、先ほどのご依頼の一部は実行済みでした：{{ tool }}。次の部分は繰り返しません：{{ done }}。'
    ok: 担当者の確認では、前回のご依頼は処理済みです：{{ tool }}。「はい」と答えると、もう一度実行されます。
    partial: 担当者の確認では、前回のご依頼の一部は処理済みです：{{ tool }}。「はい」と答えると、その部分ももう一度実行されます。
questions:
  choice: どの{{ noun }}でしょうか？
  value: '{{ name }}を教えてください。'
  flag: '{{ name }}：はい、またはいいえでお答えください。'
  types:
    datetime: ご希望の日時を教えてください。
    date: 何日がよろしいですか？
    time: 何時がよろしいですか？
    people: 何名様ですか？
    phone: お電話番号を教えてください。
    email: メールアドレスを教えてください。
  more: ほかに{{ count }}件あります。条件を教えていただければ絞り込みます。
  all: 以上{{ count }}件をすべて実行してよろしいですか？
  leave_out: '{{ letter }}を除く'
  whose: '{{ known or name ~ '' '' ~ number }}：'
  'yes': はい
  'no': いいえ
values:
  'True': はい
  'False': いいえ
params:
  amount: 金額
notes:
  country_code: 海外の番号の場合は、+と国番号から入力してください。
  currency: 正確な金額を{{ currency }}でお知らせください。
  changed: 内容に変更があります。もう一度ご確認ください。
  expired: 確認の期限が過ぎたため、まだ実行していません。
  later: まずこちらを進め、残りのご依頼はその後に対応します。
  once: 同じご依頼は1回分として承りました。もう1回必要な場合は、後ほど改めてお申し付けください。
  say_yes: 進める場合は「はい」とお答えください。
  nothing_changed: "{{ 'まだ' if yet }}{{ '追加の' if further }}変更は行っていません。"
  remembered: 先ほど確認した内容のため、現在は変わっている可能性があります。
  masked: 安全のため、メールアドレスやカード番号・身分証番号に見える数字は伏せています。その部分を除いて送るか、必要な値であればそれだけを送ってください。
  stale: すでに終了した質問への回答のため、反映していません。
  nothing_open: 現在、回答待ちの質問はありません。ご用件をどうぞ。
  thanked: どういたしまして。ほかにご用件はありますか？
  farewell: 承知しました。何かあればいつでもどうぞ。
  anything_else: 承知しました。ほかにご用件はありますか？
  go_on: 続けて進めますか？ {{ title }}
  still_need: もう一点確認させてください。
  take_your_time: ごゆっくりどうぞ。
  left_alone: 承知しました。そのままにします。
  unread: 次の内容は反映できていません：「{{ phrases | join('」「') }}」
  unsure: '「{{ phrases | join(''」「'') }}」の部分は十分に理解できませんでした。ご希望の内容かご確認ください。'
  doubt: '正しく理解できたか確かではありません。ご希望の内容かご確認ください。'
  taken_as: '「{{ title }}」のご依頼として承りました。'
  no_others: 検索結果は以上です。条件を変えていただければ、もう一度探します。
  not_recorded: その情報は記録されていません。
  not_understood: 申し訳ありません。よく分かりませんでした。
  set_aside: 実行せずに保留しました：{{ title }}。
  waiting: 未対応のご依頼：{{ title }}。
  menu: ご用件がよく分かりませんでした。次のことをお手伝いできます。
  help: 次のことをお手伝いできます。
  greeting: こんにちは。次のことをお手伝いできます。
  ask: ご用件をもう少し詳しく教えていただけますか？
  refusal: 申し訳ありません。その内容には対応できません。
  withheld: 申し訳ありません。その内容にはここではお答えできません。
  no_model: （現在は言語モデルなしで動作しているため、短く簡潔にお伝えください。）
  not_urgent: 緊急ではありません
  continue: 続ける：{{ title }}
rejected:
  empty: メッセージが空です。ご用件を入力してください。
  too_long: メッセージが長すぎます。{{ limit }}文字以内でお願いします。緊急の場合は、今すぐ{{ 'urgent.number' | text }}に電話してください。
words:
  except:
  - 以外
  - を除いて
  - を除く
  - はなしで
formats:
  your_time: お客様の時間では{{ time }}
  am: 午前
  pm: 午後
  won: '{{ amount }}ウォン'
mounted:
  queued: 'ご依頼を受け付けました。現在処理中です：{{ tool }}。'
  confirm:
  - 次の操作を実行してよろしいですか：{{ tool }}？
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: （空）
  said:
  - '{{ server }}からの応答：'
  - '{{ result | plain }}'
intents:
  person:
    title: 担当者と話す
    examples:
    - 担当者と話したい
    - オペレーターにつないでください
    - 人間の方はいますか
    - スタッフに代わって
  did_it_go_through:
    title: 前回の依頼を確認
    examples:
    - 処理されましたか
    - うまくいきましたか
    - もう終わりましたか
    - 承認されましたか
    - さっきの依頼はどうなりましたか
    frames:
    - …は完了しましたか
    - …はできましたか
  take_it_back:
    title: 依頼を取り下げる
    examples:
    - さっきの依頼は取り下げます
    - やっぱりやめてください
    - 今のはなかったことにして
    - 元に戻して
    - もう必要ありません
    frames:
    - …の依頼を取り下げて
    - …はやっぱり止めて
  from_documents:
    title: 質問する
    ask: 案内資料には該当する内容が見つかりませんでした。
tools:
  read_documents:
    empty: 案内資料には該当する内容が見つかりませんでした。
    title: 案内資料の検索
  quote_documents:
    empty: 案内資料には該当する内容が見つかりませんでした。
    title: 案内資料の検索
  list_past_writes:
    title: 前回の依頼の確認
    empty: 実行したご依頼はありません。
    receipt:
    - 最後にご確認いただいたのは{{ result[-1].at }}のご依頼です。
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: 依頼の取り下げ
    confirm:
    - 承認待ちの次のご依頼を取り下げますか？
    - 「{{ past }}」
    receipt: 取り下げました。実行されません。
    too_late: すでに承認待ちではないため、取り下げられません。先ほどのご依頼の結果は次のとおりです。{{ receipt }}
    not_found: 実行待ちのご依頼はありません。
records:
  past_write:
    noun: 依頼
  passage:
    noun: 資料
built_in:
  not_yet: まだです。ご回答をお待ちしています。
progress:
  classify_intent: メッセージを読んでいます…
  select_tools: 準備しています…
  plan: 対応方法を検討しています…
  execute: 処理しています…
  ask_user: 少々お待ちください…
  verify: 結果を確認しています…
  escalate: 担当者に連絡しています…
  respond: 返信を作成しています…
terminal:
  no_model: モデルなし
  try: 入力例：
  keys: 選択肢は番号で答えてください。/new で新しい会話、/quit または Ctrl-C で終了します。
  new: 新しい会話
  goodbye: 続けるには：{{ command }}
