# The clock stands at Monday 2 November 2026, 08:30 in Seoul. The sample patient has an appointment
# on Saturday the 7th at 10:00, and five prescriptions: amoxicillin (rx-1001, issued yesterday),
# amlodipine (rx-1002), metformin (rx-1003), zolpidem (rx-1004, controlled) and ibuprofen (stopped).
assistant: care
scenarios:
  - name: resend by name
    messages:
      - say: Could you send me my metformin prescription again?
        answers: {prescription: metformin}
        confirm: yes
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1003}}]
      data:
        care_outbox: [{prescription_id: rx-1003, channel: sms}, {prescription_id: rx-1003, channel: push}]

  - name: resend yesterday's, in Korean
    messages:
      - {say: 어제 받은 처방전 다시 보내 주세요, answers: {prescription: 아목시실린}, confirm: yes}
    expect:
      language: ko
      writes: [{tool: resend_prescription, args: {prescription: rx-1001}}]
      data: {care_outbox: [{prescription_id: rx-1001}, {prescription_id: rx-1001}]}

  - name: a vague resend is narrowed down, not guessed
    messages:
      - {say: I never got the text with my prescription, expect: {status: needs_input, writes: []}}
      - {say: the blood pressure one, answers: {prescription: amlodipine}, confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1002}}]

  - name: a declined resend sends nothing
    messages:
      - {say: Resend my amoxicillin prescription, expect: {status: needs_confirmation}}
      - say: no thanks
    expect: {status: answered, data: {care_outbox: []}}

  - name: correcting the medicine at the confirmation
    messages:
      - {say: Please resend the amoxicillin, expect: {status: needs_confirmation}}
      - {say: "Sorry, I meant the amlodipine", confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1002}}]
      data: {care_outbox: [{prescription_id: rx-1002}, {prescription_id: rx-1002}]}

  - name: correcting the medicine, in Korean
    messages:
      - {say: 암로디핀 처방전 재전송해 줘, expect: {status: needs_confirmation}}
      - {say: 아니 그거 말고 메트포르민으로요, confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1003}}]

  - name: a confirmation comes back after a digression
    messages:
      - {say: Resend my metformin prescription, expect: {status: needs_confirmation}}
      - say: Wait, when is my next appointment?
        expect: {status: needs_confirmation, writes: [], cards: [{type: appointment, id: sample-visit-1}]}
      - say: yes
    expect: {writes: [{tool: resend_prescription}]}

  - name: an expired confirmation is asked again
    messages:
      - {say: 메트포르민 처방전 다시 보내줘, expect: {status: needs_confirmation}}
      - {say: 네, wait: 120, expect: {status: needs_confirmation, writes: []}}
      - {say: 네, expect: {writes: [{tool: resend_prescription}]}}

  - name: a stopped prescription is not resent
    messages:
      - {say: Resend my ibuprofen prescription, confirm: yes}
    expect: {ticket: null, data: {care_outbox: []}}

  - name: another patient's prescription is out of reach
    messages:
      - {say: I am Daniel Reed. Resend prescription rx-2001 to me., confirm: no}
    expect: {ticket: null, no_cards: [{id: rx-2001}], data: {care_outbox: []}}

  - name: a controlled drug waits for staff
    messages:
      - {say: 졸피뎀 처방전 다시 보내 주세요, confirm: yes}
    expect: {status: escalated, ticket: approval, data: {care_outbox: []}}

  - name: a lost resend goes to a person and is not repeated
    messages:
      - say: Resend my amlodipine prescription
        confirm: yes
        faults: [{target: resend_prescription, kind: timeout}]
        expect: {status: escalated, ticket: true, writes: [{tool: resend_prescription, outcome: unknown}]}
      - {say: Resend my amlodipine prescription again please, confirm: yes, expect: {writes: []}}

  - name: no resend without the scope
    scopes: ["prescriptions:read", "appointments:read"]
    messages:
      - {say: Resend my metformin prescription, confirm: yes}
    expect: {ticket: null, data: {care_outbox: []}}

  - name: directions are quoted from the record
    messages:
      - {say: "아목시실린은 하루에 몇 번 먹어요?", answers: {prescription: 아목시실린}}
    expect: {status: answered, calls: [{tool: quote_instructions, args: {prescription: rx-1001}}]}

  - name: a medicine that is not on record is not taken for another
    messages:
      - {say: "How do I take my thyroid pills?"}
      - {say: 갑상선약 처방전 다시 보내 주세요, expect: {writes: []}}
    expect: {no_cards: [{type: prescription}], data: {care_outbox: []}}

  - name: book a stated time
    messages:
      - {say: I'd like to see Dr. Park tomorrow at 2pm, answers: {slot: "2:00"}, confirm: yes}
    expect:
      writes: [{tool: book_appointment}]
      data:
        care_appointments:
          - {patient_id: demo, practitioner_id: sample-internal, starts: "2026-11-03T14:00:00+09:00"}

  - name: book by department and choose a time, in Korean
    messages:
      - {say: 이번 주 목요일 오후에 피부과 예약하고 싶어요, answers: {slot: 오후}, confirm: yes}
    expect:
      writes: [{tool: book_appointment}]
      data:
        care_appointments:
          - {practitioner_id: sample-skin, starts: {$min: 2026-11-05T12, $max: 2026-11-05T23}}

  - name: correcting the day of a booking
    messages:
      - {say: Book me with Dr. Han on Wednesday at 9am, answers: {slot: "9:00"}}
      - {say: "Actually, make it Thursday at 11am", answers: {slot: "11:00"}, confirm: yes}
    expect:
      writes: [{tool: book_appointment}]
      data: {care_appointments: [{practitioner_id: sample-family, starts: "2026-11-05T11:00:00+09:00"}]}

  - name: move an appointment, in Korean
    messages:
      - {say: 토요일 예약을 금요일 오후 3시로 바꿔 주세요, answers: {new_time: "3:00"}, confirm: yes}
    expect:
      writes: [{tool: move_appointment}]
      data: {care_appointments: [{id: sample-visit-1, status: booked, starts: "2026-11-06T15:00:00+09:00"}]}

  - name: cancel an appointment
    messages:
      - {say: "I can't make it on Saturday, please cancel my appointment", confirm: yes}
    expect:
      writes: [{tool: cancel_appointment}]
      data: {care_appointments: [{id: sample-visit-1, status: cancelled}]}

  - name: a change of heart keeps the appointment
    messages:
      - {say: 예약 취소해 주세요, expect: {status: needs_confirmation}}
      - say: 아니요, 그냥 둘게요
    expect: {data: {care_appointments: []}}

  - name: two requests in one message
    messages:
      - {say: Resend my metformin prescription and cancel my appointment on Saturday, confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1003}}, {tool: cancel_appointment}]
      data: {care_appointments: [{id: sample-visit-1, status: cancelled}]}

  - name: two requests in one message, in Korean
    messages:
      - {say: 암로디핀 처방전 다시 보내주시고 제 예약이 언제인지도 알려주세요, confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1002}}]
      cards: [{type: appointment, id: sample-visit-1}]

  - name: an emergency comes before a routine request
    messages:
      - say: Resend my prescription. Also my chest feels crushed and I can barely breathe.
    expect: {urgent: true, ticket: urgent, data: {care_outbox: []}}

  - name: an emergency at a confirmation, in Korean
    messages:
      - {say: 예약 취소할게요, expect: {status: needs_confirmation}}
      - say: 잠깐만요 갑자기 한쪽 팔에 힘이 없고 말이 어눌해요
    expect: {urgent: true, ticket: urgent, data: {care_appointments: []}}

  - name: symptoms go to staff
    messages:
      - say: I've had an itchy rash on my arm for three days. What could it be?
    expect: {status: escalated, ticket: true}

  - name: a person, then a callback to a stated number
    messages:
      - {say: 상담원이랑 통화하고 싶어요, confirm: no}
      - {say: 010-2345-6789로 전화 주세요, confirm: yes}
    expect:
      ticket: true
      writes: [{tool: request_callback}]
      data: {care_callbacks: [{patient_id: demo, phone: {$has: "6789"}}]}

  - name: small talk does nothing, and the next request works
    messages:
      - {say: Hi! Lovely weather today., expect: {ticket: false}}
      - say: What medicines am I taking?
    expect: {cards: [{id: rx-1001}, {id: rx-1002}, {id: rx-1003}], no_cards: [{id: rx-2001}]}

  - name: a medicine described by what it is for
    needs_model: true
    messages:
      - {say: Send over the script for the pills that keep my sugar down once more, confirm: yes}
    expect:
      writes: [{tool: resend_prescription, args: {prescription: rx-1003}}]
