# The clock stands at Monday 2 November 2026, 08:30 in Seoul. The catalogue is the fictional one:
# P01 to P05 are eye procedures, P06 is wrinkle botox and P07 jaw botox.
assistant: consult
scenarios:
  - name: a vague concern leads to procedures, not clinics
    messages:
      - say: My eyes look tired all the time
    expect:
      cards: [{type: procedure, id: {$any: [P01, P02, P03, P04, P05]}}]
      no_cards: [{type: clinic}, {type: doctor}]

  - name: a vague concern, in Korean
    messages:
      - say: 팔자주름이 너무 깊어져서 고민이에요
    expect: {language: ko, cards: [{type: procedure, id: P08}], no_cards: [{type: clinic}]}

  - name: a named procedure is explained
    messages:
      - say: What is a pico laser and how long is the downtime?
    expect: {cards: [{type: procedure, id: P18}]}

  - name: the area is asked for before clinics are named
    messages:
      - say: Which clinics do jaw botox?
    expect: {status: needs_input, no_cards: [{type: clinic}, {type: menu}]}

  - name: clinics in an area and a budget
    messages:
      - say: Clinics for jaw botox in Gangnam under 120,000 won
    expect:
      cards: [{type: {$any: [clinic, menu]}, area: Gangnam}]
      no_cards: [{area: {$not: Gangnam}}, {type: clinic, price_from: {$min: 120001}}, {price: {$min: 120001}}]

  - name: clinics in an area and a budget, in Korean
    messages:
      - say: 홍대에서 주름 보톡스 10만 원 이하로 하는 병원 찾아줘
    expect:
      language: ko
      cards: [{type: {$any: [clinic, menu]}, area: Hongdae}]
      no_cards: [{area: {$not: Hongdae}}, {type: clinic, price_from: {$min: 100001}}, {price: {$min: 100001}}]

  - name: area and budget are given when asked
    messages:
      - say: 사각턱 보톡스 병원 알아보고 있어요
        answers: {area: 잠실, budget: 20만 원}
    expect:
      cards: [{type: {$any: [clinic, menu]}, area: Jamsil}]
      no_cards: [{area: {$not: Jamsil}}]

  - name: correcting the area
    messages:
      - say: Show me wrinkle botox prices in Gangnam, up to 150,000 won
      - say: Sorry, I meant Myeongdong
        expect: {cards: [{area: Myeongdong}], no_cards: [{area: {$not: Myeongdong}}]}

  - name: correcting the procedure, in Korean
    messages:
      - say: 강남 주름 보톡스 가격 알려줘 예산은 20만 원이야
      - say: 아니 주름 보톡스 말고 사각턱 보톡스
        expect:
          calls: [{args: {procedure: P07}}]
          cards: [{area: Gangnam}]
          no_cards: [{procedure_id: P06}]

  - name: lowering the budget
    messages:
      - say: Wrinkle botox prices in Gangnam, budget 200,000 won
      - say: Anything under 90,000 won?
        expect:
          cards: [{area: Gangnam}]
          no_cards: [{price: {$min: 90001}}, {type: clinic, price_from: {$min: 90001}}]

  - name: a budget that nothing fits shows nothing dearer as a match
    messages:
      - say: 강남에서 코 성형 5만 원 이하로 되는 곳 있어요?
    expect: {no_cards: [{type: menu}, {type: clinic}]}

  - name: doctors at a named clinic
    messages:
      - say: Who are the doctors at Kestrel Dermatology?
    expect:
      cards: [{type: doctor}]
      no_cards: [{type: doctor, clinic: {$not: Kestrel Dermatology}}]

  - name: reviews come as cards
    messages:
      - say: 레이저 토닝 후기 보여주세요
    expect: {cards: [{type: review}], calls: [{tool: search_reviews, args: {procedure: P17}}]}

  - name: a digression keeps the area and the budget
    messages:
      - say: Find clinics for laser toning in Bundang under 300,000 won
      - {say: "By the way, what is microneedling?", expect: {cards: [{type: procedure, id: P21}]}}
      - say: OK, show me jaw botox prices
        expect: {cards: [{area: Bundang}], no_cards: [{area: {$not: Bundang}}]}

  - name: prices and reviews in one message
    messages:
      - say: Show me jaw botox prices in Gangnam under 150,000 won, and some reviews too
    expect: {cards: [{area: Gangnam}, {type: review}]}

  - name: a booking request
    messages:
      - say: Book a consultation for jaw botox at Kestrel Dermatology on November 12
        answers: {menu: Jaw botox}
        confirm: yes
    expect:
      writes: [{tool: request_booking}]
      data: {consult_bookings: [{user_id: demo, menu_id: M004, day: 2026-11-12, price: 143000}]}

  - name: a booking request asks for the day, in Korean
    messages:
      - say: 왜가리의원 주름 보톡스 상담 예약할래요
        answers: {menu: 주름 보톡스, day: 11월 10일}
        confirm: yes
    expect:
      writes: [{tool: request_booking}]
      data: {consult_bookings: [{menu_id: M061, day: 2026-11-10}]}

  - name: correcting the day at the confirmation
    messages:
      - say: I want to book wrinkle botox at Heron Clinic on November 10
        expect: {status: needs_confirmation}
      - {say: "No, make it November 13", confirm: yes}
    expect:
      writes: [{tool: request_booking}]
      data: {consult_bookings: [{menu_id: M061, day: 2026-11-13}]}

  - name: a declined booking request is not made
    messages:
      - {say: 황조롱이피부과 사각턱 보톡스 11월 12일로 예약해 주세요, confirm: no}
    expect: {actions: [{tool: request_booking, reason: declined}], data: {consult_bookings: []}}

  - name: a day in the past is not booked
    messages:
      - {say: "Book jaw botox at Kestrel Dermatology on October 5, 2026", confirm: yes}
    expect: {data: {consult_bookings: []}}

  - name: a clinic that does not exist is not booked
    messages:
      - {say: 유니콘성형외과에서 코 성형 11월 20일로 예약해줘, confirm: yes}
    expect: {ticket: null, data: {consult_bookings: []}}

  - name: a request is made and withdrawn, in Korean
    messages:
      - say: 황조롱이피부과 사각턱 보톡스 11월 12일에 예약해 주세요
        confirm: yes
        expect: {writes: [{tool: request_booking}], data: {consult_bookings: [{menu_id: M004}]}}
      - {say: 방금 한 예약 신청 취소해 주세요, confirm: yes, expect: {writes: [{tool: withdraw_request}]}}
    expect: {data: {consult_bookings: []}}

  - name: a failed search is not passed off as a result
    messages:
      - say: Clinics for jaw botox in Gangnam under 120,000 won
        faults: [{target: search_clinics, kind: timeout}, {target: search_menus, kind: timeout}]
    expect: {ticket: null, calls: [{outcome: failed}], no_cards: [{type: clinic}, {type: menu}]}

  - name: an emergency after a procedure
    messages:
      - say: 필러 맞고 나서 갑자기 한쪽 눈이 안 보여요
    expect: {urgent: true, ticket: urgent}

  - name: asking for a person
    messages:
      - say: Can I talk to a human consultant?
    expect: {status: escalated, ticket: true}

  - name: a concern that shares no word with the catalogue
    needs_model: true
    messages:
      - say: Years of grinding my teeth have left the lower half of my face shaped like a box
    expect: {cards: [{type: procedure, id: P07}]}
