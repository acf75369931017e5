# What customers read when an operator acts on their ticket. `tool` names a write and what it was about.
desk:
  claimed:
    en: A member of our staff has joined (ticket {{ ticket }}). The assistant will stay quiet while you talk.
    ko: 접수 번호 {{ ticket }} 건의 담당 직원이 연결되었습니다. 상담하는 동안 자동 응답은 멈춥니다.
  released:
    en: Your request (ticket {{ ticket }}) is back in the queue for our staff. You can keep using this chat meanwhile.
    ko: 요청(접수 번호 {{ ticket }})이 다시 직원 대기열에 들어갔습니다. 기다리는 동안 이 채팅을 계속 이용하실 수 있습니다.
  transferred:
    en: Your request (ticket {{ ticket }}) has been passed to a colleague, who has not picked it up yet. You can keep using this chat meanwhile.
    ko: 요청(접수 번호 {{ ticket }})을 다른 담당자에게 전달했으며 아직 연결되지 않았습니다. 기다리는 동안 이 채팅을 계속 이용하실 수 있습니다.
  handed_back:
    en: Our staff have finished with ticket {{ ticket }} and handed you back to the assistant. What would you like to do next?
    ko: 접수 번호 {{ ticket }} 건의 직원 상담이 끝나 자동 응답으로 돌아왔습니다. 무엇을 더 도와드릴까요?
  closed:
    en: Our staff have closed this request (ticket {{ ticket }}). Write here whenever you need anything else.
    ko: 담당 직원이 요청(접수 번호 {{ ticket }})을 종료했습니다. 더 필요하신 일이 있으면 언제든 말씀해 주세요.
  reopened:
    en: A member of our staff has reopened ticket {{ ticket }} and joined you. The assistant will stay quiet while you talk.
    ko: 담당 직원이 접수 번호 {{ ticket }} 건을 다시 열고 연결되었습니다. 상담하는 동안 자동 응답은 멈춥니다.
  colleague_stays:
    en: The member of our staff who had ticket {{ ticket }} has left the conversation. Another is still with you.
    ko: 접수 번호 {{ ticket }} 건의 담당 직원이 대화에서 나갔습니다. 다른 직원이 계속 상담합니다.
  still_waiting:
    en: Ticket {{ ticket }} is still waiting for our staff.
    ko: 접수 번호 {{ ticket }} 건은 아직 담당 직원을 기다리고 있습니다.
  happened:
    en: "Our staff have checked, and this did go through: {{ tool }}."
    ko: "직원이 확인한 결과, 정상적으로 처리되었습니다: {{ tool }}."
  partly_happened:
    en: "Our staff have checked, and part of this went through: {{ tool }}. Done: {{ done }}. Not done: {{ not_done }}."
    ko: "직원이 확인한 결과, 일부만 처리되었습니다: {{ tool }}. 완료: {{ done }}. 미처리: {{ not_done }}."
  did_not_happen:
    en: "Our staff have checked, and this did not go through: {{ tool }}. You can ask for it again."
    ko: "직원이 확인한 결과, 처리되지 않았습니다: {{ tool }}. 다시 요청하실 수 있습니다."
  approved: {en: "Our staff have approved your request: {{ tool }}.", ko: "직원이 요청을 승인했습니다: {{ tool }}."}
  declined:
    en: "Our staff did not approve this, so it was not done: {{ tool }}."
    ko: "직원이 승인하지 않아 진행하지 않았습니다: {{ tool }}."
  # Above the confirmation of a write that staff have found to be done already.
  repeating:
    ok:
      en: "Our staff found that your earlier request did go through: {{ tool }}. If you say yes, it will be done a second time."
      ko: "직원이 확인한 결과, 이전 요청은 이미 처리되었습니다: {{ tool }}. 진행하시면 한 번 더 처리됩니다."
    partial:
      en: "Our staff found that part of your earlier request did go through: {{ tool }}. If you say yes, that part will be done a second time."
      ko: "직원이 확인한 결과, 이전 요청의 일부는 이미 처리되었습니다: {{ tool }}. 진행하시면 그 부분도 한 번 더 처리됩니다."
    rest:
      en: "Our staff found that part of your earlier request did go through: {{ tool }}. This part will not be repeated: {{ done }}."
      ko: "직원이 확인한 결과, 이전 요청의 일부는 이미 처리되었습니다: {{ tool }}. 다음 부분은 반복하지 않습니다: {{ done }}."
