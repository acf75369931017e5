progress:
  classify_intent: {en: Reading your message…, ko: 메시지를 읽고 있습니다…}
  select_tools: {en: Getting ready…, ko: 준비하고 있습니다…}
  plan: {en: Working out what to do…, ko: 처리 방법을 정하고 있습니다…}
  execute: {en: Working on it…, ko: 처리하고 있습니다…}
  ask_user: {en: One moment…, ko: 잠시만요…}
  verify: {en: Checking the result…, ko: 결과를 확인하고 있습니다…}
  escalate: {en: Contacting our staff…, ko: 담당 직원에게 전달하고 있습니다…}
  respond: {en: Writing the reply…, ko: 답변을 작성하고 있습니다…}

terminal:
  no_model: {en: no model, ko: 모델 없음}
  try: {en: "Try:", ko: "이렇게 말해 보세요:"}
  keys:
    en: Answer a choice by its number. /new starts again; /quit or Ctrl-C leaves.
    ko: 선택지는 번호로 답하세요. /new는 새 대화, /quit 또는 Ctrl-C는 종료입니다.
  new: {en: New conversation, ko: 새 대화}
  goodbye: {en: "To continue: {{ command }}", ko: "이어서 대화하려면: {{ command }}"}
