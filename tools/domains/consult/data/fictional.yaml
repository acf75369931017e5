# Parts for the sample catalogue. Every clinic, doctor, address, price and review made from them is fictional.
areas:
  - [Gangnam, 강남]
  - [Apgujeong, 압구정]
  - [Hongdae, 홍대]
  - [Myeongdong, 명동]
  - [Jamsil, 잠실]
  - [Bundang, 분당]
  - [Seomyeon, 서면]
street: [Sample-ro, 예시로]
clinic_names:
  - [Kestrel, 황조롱이]
  - [Plover, 물떼새]
  - [Heron, 왜가리]
  - [Oriole, 꾀꼬리]
  - [Wagtail, 할미새]
  - [Otter, 수달]
  - [Marten, 담비]
  - [Badger, 오소리]
  - [Hedgehog, 고슴도치]
  - [Dormouse, 겨울잠쥐]
  - [Abacus, 주판]
  - [Sundial, 해시계]
  - [Compass, 나침반]
  - [Inkstone, 벼루]
  - [Pinwheel, 바람개비]
  - [Acorn, 도토리]
  - [Pinecone, 솔방울]
  - [Quince, 모과]
  - [Persimmon, 홍시]
  - [Mulberry, 뽕나무]
  - [Seahorse, 해마]
  - [Starfish, 불가사리]
  - [Narwhal, 일각고래]
  - [Anemone, 말미잘]
  - [Nautilus, 앵무조개]
  - [Bracken, 고사리]
  - [Foxtail, 강아지풀]
  - [Thistle, 엉겅퀴]
  - [Bulrush, 부들]
  - [Duckweed, 개구리밥]
  - [Basalt, 현무암]
  - [Pebble, 조약돌]
  - [Flint, 부싯돌]
  - [Granite, 화강암]
  - [Marble, 대리석]
  - [Firefly, 반딧불이]
  - [Dragonfly, 잠자리]
  - [Cricket, 귀뚜라미]
  - [Ladybird, 무당벌레]
  - [Katydid, 여치]
# `offers` holds ranges of procedure numbers.
kinds:
  - name: [Dermatology, 피부과]
    specialty: [Dermatology, 피부과]
    offers: [[4, 4], [6, 10], [13, 15], [17, 26], [28, 30]]
  - name: [Plastic Surgery, 성형외과]
    specialty: [Plastic surgery, 성형외과]
    offers: [[1, 16], [26, 27], [29, 29]]
  - name: [Clinic, 의원]
    specialty: [General practice, 일반의]
    offers: [[4, 4], [6, 11], [13, 15], [17, 26], [28, 28], [30, 30]]
surnames: [[Kim, 김], [Lee, 이], [Park, 박], [Choi, 최], [Jung, 정], [Kang, 강], [Yoon, 윤], [Lim, 임], [Han, 한], [Seo, 서]]
given_names:
  female: [[Seoyeon, 서연], [Jiwoo, 지우], [Haeun, 하은], [Sumin, 수민], [Yerin, 예린], [Chaewon, 채원]]
  male: [[Minjun, 민준], [Doyun, 도윤], [Hyunwoo, 현우], [Junseo, 준서], [Taeho, 태호], [Seungmin, 승민]]
# A menu's name, its price against the procedure's usual one, and whether only non-surgical procedures have it.
menus:
  - {name: [standard, 기본], factor: 1.0}
  - {name: [with aftercare, 사후 관리 포함], factor: 1.3}
  - {name: [3 sessions, 3회], factor: 2.6, procedures: [17, 18, 19, 20, 21, 22, 23, 24, 26, 28]}
  - {name: [imported device, 수입 장비], factor: 0.8, procedures: [13, 14, 21], unapproved: true}
reviews:
  - openings: ["I went for {procedure}.", "This was my first time having {procedure}.", "I booked {procedure} after work.", "Second visit, for {procedure}."]
    details:
      - The consultation took half an hour and nobody rushed me.
      - I waited forty minutes although I had an appointment.
      - The doctor went through the risks before I signed anything.
      - The bill matched the listed price.
      - Numbing cream cost extra, which I had not been told.
      - They kept trying to sell me a package.
      - Parking was difficult, so take the subway.
      - The rooms were clean and quiet.
      - The receptionist was curt on the phone.
      - Someone called the next day to ask how I was.
      - One of the staff spoke English and gave me written aftercare notes.
      - It hurt more than I had expected.
      - They are open late on weekdays, which suited me.
      - Changing my appointment was easy.
    effects: [The results were visible within a week., I look five years younger now., It made no difference at all., My skin has improved so much.]
  - openings: ["{procedure} 받으러 다녀왔어요.", "{procedure} 처음 받아 봤습니다.", "퇴근하고 {procedure} 받았어요.", "{procedure} 때문에 두 번째로 방문했어요."]
    details:
      - 상담을 30분 넘게 해 주셔서 궁금한 걸 다 물어봤어요.
      - 예약하고 갔는데도 대기가 40분이었어요.
      - 동의서 쓰기 전에 원장님이 주의할 점을 설명해 주셨어요.
      - 안내된 가격 그대로 결제했습니다.
      - 마취 크림 비용이 별도인 건 미리 못 들었어요.
      - 패키지 권유가 계속돼서 부담스러웠어요.
      - 주차가 어려우니 지하철을 타세요.
      - 실내가 깨끗하고 조용했어요.
      - 전화 응대는 조금 불친절했어요.
      - 다음 날 상태를 묻는 전화가 왔어요.
      - 직원분들이 친절하고 관리 안내문도 챙겨 주셨어요.
      - 생각보다 통증이 있었어요.
      - 평일 야간 진료가 있어서 편했어요.
      - 예약 변경이 간단했어요.
    effects: [일주일 만에 효과가 보였어요., 다섯 살은 어려 보인대요., 효과는 전혀 없었어요., 피부가 정말 좋아졌어요.]
