# The chat page and the widget, in Japanese. It is model-written, and no native speaker has checked it.
errors:
  '403': このアカウントにはその権限がありません。
  '0': サーバーに接続できませんでした。
  '404': 見つかりません。削除された可能性があります。
  '413': 長すぎます。
  '429': リクエストが多すぎます。少しお待ちください。
  '500': サーバーで問題が発生しました。
chat:
  new: 新しい会話
  untitled: 新しい会話
  threads: 会話一覧
  no_threads: 会話はここに表示されます。
  welcome: ご用件をどうぞ。
  hints: 候補
  transcript: メッセージ
  message: メッセージを入力
  latest: 新着メッセージ
  earlier: 以前のメッセージを表示
  choices: 選択肢
  confirm: ご確認ください
  confirmation: 確認
  urgent: 今すぐ助けを求めてください
  delete: この会話を削除
  delete_help: メッセージは完全に削除されます。すでに行われた注文、予約、送信は取り消されません。
  deleted: 会話を削除しました。
  staff_wrote: 「{title}」に担当者からのメッセージがあります。
  unread: 担当者からの新着
  gone: その会話は見つかりません。
  ticket:
    open: 受付番号 {id} は担当者の対応待ちです。チャットは引き続きご利用いただけます。
    claimed: 担当者が対応しています。
pages:
  chat: チャット
  desk: デスク
  replay: 再生
common:
  pages: ページ
  theme: ライトとダークを切り替える
  sign_out: ログアウト
  loading: 読み込み中
  reconnecting: 接続が切れました。再接続しています…
  now: たった今
  cancel: キャンセル
  close: 閉じる
  delete: 削除
  more: もっと見る
  retry: 再試行
  send: 送信
  too_long: 長すぎて送信できません。{count}文字減らしてください。
sign_in:
  title: ログイン
  help: ログイン用リンクを開くか、リンクまたはトークンを貼り付けてください。
  token: トークンまたはリンク
  expired: ログインの期限が切れているか、無効です。
  role: このページには {role} の権限が必要です。
send:
  sending: 送信中…
  retrying: 応答がないため、再送信しています…
  failed: 届いていない可能性があります。
  again: 再送信
  edit: 編集
  emergency: 緊急の場合は、今すぐ現地の緊急通報番号に電話してください。
roles:
  you: あなた
  customer: お客様
  assistant: アシスタント
  staff: 担当者
outcomes:
  ok: 完了
  partial: 一部完了
  unknown: 結果不明
  failed: 失敗
  refused: 未実行
  awaiting: 承認待ち
  running: 処理中
widget:
  open: チャットを開く
  unread: チャットを開く。新着メッセージ {count}件
  close: チャットを閉じる
  signed_out: チャットするには、このサイトにログインしてください。
