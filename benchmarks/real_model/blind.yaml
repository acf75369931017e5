# The blind half. DO NOT READ IT, or its transcripts, while you work on how Handrail understands people.
# A model wrote it from the manual and the sample data, without seeing Handrail's examples, word lists or readers.
# It takes place on Monday 8 March 2027, for the sample customer. conversations.py explains the keys.
care:
  - - user: what time am i meant to come in this weekend? forgot to write it down
      answer: My upcoming appointment
      shows: ["10:00", '\bHan\b|한서연']
    - user: ah I'm out of town that day. just cancel it please, I'll rebook some other time
      answer: Cancel the one on Saturday 13 March with Dr. Han
      pick: "10:00"
      day: 13
      writes: ["-appointment 03-13 10:00 sample-family"]
  - - user: Can I book dermatology for this Thursday at 6pm?
      answer: Thursday 11 March at 6 pm with Dr. Choi
      pick: "18:00"
      day: 11
      writes: ["+appointment 03-11 18:00 sample-skin"]
  - - user: how many times a day do I take the amoxicillin
      answer: The amoxicillin
      pick: amoxicillin
      shows: ["(three|3) times"]
    - user: ok thanks. could you text me that prescription too? can't find the original
      answer: The amoxicillin prescription
      pick: amoxicillin
      writes: [+resend rx-1001]
  - - user: Hello, does Dr. Han have any openings Friday morning?
      answer: Dr. Han, Friday 12 March, in the morning
      shows: ["09:00|09:30|10:00|10:30|11:00|11:30", '12(th)? Mar|Mar\w* 12|03-12|Fri']
    - user: Sorry, I was looking at the wrong week. Friday the 19th. Put me down for 9:30
      answer: A new appointment on Friday 19 March at 9:30 am with Dr. Han
      pick: "09:30"
      day: 19
      writes: ["+appointment 03-19 09:30 sample-family"]
  - - user: 토요일 예약한 거 다음주 수요일 오후 3시로 변경 부탁드려요
      answer: 3월 17일 수요일 오후 3시, 한서연 선생님 그대로요
      pick: "^(?!.*(박준호|Park)).*15:00"
      day: 17
      writes: ["-appointment 03-13 10:00 sample-family", "+appointment 03-17 15:00 sample-family"]
  - - user: 폰을 바꿨더니 문자가 다 날아갔네요ㅠㅠ 당뇨약 처방전 문자 한번 더 받을 수 있을까요
      answer: 메트포르민이요
      pick: 메트포르민|metformin
      writes: [+resend rx-1003]
  - - user: 지금 저한테 처방된 약 뭐뭐 있어요?
      answer: 지금 먹는 약 전부요
      shows: [아목시실린|amoxicillin, 암로디핀|amlodipine, 메트포르민|metformin, 졸피뎀|zolpidem]
    - user: 혈압약은 언제 먹는 거였죠?
      answer: 암로디핀이요
      pick: 암로디핀|amlodipine
      shows: [매일 아침|아침마다|아침에|every morning]
  - - user: 내일 오전 11시 내과 예약할게요
      answer: 3월 9일 화요일 오전 11시, 내과 박준호 선생님이요
      pick: "11:00"
      day: 9
      writes: ["+appointment 03-09 11:00 sample-internal"]
    - user: 앗 죄송해요 그때 회의 있는 걸 깜빡했어요. 같은 날 4시 반으로 바꿔주세요
      answer: 내일 내과 예약을 3월 9일 오후 4시 30분으로요
      pick: "16:30"
      day: 9
      writes: ["-appointment 03-09 11:00 sample-internal", "+appointment 03-09 16:30 sample-internal"]
consult:
  - - user: laser hair removal in hongdae, anything under 70,000 won?
      answer: Laser hair removal in Hongdae, up to 70,000 won
      pick: Hongdae
      shows: [Heron, Anemone]
      never: [Basalt]
    - user: can you book the cheaper one for this friday at 2pm
      answer: Standard laser hair removal at Heron Clinic, Friday 12 March at 2 pm
      pick: Heron
      writes: ["+request M084 03-12 14:00"]
  - - user: I had really bad acne as a teenager and it left little pitted scars on my cheeks. Makeup doesn't hide them anymore. What are my options?
      answer: Pitted acne scars. I'd like to know which procedures there are
      shows: [Fractional laser, Microneedling]
    - user: Microneedling sounds less scary. Who does it around Myeongdong? 300k tops
      answer: Microneedling in Myeongdong, up to 300,000 won
      pick: Myeongdong
      shows: [Nautilus, Oriole]
      never: [Ladybird]
  - - user: Are there any female doctors at Starfish Dermatology?
      answer: Female doctors at Starfish Dermatology in Gangnam
      pick: Starfish
      shows: [Seo Yerin, Yoon Jiwoo]
      never: [Park Taeho]
  - - user: how much is fractional laser at Kestrel Dermatology
      answer: Fractional laser at Kestrel Dermatology, any budget
      pick: Kestrel
      shows: ['\b290000\b']
    - user: any reviews from people who had it done there?
      answer: Reviews of fractional laser at Kestrel Dermatology
      pick: Kestrel
      shows: [review of C01 P20]
      never: ["review of (?!C01)"]
  - - user: 분당에 사각턱 보톡스 12만원 이하로 하는 데 있나요
      answer: 사각턱 보톡스, 분당, 12만 원 이하요
      pick: 사각턱 보톡스
      shows: [뽕나무|Mulberry, 나침반|Compass]
      never: [강아지풀|Foxtail, 화강암|Granite]
    - user: 아 회사 근처가 낫겠다 잠실로 다시 봐주세요
      answer: 사각턱 보톡스, 잠실, 12만 원 이하요
      pick: 잠실
      shows: [여치|Katydid, 부싯돌|Flint]
      never: [해시계|Sundial, 홍시|Persimmon, 할미새|Wagtail, 뽕나무|Mulberry]
  - - user: 꾀꼬리피부과 아쿠아필 3월 16일 오후 5시로 예약 신청해주세요
      answer: 꾀꼬리피부과 아쿠아필 기본, 3월 16일 오후 5시요
      pick: 아쿠아필 \(기본\)
      writes: ["+request M107 03-16 17:00"]
    - user: 죄송한데 그날 출장이 잡혀서요.. 방금 신청한 거 취소할게요
      answer: 3월 16일 꾀꼬리피부과 아쿠아필 신청 취소요
      pick: 꾀꼬리|아쿠아필
      writes: ["-request M107 03-16 17:00"]
  - - user: 애 낳고 나서 광대 쪽에 기미가 확 올라왔는데 이런 건 보통 무슨 시술 받아요?
      answer: 기미요. 어떤 시술이 있는지 알고 싶어요
      shows: ["레이저 ?토닝|Laser toning"]
  - - user: 서면 대리석성형외과 쌍수 얼마예요?
      answer: 대리석성형외과 쌍꺼풀 수술이요. 예산은 상관없어요
      pick: 대리석
      shows: ['\b1160000|116만']
    - user: 거기 원장님은 어떤 분들 계세요?
      answer: 대리석성형외과 의사 전부요
      pick: 대리석
      shows: [임현우|Lim Hyunwoo, 이채원|Lee Chaewon]
      never: [박준서|Park Junseo, 박지우|Park Jiwoo]
    - user: 그럼 거기로 20일 토요일 오전 11시 예약 넣어주세요
      answer: 대리석성형외과 쌍꺼풀 수술 기본, 3월 20일 오전 11시요
      pick: 쌍꺼풀 수술 \(기본\)
      writes: ["+request M818 03-20 11:00"]
grocery:
  - - user: bulgogi for 4 please, budget is 40,000 won
      answer: Bulgogi for 4 people, up to 40,000 won
      basket: {dishes: [불고기], servings: 4, budget: 40000, has: [소고기, 간장, 설탕]}
    - user: already got soy sauce and sugar at home
      answer: Leave out the soy sauce and the sugar
      basket: {dishes: [불고기], servings: 4, budget: 40000, has: [소고기, 양파, 참기름], lacks: [간장, 설탕]}
    - user: looks good, order it
      answer: Yes, order this basket
      pick: ^Order
      writes: [+order *]
  - - user: My sister's coming over tonight and I promised her japchae. It's just the two of us. She doesn't eat pork though
      answer: Japchae for 2 people, no pork, no budget
      basket: {dishes: [잡채], servings: 2, has: [당면, 시금치], lacks: [돼지고기]}
  - - user: I want to make tomato spaghetti for 3
      answer: Tomato spaghetti for 3 people, no budget
      basket: {dishes: [토마토스파게티], servings: 3, has: [스파게티면, 토마토소스]}
    - user: oops, 5 of us actually. and throw in some parmesan
      answer: 5 servings, and add one pack of parmesan
      pick: parmesan
      basket: {dishes: [토마토스파게티], servings: 5, has: [스파게티면, 토마토소스, 파르메산], packs: {파르메산: 1}}
  - - user: need 2 packs of bacon and a loaf of bread
      answer: No dish, just 2 packs of bacon and 1 pack of bread
      basket: {dishes: [], packs: {베이컨: 2, 식빵: 1}}
    - user: that's all, checkout pls
      answer: Yes, order this basket
      pick: ^Order
      writes: [+order 9240]
  - - user: 된장찌개 3인분 재료 담아주세요
      answer: 된장찌개 3인분이요. 예산은 상관없어요
      basket: {dishes: [된장찌개], servings: 3, has: [된장, 두부, 애호박]}
    - user: 계란말이도 같이 할래요
      answer: 된장찌개는 그대로 두고 계란말이 3인분 추가요
      basket: {dishes: [된장찌개, 달걀말이], servings: 3, has: [된장, 두부, 달걀]}
  - - user: 저녁에 카레 하려구요 어른 둘 애 둘이고 애들이 매운 걸 못 먹어요. 3만원 안쪽으로요
      answer: 카레라이스 4인분, 안 맵게, 예산 3만 원이요
      basket: {dishes: [카레라이스], servings: 4, budget: 30000, has: [카레가루, 감자], lacks: [P158]}
  - - user: 김치찌개 2인분
      answer: 김치찌개 2인분이요. 예산은 상관없어요
      basket: {dishes: [김치찌개], servings: 2, has: [김치, 돼지고기]}
    - user: 돼지고기 말고 참치로 바꿔줘
      answer: 돼지고기 빼고 참치캔으로요
      pick: 참치
      basket: {dishes: [김치찌개], servings: 2, has: [김치, 참치, 두부], lacks: [돼지고기]}
    - user: ㅇㅇ 이대로 주문
      answer: 네, 이대로 주문해 주세요
      pick: 주문
      writes: [+order *]
  - - user: 내일 남편 생일이라 미역국 끓이려고요~ 네 식구 먹을 거고 참기름이랑 마늘은 집에 있어요
      answer: 미역국 4인분, 참기름이랑 마늘은 빼고요. 예산은 상관없어요
      basket: {dishes: [미역국], servings: 4, has: [미역, 소고기, 국간장], lacks: [참기름, 마늘]}
    - user: 네 주문해 주세요
      answer: 네, 이대로 주문해 주세요
      pick: 주문
      writes: [+order *]
