desk:
  queue: {en: Tickets, ko: 접수 목록}
  live: {en: Live, ko: 진행 중}
  closed: {en: Closed, ko: 종료}
  queue_name: {en: Queue, ko: 대기열}
  all_queues: {en: All queues, ko: 모든 대기열}
  no_tickets: {en: No tickets here., ko: 접수된 건이 없습니다.}
  first: {en: "These are the first {count}.", ko: "처음 {count}건만 표시합니다."}
  choose: {en: Choose a ticket. Urgent ones come first., ko: 처리할 건을 선택하세요. 긴급 건이 맨 위에 표시됩니다.}
  new: {en: "New ticket {id}", ko: "새 접수 {id}"}
  new_urgent: {en: "Urgent ticket {id}", ko: "긴급 접수 {id}"}
  urgent: {en: Urgent, ko: 긴급}
  urgent_help: {en: This may be an emergency. Read the conversation first., ko: 응급 상황일 수 있습니다. 대화 내용부터 확인하세요.}
  back: {en: Back to the tickets, ko: 접수 목록으로}
  details: {en: Details, ko: 상세 정보}
  conversation: {en: Conversation, ko: 대화}
  no_messages: {en: This conversation was erased or is kept elsewhere., ko: 삭제되었거나 다른 곳에 보관된 대화입니다.}
  state: {en: Status, ko: 상태}
  opened: {en: Opened, ko: 접수 시각}
  thread: {en: Thread, ko: 대화 ID}
  status:
    open: {en: Waiting, ko: 대기}
    yours: {en: Yours, ko: 내 담당}
    claimed: {en: "With {operator}", ko: "{operator} 담당"}
    closed: {en: Closed, ko: 종료}
  claim: {en: Claim, ko: 담당하기}
  release: {en: Release, ko: 담당 해제}
  release_help: {en: "{operator} holds this ticket. Put it back in the queue?", ko: "{operator} 님이 담당하고 있습니다. 대기열로 되돌릴까요?"}
  hand_back: {en: Hand back, ko: 어시스턴트에 넘기기}
  close: {en: Close ticket, ko: 종료하기}
  message: {en: Write to the customer, ko: 고객에게 보낼 메시지}
  cannot_write:
    open: {en: Claim the ticket to write, ko: 담당해야 메시지를 보낼 수 있습니다}
    claimed: {en: A colleague has this ticket, ko: 다른 직원이 담당하고 있습니다}
    closed: {en: This ticket is closed, ko: 종료된 건입니다}
  why: {en: Why it came to you, ko: 접수 사유}
  done: {en: Done, ko: 처리됨}
  not_done: {en: "Not done, or not known", ko: 미처리 또는 미확인}
  nothing: {en: Nothing, ko: 없음}
  no_steps: {en: No action was recorded in this turn., ko: 이 차례에 기록된 작업이 없습니다.}
  writes: {en: Actions in this conversation, ko: 이 대화의 작업}
  confirmed: {en: "The customer said yes to this ({at}):", ko: "고객이 동의한 내용({at}):"}
  decisions: {en: Needs your decision, ko: 결정이 필요합니다}
  claim_first: {en: Only the operator who has claimed the ticket can decide., ko: 담당 직원만 결정할 수 있습니다.}
  decided_on: {en: "This is decided on ticket {id}.", ko: "접수 {id}에서 결정합니다."}
  decide_first: {en: Decide this before you hand back or close., ko: 넘기거나 종료하기 전에 먼저 결정하세요.}
  decide:
    happened: {en: It happened, ko: 처리됨}
    did_not_happen: {en: It did not happen, ko: 처리되지 않음}
    approve: {en: Approve, ko: 승인}
    decline: {en: Decline, ko: 거절}
  decide_help:
    happened:
      en: Check in the system that carries this out. The customer will be told that it went through.
      ko: 실제 처리 시스템에서 확인하세요. 고객에게는 정상 처리되었다고 안내됩니다.
    did_not_happen:
      en: Check in the system that carries this out. The customer will be told that it did not go through, and can ask again.
      ko: 실제 처리 시스템에서 확인하세요. 고객에게는 처리되지 않았다고 안내되며, 다시 요청할 수 있게 됩니다.
    approve: {en: "This runs now, once, and the customer is told the outcome.", ko: 지금 한 번 실행되며 고객에게 결과가 안내됩니다.}
    decline: {en: "This will not run, and the customer is told so.", ko: 실행되지 않으며 고객에게 그렇게 안내됩니다.}

# A reason or a queue that is not listed here is shown by its own word.
reasons:
  urgent: {en: Possible emergency, ko: 응급 상황 의심}
  person: {en: Asked for a person, ko: 직원 연결 요청}
  needs_person: {en: Needs a member of staff, ko: 직원 확인 필요}
  unknown: {en: An action's result was lost, ko: 작업 결과 미확인}
  unsettled: {en: An earlier action is unsettled, ko: 이전 작업 미확인}
  needs_approval: {en: Needs approval, ko: 승인 필요}
  already_awaiting: {en: Already awaiting approval, ko: 이미 승인 대기 중}
  failed: {en: An action failed, ko: 작업 실패}
  partial: {en: An action was partly done, ko: 작업 일부만 처리됨}
  budget: {en: Too much for one turn, ko: 처리 한도 초과}
  no_plan: {en: No safe plan was found, ko: 안전한 처리 방법 없음}
  unclear: {en: The request was not understood, ko: 요청을 이해하지 못함}
  fault: {en: System fault, ko: 시스템 오류}
  erased: {en: The conversation was erased, ko: 삭제된 대화}
  referred: {en: Referred to staff, ko: 담당 직원 연결}
  pharmacy_question: {en: A question for the pharmacist, ko: 약사 문의}
  no_slots: {en: No appointment was free, ko: 예약 가능한 시간 없음}

queues:
  support: {en: Support, ko: 일반 상담}
  urgent: {en: Urgent, ko: 긴급}
  approval: {en: Approval, ko: 승인}
  counsellor: {en: Counsellor, ko: 상담사}
  nurse: {en: Nurse, ko: 간호사}
  pharmacist: {en: Pharmacist, ko: 약사}
  reception: {en: Reception, ko: 원무과}
