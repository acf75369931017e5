desk:
  queue: {en: Tickets, ko: 접수 목록}
  views:
    live: {en: Live, ko: 진행 중}
    mine: {en: Mine, ko: 내 담당}
    closed: {en: Closed, ko: 종료}
  search: {en: Search all tickets, ko: 전체 접수 검색}
  search_help: {en: "Search by name, phone or words", ko: "이름, 전화번호, 내용으로 검색"}
  no_match: {en: "No ticket matches, live or closed.", ko: 진행 중이거나 종료된 건 중에 일치하는 것이 없습니다.}
  unclaimed: {en: "{count} waiting", ko: "대기 {count}건"}
  unanswered: {en: "{count} unanswered", ko: "미답변 {count}건"}
  waited: {en: "Waiting for ", ko: "대기 시간 "}
  alerts:
    title: {en: Needs you now, ko: 지금 확인할 건}
    about: {en: "{what}: ticket {id}", ko: "{what}: 접수 {id}"}
    new: {en: A new ticket is waiting, ko: 새 접수가 있습니다}
    still_unclaimed: {en: "Urgent, still unclaimed", ko: 긴급·아직 미배정}
    passed: {en: Passed to you, ko: 나에게 전달됨}
    waiting: {en: Waiting for you, ko: 답변 대기}
    more_urgent: {en: "+{count} urgent", ko: "긴급 {count}건 더"}
    more_own: {en: "+{count} waiting for you", ko: "답변 대기 {count}건 더"}
    fewer: {en: Show fewer, ko: 접기}
    mute: {en: Mute all but emergencies, ko: 긴급 외 알림음 끄기}
    notify: {en: Notify me, ko: 알림 받기}
  queue_name: {en: Queue, ko: 대기열}
  all_queues: {en: All queues, ko: 모든 대기열}
  no_tickets: {en: No tickets here., ko: 접수된 건이 없습니다.}
  choose: {en: Choose a ticket. Urgent ones come first., ko: 처리할 건을 선택하세요. 긴급 건이 맨 위에 표시됩니다.}
  urgent: {en: Urgent, ko: 긴급}
  urgent_help: {en: This may be an emergency., ko: 응급 상황일 수 있습니다.}
  no_longer_urgent: {en: "This raised an alarm, which has been called off. Check that it was a false one.", ko: 긴급으로 접수되었다가 해제된 건입니다. 실제 응급 상황이 아닌지 확인하세요.}
  no_contact: {en: Their details could not be looked up., ko: 고객 정보를 조회하지 못했습니다.}
  conflict: {en: "That cannot be done as things stand. The ticket has changed, or its conversation has another in that queue.", ko: 지금 상태에서는 처리할 수 없습니다. 접수 상태가 바뀌었거나 같은 대기열에 이 대화의 다른 접수가 있습니다.}
  back: {en: Back to the tickets, ko: 접수 목록으로}
  details: {en: Details, ko: 상세 정보}
  conversation: {en: Conversation, ko: 대화}
  no_messages: {en: This conversation was erased or is kept elsewhere., ko: 삭제되었거나 다른 곳에 보관된 대화입니다.}
  state: {en: Status, ko: 상태}
  thread: {en: Thread, ko: 대화 ID}
  status:
    open: {en: Waiting, ko: 대기}
    yours: {en: Yours, ko: 내 담당}
    claimed: {en: "With {name}", ko: "{name} 담당"}
    for_you: {en: Passed to you, ko: 나에게 전달됨}
    for: {en: "Waiting for {name}", ko: "{name} 대기"}
    closed: {en: Closed, ko: 종료}
  claim: {en: Claim, ko: 담당하기}
  release: {en: Release, ko: 담당 해제}
  release_help: {en: "{name} holds this ticket. Put it back in the queue?", ko: "{name} 님이 담당하고 있습니다. 대기열로 되돌릴까요?"}
  hand_back: {en: Hand back, ko: 어시스턴트에 넘기기}
  close: {en: Close ticket, ko: 종료하기}
  reopen: {en: Reopen, ko: 다시 열기}
  ending:
    title: {en: "End the ticket for {name}?", ko: "{name} 님의 접수를 끝낼까요?"}
    urgent: {en: It may be an emergency. Make sure that they are safe first., ko: 응급 상황일 수 있습니다. 고객이 안전한지 먼저 확인하세요.}
    unanswered: {en: They are still waiting for an answer here., ko: 고객이 아직 답변을 기다리고 있습니다.}
    to_do: {en: "Make sure that this has been done:", ko: "다음 일을 마쳤는지 확인하세요:"}
  transfer:
    title: {en: Transfer, ko: 전달하기}
    heading: {en: "Transfer ticket {id}", ko: "접수 {id} 전달"}
    colleague: {en: Colleague, ko: 담당자}
    anyone: {en: Anyone, ko: 지정 안 함}
    away: {en: "{name} (away)", ko: "{name} (자리 비움)"}
    help: {en: "It waits in the queue until they, or anyone else, claim it.", ko: 누군가 담당할 때까지 대기열에 남아 있습니다.}
  modes:
    messages: {en: Reply, ko: 답장}
    notes: {en: Internal note, ko: 내부 메모}
  write:
    messages: {en: Write to the customer, ko: 고객에게 보낼 메시지}
    notes: {en: Only staff will see this, ko: 직원에게만 보이는 메모}
  erased: {en: (erased), ko: (삭제됨)}
  cannot_write:
    open: {en: Claim the ticket to write, ko: 먼저 담당해 주세요}
    claimed: {en: "{name} has this ticket", ko: "{name} 님이 담당 중입니다"}
    closed: {en: This ticket is closed, ko: 종료된 건입니다}
  why: {en: Why it came to you, ko: 접수 사유}
  asked_elsewhere: {en: They asked for it again in another conversation., ko: 다른 대화에서 같은 요청을 다시 했습니다.}
  for_staff: {en: Left for staff, ko: 직원 처리 대상}
  to_do: {en: For staff to do, ko: 직원이 할 일}
  done: {en: Done, ko: 처리됨}
  not_done: {en: "Not done in full, or not known", ko: 미완료 또는 미확인}
  nothing: {en: Nothing, ko: 없음}
  writes: {en: Actions in this conversation, ko: 이 대화의 작업}
  confirmed: {en: "The customer said yes to this ({at}):", ko: "고객이 동의한 내용({at}):"}
  decisions: {en: Needs your decision, ko: 결정이 필요합니다}
  claim_first: {en: Only the operator who has claimed the ticket can decide., ko: 담당 직원만 결정할 수 있습니다.}
  decided_on: {en: "This is decided on ticket {id}.", ko: "접수 {id}에서 결정합니다."}
  decide_first: {en: Decide this before you hand back or close., ko: 넘기거나 종료하기 전에 먼저 결정하세요.}
  key: {en: "Look it up by this key:", ko: "조회용 키:"}
  all_parts: {en: "Or settle all of these at once:", ko: "또는 한꺼번에 결정:"}
  others: {en: Their other tickets, ko: 이 고객의 다른 접수}
  history: {en: History, ko: 처리 이력}
  acts:
    service: {en: The service, ko: 시스템}
    opened: {en: The assistant opened it, ko: 어시스턴트가 접수함}
    claimed: {en: "{name} claimed it", ko: "{name}: 담당 시작"}
    released: {en: "{name} put it back in the queue", ko: "{name}: 대기열로 되돌림"}
    transferred: {en: "{name} transferred it", ko: "{name}: 전달"}
    said: {en: "{name} wrote to the customer", ko: "{name}: 고객에게 답장"}
    noted: {en: "{name} left a note", ko: "{name}: 내부 메모 작성"}
    happened: {en: "{name} found that it happened", ko: "{name}: 처리됨으로 확인"}
    did_not_happen: {en: "{name} found that it did not happen", ko: "{name}: 처리되지 않음으로 확인"}
    approved: {en: "{name} approved", ko: "{name}: 승인"}
    declined: {en: "{name} declined", ko: "{name}: 거절"}
    handed_back: {en: "{name} handed it back to the assistant", ko: "{name}: 어시스턴트에 넘김"}
    closed: {en: "{name} closed it", ko: "{name}: 종료"}
    reopened: {en: "{name} reopened it", ko: "{name}: 다시 열기"}
  decide_part:
    happened: {en: It went through, ko: 완료됨}
    did_not_happen: {en: It did not, ko: 안 됨}
  decide:
    happened: {en: It happened, ko: 처리됨}
    did_not_happen: {en: It did not happen, ko: 처리되지 않음}
    approve: {en: Approve, ko: 승인}
    decline: {en: Decline, ko: 거절}
  decide_help:
    part:
      en: "This settles only: {part}. Check in the system that carries it out. The customer is told once every part is settled."
      ko: "{part} 부분만 결정합니다. 실제 처리 시스템에서 확인하세요. 모든 부분이 결정되면 고객에게 안내됩니다."
    happened:
      en: Check in the system that carries this out. The customer will be told that it went through.
      ko: 실제 처리 시스템에서 확인하세요. 고객에게는 정상 처리되었다고 안내됩니다.
    did_not_happen:
      en: Check in the system that carries this out. The customer will be told that it did not go through, and can ask again.
      ko: 실제 처리 시스템에서 확인하세요. 고객에게는 처리되지 않았다고 안내되며, 다시 요청할 수 있게 됩니다.
    approve: {en: "This runs now, once, and the customer is told the outcome.", ko: 지금 한 번 실행되며 고객에게 결과가 안내됩니다.}
    decline: {en: "This will not run, and the customer is told so.", ko: 실행되지 않으며 고객에게 그렇게 안내됩니다.}

# A label in a contact's details that is not listed here is shown as it is.
contact:
  name: {en: Name, ko: 이름}
  phone: {en: Phone, ko: 전화}
  email: {en: Email, ko: 이메일}
  id: {en: User id, ko: 사용자 ID}
  record_number: {en: Record number, ko: 등록 번호}

# A reason or a queue that is not listed here is shown by its own word.
reasons:
  urgent: {en: Possible emergency, ko: 응급 상황 의심}
  waved_off: {en: The customer says it is no emergency, ko: 고객이 응급 상황이 아니라고 함}
  carried_on: {en: The customer went on with their request, ko: 고객이 안내 후 요청을 계속함}
  withdrawn: {en: The customer withdrew the request, ko: 고객이 요청을 철회함}
  unclear_dose: {en: The recorded dose is unclear, ko: 기록된 용량이 불분명함}
  person: {en: Asked for a person, ko: 직원 연결 요청}
  needs_person: {en: Needs a member of staff, ko: 직원 확인 필요}
  unknown: {en: An action's result was lost, ko: 작업 결과 미확인}
  unsettled: {en: Asked again for an unsettled action, ko: 미확인 작업을 다시 요청함}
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
  unclear_status: {en: The prescription's status is unclear, ko: 처방 상태가 불분명함}
  not_from_here: {en: It cannot be done from the chat, ko: 채팅에서 처리할 수 없는 건}
  clinic_refused: {en: The clinic's system refused it, ko: 병원 시스템에서 거부됨}
  no_slots: {en: No appointment was free, ko: 예약 가능한 시간 없음}

queues:
  support: {en: Support, ko: 일반 상담}
  urgent: {en: Urgent, ko: 긴급}
  approval: {en: Approval, ko: 승인}
  counsellor: {en: Counsellor, ko: 상담사}
  nurse: {en: Nurse, ko: 간호사}
  pharmacist: {en: Pharmacist, ko: 약사}
  reception: {en: Reception, ko: 원무과}
