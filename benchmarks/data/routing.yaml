# Model-written and model-labelled messages, by assistant, intent and language.
care:
  resend_prescription:
    ko: [처방전 다시 보내주세요, 어제 받은 처방전 재전송해줘, 처방전 문자가 안 왔어요, 처방전을 잃어버렸는데 다시 받을 수 있나요, 약국에 낼 처방전 한 번 더 보내줘, 처방전
        재발송 부탁드립니다, 처방전 링크가 사라졌어요 또 보내줄래요, 지난주 처방전 문자로 다시 받고 싶어요, 처방전다시보내줘, 처방젼 다시 보내조, 혈압약 처방전 좀 다시 쏴주세요,
      처방전 알림을 못 받았는데 재전송 되나요]
    en: [Please resend my prescription, 'I lost my prescription, can I get it again', The prescription
        text never arrived, Send yesterday's prescription again, 'Could you text me my script one more
        time?', I need another copy of my prescription, resend my perscription, 'pharmacy says they have
        no prescription, send it again']
  list_prescriptions:
    ko: [내 처방 내역 보여줘, 지금 먹는 약이 뭐였죠, 처방받은 약 목록 알려주세요, 최근 처방전 조회해줘, '지난달에 무슨 약 처방받았어요?', 제 처방 기록 확인하고 싶어요,
      복용 중인 약 리스트, 유효한 처방전이 몇 개 있나요, 처방내역조회, 내가 받은 약들 좀 볼 수 있을까, 처방 이력 알려줘, 의사가 무슨 약 처방했는지 궁금해요]
    en: [Show my prescriptions, 'What medication am I on?', List the medicines I was prescribed, Which
        prescriptions are still active, I want to see my prescription history, what did the doctor prescribe
        last month, show my meds, what prescriptions do i have]
  book:
    ko: [진료 예약하고 싶어요, 내일 오후에 예약 잡아줘, 다음 주 월요일 진료 가능한가요, 내과 예약 부탁드립니다, 의사 선생님 뵙고 싶은데 빈 시간 있나요, 금요일 3시로
        예약해 주세요, 새로 진료 예약할게요, 가장 빠른 진료 시간으로 잡아주세요, 진료예약해줘, '모레 오전에 예약 돼요?', 피부과 진료 좀 잡아줄래, 이번 주에 병원 예약
        하려구요]
    en: [I'd like to book an appointment, 'Can I see a doctor tomorrow afternoon?', Schedule a visit for
        next Monday, Any free slots on Friday, Make me an appointment with Dr. Kim, I need to come in
        for a checkup, book an apointment, get me the earliest appointment you have]
  cancel:
    ko: [예약 취소해줘, 금요일 진료 취소하고 싶어요, 내일 못 가요 취소해 주세요, 잡아둔 예약 없애주세요, 진료 예약 취소 부탁드립니다, 사정이 생겨서 예약을 취소해야 해요,
      다음 주 예약 안 갈게요, 예약한 거 취소 가능한가요, 예약취소, 예약 취소해주새요, 오늘 3시 진료 빼주세요, 병원 예약 캔슬할게요]
    en: [Cancel my appointment, 'I can''t make it on Friday, please cancel', Call off tomorrow's visit,
      I want to cancel my booking with the doctor, Please remove my appointment next week, I no longer
        need the appointment, cancle my appointment, drop my 3pm visit]
  reschedule:
    ko: [예약 시간 바꾸고 싶어요, 진료를 다음 주로 미뤄주세요, 예약 변경해줘, 금요일 예약을 월요일로 옮겨줘, 진료 날짜 변경 가능한가요, 예약을 좀 앞당길 수 있을까요,
      다른 시간으로 예약 조정해 주세요, 내일 진료 오후로 바꿔주세요, 예약변경할래요, 예약 날짜 좀 미룰게요, 진료 시간을 4시로 옮기고 싶습니다, '예약 다른 날로 바꿀 수
        있어?']
    en: [Reschedule my appointment, Move my Friday visit to Monday, 'Can I change the time of my appointment?',
      Push my appointment back a week, I need a different day for my booking, Could we make my visit earlier,
      reshedule my visit, switch my appointment to the afternoon]
  person:
    ko: [상담원 연결해줘, 사람이랑 얘기하고 싶어요, 직원 바꿔주세요, 담당자와 통화할 수 있나요, 상담사 연결 부탁드립니다, 챗봇 말고 사람 불러줘, 간호사와 직접 이야기하고
        싶어요, 고객센터 직원 연결, 상담원연결, 실제 직원이랑 상담할래요, 상담원 좀 바꿔봐, 사람한테 넘겨주세요]
    en: [I want to talk to a person, Connect me to an agent, 'Can I speak with your staff?', Get me a
        human, Transfer me to customer service, Let me talk to a nurse, real person please, i need to
        speak to someone]
grocery:
  add:
    ko: [우유 두 개 담아줘, 장바구니에 계란 추가해 주세요, 사과 1kg 넣어줘, 두부 한 모 살게요, 양파랑 감자 담아주세요, 라면 다섯 봉지 추가, 삼겹살 600그램 장바구니에
        넣어, 생수 한 박스 사고 싶어요, 바나나담아줘, 대파 한 단도 넣어주세요, 식빵 하나 추가해줄래, 고추장 한 통 담을게요]
    en: [Add two cartons of milk, Put eggs in my cart, I need a kilo of apples, Add bread and butter to
        the basket, I'd like to buy some tofu, throw in three onions, add bananas, put a bag of rice in
        the basket]
  remove:
    ko: [우유 빼줘, 장바구니에서 계란 삭제해 주세요, 사과는 안 살래요, 두부 빼주세요, 담은 양파 지워줘, 라면은 장바구니에서 제외, 장바구니 비워줘, 생수는 필요 없으니
        빼, 바나나빼줘, 대파 삭제해줘, 식빵은 장바구니에서 빼줄래, 고추장 담은 거 지워주세요]
    en: [Remove the milk, Take eggs out of my cart, I don't want the apples any more, Delete bread from
        the basket, Empty my cart, drop the onions, remove bananas, take the rice out]
  recipe:
    ko: [김치찌개 레시피 알려줘, 오늘 저녁 뭐 해먹지, 된장국 어떻게 만들어요, 닭고기로 할 수 있는 요리 추천, 불고기 재료가 뭐예요, 간단한 아침 메뉴 추천해 주세요, 잡채
        만드는 법, 4인분 카레 만들고 싶어, 떡볶이레시피, '두부로 만들 요리 있어?', 미역국 끓이는 방법 알려주세요, 저녁 메뉴 좀 추천해줘]
    en: [Give me a recipe for kimchi stew, 'What can I cook tonight?', How do I make fried rice, Suggest
        a dish with chicken, What goes into bulgogi, I want to cook curry for four, pasta recipie, dinner
        ideas with tofu]
  checkout:
    ko: [결제할게요, 주문해줘, 이대로 계산해 주세요, 장바구니 결제 진행, 담은 거 전부 주문할래요, 카드로 결제하고 싶어요, 주문 완료해 주세요, 이제 계산할게, 결제해줘요,
      지금 바로 주문 넣어주세요, 다 골랐어요 결제요, 구매 진행해주세요]
    en: [Check out, Place my order, I'm ready to pay, Pay for everything in my cart, Complete the purchase,
      Charge my card and order it, checkout please, go ahead and place the order]
  track:
    ko: [배송 언제 와요, 주문한 거 어디쯤이야, 배송 조회해줘, 아직 물건이 안 왔어요, 내 주문 상태 알려주세요, 오늘 도착하나요, '어제 시킨 거 출발했어요?', 배달 현황
        확인, 배송언제옴, 택배 어디까지 왔나요, 주문 배송 상태가 궁금해요, 몇 시쯤 배달돼요]
    en: ['Where is my order?', When will the delivery arrive, Track my groceries, My order hasn't come
        yet, Has yesterday's order shipped, What's the status of my delivery, wheres my delivery, is my
        order on its way]
