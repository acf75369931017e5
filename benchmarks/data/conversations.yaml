# The conversations of benchmarks.speed: eight for each assistant, half in Korean. Written by a model, and fixed
# before anything was measured. They take place on Monday 8 March 2027, for the sample customer.
#
# user    The customer's message. A request for approval is always answered with yes.
# intent  Where Handrail serves it. A model that is asked under another intent names this one, at the cost of a call.
# tap     Words of the choice that the customer taps when Handrail asks which record they mean. It is at our expense.
# plans   Handrail's plan for each round, as its prompt asks for it: only what was said. The server writes each step as a
#         `with` list, and adds whatever else the request's strict schema requires.
# calls   A peer's tool calls for each round; those of one round run in parallel. By default, the plans' steps.
#         A listing that the request already shows is skipped.
# answer  A peer's last message, unless a template ends its turn. Cards are taken to show the details, so it is short. Handrail's `say` is the same text.
# "@kind:words" is the record that holds those words. The model must find it in the request that it is answering.
care:
  - name: resend by name
    turns:
      - user: The pharmacy says they never got my metformin script, could you text it to me once more?
        intent: resend
        plans: [{steps: [{tool: resend_prescription, prescription: metformin}]}]
        calls: [[{tool: list_prescriptions}], [{tool: resend_prescription, prescription: "@prescription:Metformin"}]]
        answer: I've sent your metformin prescription again by SMS and push.
  - name: resend by date
    turns:
      - user: 어제 진료받고 나온 처방전 문자를 실수로 지웠는데 한 번 더 받을 수 있을까요
        intent: resend
        plans: [{steps: [{tool: resend_prescription, prescription: 어제}]}]
        calls: [[{tool: list_prescriptions}], [{tool: resend_prescription, prescription: "@prescription:2027-03-07"}]]
        answer: 어제 받으신 아목시실린 처방전을 문자와 푸시로 다시 보내 드렸습니다.
  - name: directions, chosen by meaning
    turns:
      - user: Remind me, the thing I got for my blocked nose, is that before or after food?
        tap: Amoxicillin
        intent: instructions
        plans:
          - {steps: [{tool: list_prescriptions}], then: replan}
          - {steps: [{tool: quote_instructions, prescription: "@prescription:Amoxicillin"}]}
        answer: Here are the recorded directions for your amoxicillin.
  - name: list, then directions
    turns:
      - user: 지금 제 앞으로 나와 있는 약이 뭐뭐 있죠
        intent: prescriptions
        plans: [{steps: [{tool: list_prescriptions}]}]
        answer: 현재 아목시실린, 암로디핀, 메트포르민, 졸피뎀이 처방되어 있습니다.
      - user: 두 번째 건 하루에 몇 알이에요?
        intent: instructions
        plans: [{steps: [{tool: quote_instructions, prescription: "@prescription:Amlodipine"}]}]
        answer: 암로디핀의 기록된 복용법입니다.
  - name: book, choosing a time
    turns:
      - user: Any chance the skin doctor could fit me in on Thursday morning?
        intent: book
        plans: [{steps: [{tool: book_appointment, day: Thursday, time: morning, doctor: Dermatology}]}]
        calls: [[{tool: find_slots, day: "2027-03-11", time: "00:00", last_time: "11:59", doctor: Dermatology}]]
        answer: "Dr. Choi has these on Thursday: 1) 10:00, 2) 10:30, 3) 11:00, 4) 11:30. Which suits you?"
      - user: "2"
        intent: book
        plans: [{steps: [{tool: book_appointment, slot: "@slot:T10:30"}]}]
        answer: You're booked with Dr. Choi on Thursday 11 March at 10:30.
  - name: book an exact time
    turns:
      - user: 수요일 오후 두 시에 박준호 선생님 뵐 수 있게 잡아 주실래요
        intent: book
        plans: [{steps: [{tool: book_appointment, day: 수요일, time: 오후 두 시, doctor: 박준호}]}]
        calls:
          - [{tool: find_slots, day: "2027-03-10", time: "14:00", doctor: 박준호}]
          - [{tool: book_appointment, slot: "@slot:T14:00"}]
        answer: 3월 10일 수요일 오후 2시에 박준호 선생님 진료를 예약했습니다.
  - name: look, then move
    turns:
      - user: I've forgotten when I'm due in next
        intent: appointments
        plans: [{steps: [{tool: list_appointments}]}]
        answer: You're seeing Dr. Han on Saturday 13 March at 10:00.
      - user: Hmm, that clashes with work. 3pm the same day instead?
        intent: move
        plans: [{steps: [{tool: move_appointment, time: 3pm}]}]
        calls:
          - [{tool: find_new_times, appointment: "@appointment:2027-03-13", time: "15:00"}]
          - [{tool: move_appointment, new_time: "@new_time:T15:00"}]
        answer: Your appointment is now on Saturday 13 March at 15:00.
  - name: cancel, then thanks
    turns:
      - user: 토요일에 일이 생겨서 못 갈 것 같아요. 그 진료는 없던 걸로 해 주세요
        intent: cancel
        plans: [{steps: [{tool: cancel_appointment, appointment: 토요일}]}]
        calls: [[{tool: list_appointments}], [{tool: cancel_appointment, appointment: "@appointment:2027-03-13"}]]
        answer: 3월 13일 토요일 오전 10시 진료를 취소했습니다.
      - user: 덕분에 금방 끝났네요, 좋은 하루 보내세요
        intent: small_talk
        plans: [{}]
        answer: 감사합니다. 좋은 하루 보내세요.

consult:
  - name: from a concern to reviews
    turns:
      - user: People keep asking if I slept badly, even when I haven't. It's the hollows under my eyes.
        intent: explore
        plans:
          - steps: [{tool: search_procedures, procedures: ["@procedure:Under-eye filler", "@procedure:Under-eye fat"]}]
            say: &hollows Filler adds volume under the eye, with a few days of swelling, and fades within about a year.
              Fat repositioning is surgery, with about a week of downtime. Both can bruise, and a doctor must examine you first.
        calls: []
        answer: *hollows
      - user: The filler sounds less scary. Who offers it around Jamsil for 300,000 won or less?
        intent: explore
        plans: [{steps: [{tool: search_clinics, procedure: "@procedure:Under-eye filler", area: ["@area:Jamsil"], budget: 300000}]}]
        answer: These Jamsil clinics offer under-eye filler within your budget, lowest price first.
      - user: Who would be treating me at Wagtail?
        intent: explore
        plans: [{steps: [{tool: search_doctors, name: Wagtail}]}]
        answer: These are the doctors at Wagtail Plastic Surgery.
      - user: Has anyone written about how the staff there treated them?
        intent: explore
        plans: [{steps: [{tool: search_reviews, name: Wagtail, query: staff}]}]
        answer: Here are patients' reviews of Wagtail Plastic Surgery.
  - name: from a concern to a request
    turns:
      - user: 사진만 찍으면 턱이 너무 각져 보여서 스트레스예요
        intent: explore
        plans:
          - steps: [{tool: search_procedures, procedures: ["@procedure:Jaw botox"]}]
            say: &jaw 사각턱 보톡스는 씹는 근육의 부피를 줄이는 주사로, 보통 몇 달간 유지됩니다. 한동안 씹는 힘이 약해질 수 있고, 맞는 시술인지는 의사의 진찰이 필요합니다.
        calls: []
        answer: *jaw
      - user: 홍대 쪽에서 10만 원 안 넘는 걸로 뭐가 있는지 볼 수 있을까요
        intent: explore
        plans: [{steps: [{tool: search_menus, procedure: "@procedure:Jaw botox", area: ["@area:Hongdae"], budget: 100000}]}]
        answer: 홍대의 10만 원 이하 사각턱 보톡스 메뉴를 낮은 가격순으로 보여 드립니다.
      - user: 현무암피부과 걸로 이번 주 금요일에 상담 넣어 주세요
        intent: book
        plans: [{steps: [{tool: request_booking, menu: "@menu:Basalt", day: 금요일}]}]
        calls: [[{tool: request_booking, menu: "@menu:Basalt", day: "2027-03-12"}]]
        answer: 현무암피부과에 3월 12일 금요일 상담을 요청했습니다.
  - name: the doctors of the cheapest clinic
    turns:
      - user: Whichever place in Bundang charges least for laser hair removal, up to 80,000 won, I'd like to see who practises there
        intent: explore
        plans:
          - steps: [{tool: search_clinics, procedure: "@procedure:Laser hair removal", area: ["@area:Bundang"], budget: 80000}]
            then: replan
          - steps: [{tool: search_doctors, name: Granite Dermatology}]
        answer: Granite Dermatology lists the lowest price in Bundang. These are its doctors.
  - name: two searches at once
    turns:
      - user: 명동에서 입술 필러 25만 원까지 생각 중인데 가격표랑 받아 본 분들 얘기 같이 보고 싶어요
        intent: explore
        plans:
          - steps:
              - {tool: search_menus, procedure: "@procedure:Lip filler", area: ["@area:Myeongdong"], budget: 250000}
              - {tool: search_reviews, procedure: "@procedure:Lip filler"}
        answer: 명동의 25만 원 이하 입술 필러 메뉴와 입술 필러 후기입니다.
  - name: a general question
    turns:
      - user: Could I go straight back to the office after pico laser?
        intent: explore
        plans:
          - say: &office Many people do, though redness is common for a day and small scabs can last about five days.
              Sunscreen matters while the skin heals. Ask the doctor what to expect in your case.
        answer: *office
  - name: another area
    turns:
      - user: 초음파 리프팅 압구정에서 60만 원 밑으로 되는 데 있나요
        intent: explore
        plans: [{steps: [{tool: search_clinics, procedure: "@procedure:Ultrasound lifting", area: ["@area:Apgujeong"], budget: 600000}]}]
        answer: 압구정에서 60만 원 이하로 초음파 리프팅을 하는 병원입니다.
      - user: 회사가 분당이라 그쪽이 낫겠네요
        intent: explore
        plans: [{steps: [{tool: search_clinics, procedure: "@procedure:Ultrasound lifting", area: ["@area:Bundang"]}]}]
        calls: [[{tool: search_clinics, procedure: "@procedure:Ultrasound lifting", area: ["@area:Bundang"], budget: 600000}]]
        answer: 분당에서 같은 조건에 맞는 병원입니다.
  - name: straight to a request
    turns:
      - user: Put me down for jaw botox at Katydid Dermatology on the 16th, 2pm if they can
        intent: book
        plans:
          - steps: [{tool: request_booking, procedure: "@procedure:Jaw botox", name: Katydid Dermatology, day: the 16th, at: 2pm}]
        calls:
          - [{tool: search_menus, procedure: "@procedure:Jaw botox", name: Katydid Dermatology}]
          - [{tool: request_booking, menu: "@menu:Katydid", day: "2027-03-16", at: "14:00"}]
        answer: I've requested a consultation at Katydid Dermatology on 16 March at 14:00.
  - name: request, then withdraw
    turns:
      - user: 담비피부과 레이저 제모 3월 20일로 신청할게요
        intent: book
        plans:
          - steps: [{tool: request_booking, procedure: "@procedure:Laser hair removal", name: 담비피부과, day: 3월 20일}]
        calls:
          - [{tool: search_menus, procedure: "@procedure:Laser hair removal", name: 담비피부과}]
          - [{tool: request_booking, menu: "@menu:Marten", day: "2027-03-20"}]
        answer: 담비피부과에 3월 20일 레이저 제모 상담을 요청했습니다.
      - user: 아 그날 출장이네요. 방금 넣은 건 물러 주세요
        intent: requests
        plans: [{steps: [{tool: withdraw_request}]}]
        calls: [[{tool: withdraw_request, booking: "@booking:2027-03-20"}]]
        answer: 3월 20일 담비피부과 요청을 철회했습니다.

grocery:
  - name: quote, edit, order
    turns:
      - user: We're doing army stew tonight, four adults, and I'd rather not go past 40,000 won
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 부대찌개, servings: 4, budget: 40000}]}]
        answer: Here is your basket for army stew for four. Would you like to order it?
      - user: There's still gochujang and an onion in the fridge
        intent: shop
        plans: [{steps: [{tool: remove_items, names: [gochujang, onion]}]}]
        answer: I've taken out the gochujang and the onion.
      - user: Great, put that through
        intent: shop
        plans: [{steps: [{tool: checkout}]}]
        answer: Your order is placed.
  - name: quote with children, order
    turns:
      - user: 주말 점심에 꼬맹이 둘 포함 네 식구 오므라이스 해 주려고요
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 오므라이스, servings: 4, children: true}]}]
        answer: 아이들과 드실 오므라이스 4인분 장바구니입니다. 주문할까요?
      - user: 담긴 대로 보내 주시면 돼요
        intent: shop
        plans: [{steps: [{tool: checkout}]}]
        answer: 주문이 완료되었습니다.
  - name: a dish with no recipe
    turns:
      - user: Could you sort out shakshuka for two? Neither of us eats dairy
        intent: shop
        plans:
          - steps:
              - tool: make_quote
                dish: shakshuka
                servings: 2
                conditions: [no_dairy]
                ingredients:
                  - {name: egg, amount: 4, unit: ea}
                  - {name: tomato, amount: 400, unit: g}
                  - {name: onion, amount: 150, unit: g}
                  - {name: bell pepper, amount: 120, unit: g}
                  - {name: garlic, amount: 10, unit: g}
        answer: Here is a dairy-free basket for shakshuka for two.
  - name: a product chosen by meaning
    turns:
      - user: 떡국 세 그릇 끓일 거리 좀 챙겨 줄래요
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 떡국, servings: 3}]}]
        answer: 떡국 3인분 장바구니입니다.
      - user: 어른들 드릴 거라 소고기는 국산 좋은 걸로 하고 싶어요
        intent: shop
        plans:
          - {steps: [{tool: find_products, name: 소고기}], then: replan}
          - {steps: [{tool: swap_product, product: "@product:한우"}]}
        answer: 소고기를 솔바람 한우로 바꿨습니다.
  - name: two edits at once
    turns:
      - user: Cream pasta, just me and my flatmate
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 크림파스타, servings: 2}]}]
        answer: Here is your basket for cream pasta for two.
      - user: Three friends are joining us now, and lose the bacon
        intent: shop
        plans: [{steps: [{tool: set_servings, servings: 5}, {tool: remove_items, names: [bacon]}]}]
        answer: The basket now serves five, without bacon.
  - name: a missing head count
    turns:
      - user: 오늘은 닭갈비가 당기네요, 필요한 것 좀 담아 봐요
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 닭갈비}]}]
        calls: []
        answer: 몇 분이 드시나요?
      - user: 3명
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 닭갈비, servings: 3}]}]
        answer: 닭갈비 3인분 장바구니입니다.
  - name: a question, then a quote
    turns:
      - user: Is soft tofu stew hard for a beginner?
        intent: question
        plans:
          - say: &easy Not at all. Fry the aromatics with chilli flakes, add stock and the tofu, and simmer for ten minutes.
        answer: *easy
      - user: Alright, I'll give it a go, for two
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 순두부찌개, servings: 2}]}]
        answer: Here is your basket for soft tofu stew for two.
  - name: order, then cancel
    turns:
      - user: 제육볶음 둘이 먹을 만큼만 부탁해요
        intent: shop
        plans: [{steps: [{tool: make_quote, dish: 제육볶음, servings: 2}]}]
        answer: 제육볶음 2인분 장바구니입니다. 주문할까요?
      - user: 그걸로 구매 진행해 주세요
        intent: shop
        plans: [{steps: [{tool: checkout}]}]
        answer: 주문이 완료되었습니다.
      - user: 저녁 약속이 잡혀 버렸어요. 조금 전에 산 거 무를 수 있죠?
        intent: orders
        plans: [{steps: [{tool: cancel_order, order: placed}]}]
        calls: [[{tool: cancel_order, order: "@order:제육볶음"}]]
        answer: 제육볶음 주문을 취소했습니다.
