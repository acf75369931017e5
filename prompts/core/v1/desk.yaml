# What customers read when an operator acts on their ticket.
desk:
  claimed:
    en: A member of our staff has joined. The assistant will stay quiet while you talk.
    ko: 담당 직원이 연결되었습니다. 상담하는 동안 자동 응답은 멈춥니다.
  released:
    en: Your request is back in the queue for our staff. You can keep using this chat meanwhile.
    ko: 요청이 다시 직원 대기열에 들어갔습니다. 기다리는 동안 이 채팅을 계속 이용하실 수 있습니다.
  handed_back:
    en: Our staff have handed you back to the assistant. What would you like to do next?
    ko: 직원 상담이 끝나 자동 응답으로 돌아왔습니다. 무엇을 더 도와드릴까요?
  closed:
    en: Our staff have closed this request. Write here whenever you need anything else.
    ko: 담당 직원이 요청을 종료했습니다. 더 필요하신 일이 있으면 언제든 말씀해 주세요.
  colleague_stays:
    en: One member of our staff has left the conversation. Another is still with you.
    ko: 담당 직원 한 명이 대화에서 나갔습니다. 다른 직원이 계속 상담합니다.
  still_waiting:
    en: Ticket {{ ticket }} is still waiting for our staff.
    ko: 접수 번호 {{ ticket }} 건은 아직 담당 직원을 기다리고 있습니다.
  happened:
    en: "Our staff have checked, and this did go through: {{ tool }}."
    ko: "직원이 확인한 결과, 정상적으로 처리되었습니다: {{ tool }}."
  did_not_happen:
    en: "Our staff have checked, and this did not go through: {{ tool }}. You can ask for it again."
    ko: "직원이 확인한 결과, 처리되지 않았습니다: {{ tool }}. 다시 요청하실 수 있습니다."
  approved: {en: Our staff have approved your request., ko: 직원이 요청을 승인했습니다.}
  declined:
    en: "Our staff did not approve this, so it was not done: {{ tool }}."
    ko: "직원이 승인하지 않아 진행하지 않았습니다: {{ tool }}."
