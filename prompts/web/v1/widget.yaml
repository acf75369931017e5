# The chat on a business's own site.
widget:
  open: {en: Open the chat, ko: 채팅 열기}
  unread: {en: "Open the chat. New messages: {count}", ko: "채팅 열기. 새 메시지 {count}개"}
  close: {en: Close the chat, ko: 채팅 닫기}
  signed_out: {en: Please sign in to this site to chat., ko: 채팅하려면 이 사이트에 로그인해 주세요.}
