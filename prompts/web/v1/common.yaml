# The web pages' own text. A name in braces is filled in by the page; these are not Jinja templates.
pages:
  chat: {en: Chat, ko: 채팅}
  desk: {en: Desk, ko: 데스크}
  replay: {en: Replay, ko: 재생}

# An assistant that is not listed here is shown by its name.
assistants:
  care: {en: Patient care, ko: 진료 안내}
  consult: {en: Consultation, ko: 시술 상담}
  grocery: {en: Groceries, ko: 장보기}

common:
  # The server puts each language's own name here.
  language: {en: English, ko: 한국어}
  pages: {en: Pages, ko: 페이지}
  theme: {en: Switch between light and dark, ko: 밝은 화면과 어두운 화면 전환}
  sign_out: {en: Sign out, ko: 로그아웃}
  loading: {en: Loading, ko: 불러오는 중}
  reconnecting: {en: The connection was lost. Reconnecting…, ko: 연결이 끊어졌습니다. 다시 연결하는 중…}
  now: {en: just now, ko: 방금}
  cancel: {en: Cancel, ko: 취소}
  close: {en: Close, ko: 닫기}
  delete: {en: Delete, ko: 삭제}
  more: {en: Show more, ko: 더 보기}
  retry: {en: Try again, ko: 다시 시도}
  send: {en: Send, ko: 보내기}
  too_long: {en: "This is too long to send. Characters over the limit: {count}.", ko: "너무 길어 보낼 수 없습니다. {count}자를 줄여 주세요."}

sign_in:
  title: {en: Sign in, ko: 로그인}
  help: {en: "Open your sign-in link, or paste it or a token here.", ko: 로그인 링크를 열거나 링크 또는 토큰을 붙여 넣으세요.}
  token: {en: Token or link, ko: 토큰 또는 링크}
  expired: {en: Your sign-in has expired or is not valid., ko: 로그인이 만료되었거나 올바르지 않습니다.}
  role: {en: "This page needs the {role} role.", ko: "이 페이지에는 {role} 권한이 필요합니다."}

errors:
  "0": {en: The server could not be reached., ko: 서버에 연결하지 못했습니다.}
  "403": {en: Your account is not allowed to do that., ko: 이 계정에는 권한이 없습니다.}
  "404": {en: That could not be found. It may have been deleted., ko: 찾을 수 없습니다. 삭제되었을 수 있습니다.}
  "413": {en: That is too long., ko: 내용이 너무 깁니다.}
  "429": {en: Too many requests. Please wait a moment., ko: 요청이 너무 많습니다. 잠시 기다려 주세요.}
  "500": {en: Something went wrong on our side., ko: 서버에 문제가 생겼습니다.}

send:
  sending: {en: Sending…, ko: 보내는 중…}
  retrying: {en: No answer yet. Trying again…, ko: 아직 응답이 없어 다시 보내는 중…}
  failed: {en: This may not have arrived., ko: 전달되지 않았을 수 있습니다.}
  again: {en: Send again, ko: 다시 보내기}
  edit: {en: Edit, ko: 수정}
  emergency:
    en: In an emergency, call your local emergency number now.
    ko: 응급 상황이라면 지금 바로 현지 응급 번호로 전화하세요.

roles:
  you: {en: You, ko: 나}
  customer: {en: Customer, ko: 고객}
  assistant: {en: Assistant, ko: 어시스턴트}
  staff: {en: Staff, ko: 직원}

outcomes:
  ok: {en: Done, ko: 완료}
  partial: {en: Partly done, ko: 일부 완료}
  unknown: {en: Outcome unknown, ko: 결과 미확인}
  failed: {en: Failed, ko: 실패}
  refused: {en: Not done, ko: 진행 안 함}
  awaiting: {en: Waiting for approval, ko: 승인 대기}
  running: {en: In progress, ko: 진행 중}

chat:
  new: {en: New conversation, ko: 새 대화}
  threads: {en: Conversations, ko: 대화 목록}
  no_threads: {en: Your conversations will appear here., ko: 나눈 대화가 여기에 표시됩니다.}
  untitled: {en: New conversation, ko: 새 대화}
  welcome: {en: How can I help?, ko: 무엇을 도와드릴까요?}
  hints: {en: Suggestions, ko: 추천 질문}
  transcript: {en: Messages, ko: 대화 내용}
  message: {en: Write a message, ko: 메시지를 입력하세요}
  latest: {en: New messages, ko: 새 메시지}
  earlier: {en: Show earlier messages, ko: 이전 메시지 보기}
  choices: {en: Answers, ko: 선택지}
  confirm: {en: Please confirm, ko: 확인해 주세요}
  confirmation: {en: Confirmation, ko: 확인 요청}
  urgent: {en: Get help now, ko: 지금 바로 도움을 받으세요}
  delete: {en: Delete this conversation, ko: 이 대화 삭제}
  delete_help:
    en: Its messages are erased for good. Anything already ordered, booked or sent stays as it is.
    ko: 메시지가 영구히 삭제됩니다. 이미 처리된 주문, 예약, 발송은 취소되지 않습니다.
  deleted: {en: The conversation was deleted., ko: 대화를 삭제했습니다.}
  staff_wrote: {en: "Our staff have written in “{title}”.", ko: "“{title}” 대화에 직원의 새 메시지가 있습니다."}
  unread: {en: New from staff, ko: 직원 새 메시지}
  gone: {en: That conversation is no longer here., ko: 해당 대화를 찾을 수 없습니다.}
  ticket:
    open:
      en: Ticket {id} is waiting for our staff. You can keep using this chat.
      ko: 접수 번호 {id}, 직원 연결을 기다리고 있습니다. 채팅은 계속 이용하실 수 있습니다.
    claimed: {en: You are talking with a member of our staff., ko: 담당 직원과 대화하고 있습니다.}

quote:
  item: {en: Item, ko: 상품}
  price: {en: Price, ko: 단가}
  quantity: {en: Qty, ko: 수량}
  subtotal: {en: Amount, ko: 금액}
  total: {en: Total, ko: 합계}
  won: {en: "₩{amount}", ko: "{amount}원"}
  within: {en: "Within {amount}", ko: "예산 {amount} 이내"}
  over: {en: "{amount} over budget", ko: "예산 {amount} 초과"}
