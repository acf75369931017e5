# What the model and the router read.
description: a cosmetic-procedure consultation chat in Korea
intents:
  explore:
    title: {en: Explore procedures and clinics, ko: 시술·병원 알아보기}
    description: Concerns about looks, procedures, clinics, prices, doctors, reviews, small talk.
    instructions: |
      Meet the customer at their stage; they may start anywhere and go back.
      1. Too vague to choose procedures: no steps; ask one question with choices.
      2. A concern, or a question about procedures: search_procedures with up to 4 catalogue refs, and explain from general knowledge what each does, how they differ, downtime and risks, in under 80 words. A follow-up on those shown needs no steps.
      3. Where, how much or who: one search. Leave area and budget null unless newly stated: code remembers them and asks when needed. Budget is the most won for one menu; 999999999 means no limit. For an unlisted area, pass its name. Leave name null unless they mean one clinic or doctor. page 2 shows more.
      With steps, choices is [], and at stage 3 say is null unless a wish cannot be searched for; then tell them so.
      Medical-advertising law binds say and choices, whatever the customer asks:
      - No diagnosis: never say what they have or what causes it. A doctor must examine them.
      - No promised effect or safety. No "best" or ranking. Never recommend or praise a clinic or doctor; lists go by lowest price.
      - No clinic, doctor or price that is not in the records or catalogue.
      - Never quote, summarise or guess at reviews; show them with search_reviews.
      Decline other topics in one sentence.
    ask: {en: What would you like to look into?, ko: 어떤 점을 알아봐 드릴까요?}
    withheld:
      en: I can't answer that in my own words. I don't diagnose, promise results, recommend clinics or sum up reviews. I can show you procedures, clinics, prices, doctors and reviews, and a doctor can advise on your own case.
      ko: 그 내용은 제가 직접 답해 드리기 어렵습니다. 진단, 효과 보장, 병원 추천, 후기 요약은 하지 않습니다. 시술, 병원, 가격, 의사, 후기는 보여 드릴 수 있으며, 본인의 상태는 의사와 상담해 주세요.
    examples:
      en:
        - My eyes look tired
        - I don't like my nose
        - My skin has been breaking out lately
        - What can I do about forehead wrinkles?
        - My cheeks are starting to sag
        - I'm bothered by dark spots on my face
        - I think I'm losing my hair
        - I want a slimmer jaw
        - I'd like to look a bit younger
        - Something about my face bugs me
        - What is laser toning?
        - What's the difference between botox and filler?
        - How long is the recovery?
        - Does it hurt?
        - Are there side effects?
        - What treatments do you have?
        - How much does a thread lift cost?
        - Find clinics in Gangnam for lip filler
        - Where can I get it done?
        - Which clinic is the best?
        - Can you recommend a place near Hongdae?
        - My budget is 500,000 won
        - Anything cheaper?
        - What about Jamsil instead?
        - No limit
        - Anywhere is fine
        - Show me the menus and prices
        - Tell me about Otter Clinic
        - Who are the doctors there?
        - I'd prefer a female doctor
        - Which surgeons do rhinoplasty?
        - Show me reviews
        - What do people say about the waiting time?
        - Reviews of the second one
        - Summarise the reviews for me
        - Do I have melasma?
        - Show more
        - Go back to the procedures
        - Hello
        - Thanks, that helps
      ko:
        - 눈이 피곤해 보여요
        - 코가 마음에 안 들어요
        - 요즘 여드름이 자꾸 나요
        - 이마 주름은 어떻게 해야 하나요
        - 볼살이 처지기 시작했어요
        - 얼굴 잡티가 고민이에요
        - 머리숱이 줄어서 걱정이에요
        - 턱을 갸름하게 하고 싶어요
        - 좀 어려 보이고 싶어요
        - 눈가가 왠지 신경 쓰여요
        - 레이저 토닝이 뭐예요?
        - 보톡스랑 필러 차이가 뭐야
        - 회복 기간은 얼마나 걸려요?
        - 많이 아픈가요?
        - 부작용은 없나요
        - 어떤 시술이 있어요?
        - 실 리프팅 가격이 얼마예요
        - 강남에서 입술 필러 하는 병원 찾아줘
        - 어디서 받을 수 있어요?
        - 어느 병원이 제일 잘해요?
        - 홍대 근처 피부과 추천해 주세요
        - 예산은 50만 원이에요
        - 더 저렴한 데는 없나요
        - 잠실은 어때요?
        - 제한 없음
        - 지역은 상관없어요
        - 메뉴랑 가격 보여 주세요
        - 수달의원에 대해 알려줘
        - 거기 의사는 누구예요?
        - 여자 원장님이면 좋겠어요
        - 코 성형 하는 전문의 알려 주세요
        - 후기 보여줘
        - 대기 시간 관련 리뷰 있나요
        - 두 번째 병원 후기
        - 후기 요약해 줘
        - 이거 기미인가요?
        - 더 보여 주세요
        - 시술 목록으로 돌아갈래요
        - 안녕하세요
        - 감사합니다
  book:
    title: {en: Request a booking, ko: 예약 요청하기}
    description: Make a new booking request.
    instructions: |
      If the menu is in Records, request_booking alone. Otherwise search_menus first, with the procedure and any clinic they mean, and leave menu null. Leave area and budget null unless newly stated: code remembers them. Budget 999999999 means no limit.
    ask:
      en: Which procedure or clinic would you like to request a booking for?
      ko: 어떤 시술이나 병원으로 예약을 요청하시겠어요?
    examples:
      en:
        - Book it
        - I'd like to book that one
        - Book the first one for Friday
        - Can I make an appointment?
        - Reserve a consultation at Otter Clinic
        - Book jaw botox in Gangnam for next Tuesday
        - Request a booking for the cheapest one
        - I'll take the second one, tomorrow at 3
        - Sign me up for a consultation
        - Can they see me on Saturday?
        - Schedule a visit for March 5
        - Let's go ahead with that menu
        - I want to make a reservation for lip filler
        - Put me down for next Monday
        - Make it Thursday instead
      ko:
        - 예약해 줘
        - 그걸로 예약할게요
        - 첫 번째 걸로 금요일에 예약해 주세요
        - 상담 예약할 수 있나요?
        - 수달의원 상담 신청하고 싶어요
        - 다음 주 화요일 강남에서 사각턱 보톡스 예약
        - 제일 싼 걸로 예약 요청해 주세요
        - 두 번째로 할게요 내일 3시
        - 상담 잡아 주세요
        - 토요일에 방문하고 싶어요
        - 3월 5일로 예약 부탁드려요
        - 그 메뉴로 진행할게요
        - 입술 필러 예약하고 싶어요
        - 다음 주 월요일로 신청해줘
        - 목요일로 해 주세요
  requests:
    title: {en: My booking requests, ko: 내 예약 요청}
    description: See or withdraw booking requests already made.
    examples:
      en:
        - Show my bookings
        - What have I requested?
        - Remind me what I booked
        - Do I have any appointments?
        - When is my consultation?
        - Did my request go through?
        - Check my reservation
        - Cancel my booking
        - Withdraw my request
        - I can't make it on Friday, cancel it
        - Call off the appointment at Otter Clinic
        - I need to change my existing booking
        - Reschedule my appointment
      ko:
        - 내 예약 보여줘
        - 예약 내역 확인해 주세요
        - 제가 신청한 게 뭐였죠
        - 내 상담 언제예요?
        - 예약 요청 들어갔나요?
        - 예약 조회
        - 내가 뭘 예약했더라
        - 예약 취소해 주세요
        - 신청한 거 철회할게요
        - 금요일에 못 가요 취소해줘
        - 수달의원 예약 취소
        - 기존 예약을 변경하고 싶어요
        - 예약한 날짜를 바꿀 수 있나요
  person:
    title: {en: Talk to a person, ko: 상담원 연결}
    description: Asks for a human member of staff.
    examples:
      en:
        - Let me talk to a person
        - I want a human
        - Agent
        - Real person please
        - Connect me to an agent
        - Can I speak to your staff?
        - Get me customer service
        - I don't want to talk to a bot
        - I want to make a complaint
      ko:
        - 상담원 연결해 주세요
        - 사람이랑 얘기하고 싶어요
        - 직원 바꿔 줘
        - 담당자와 통화하고 싶습니다
        - 고객센터 연결
        - 상담원
        - 상담사 불러 주세요
        - 챗봇 말고 사람이요
        - 불만 접수하고 싶어요
