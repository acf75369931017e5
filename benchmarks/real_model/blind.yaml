# The blind half. DO NOT READ IT, or its transcripts, while you work on how Handrail understands people.
# A model wrote it from the manual and the sample data, without seeing Handrail's examples, word lists or readers.
# It takes place on Monday 8 March 2027, for the sample customer. conversations.py explains the keys.
care:
  - - user: hi, can i get an appointment with dr park tomorrow afternoon
      answer: Dr. Park, tomorrow afternoon
      shows: ["13:00|14:00|15:00|16:00"]
    - user: actually wednesday is better, 3:30 if he has it
      answer: Wednesday 10 March at 3:30 pm with Dr. Park
      pick: "15:30"
      day: 10
      writes: ["+appointment 03-10 15:30 sample-internal"]
  - - user: need the blood pressure prescription sent to my phone again pls
      answer: The amlodipine
      pick: amlodipine
      writes: [+resend rx-1002]
  - - user: Something's come up on Saturday. Can we do my appointment on Monday the 15th at 11 instead?
      answer: Monday 15 March at 11 am, same doctor
      pick: "11:00"
      day: 15
      writes: ["-appointment 03-13 10:00 sample-family", "+appointment 03-15 11:00 sample-family"]
  - - user: how am i supposed to take the sleeping pills
      answer: The zolpidem
      pick: zolpidem
      shows: [before bed]
    - user: ok thanks. also is there anywhere to park when i come in?
      shows: [garage|two hours|2 hours]
  - - user: 내일 피부과 예약 되나요? 퇴근하고 6시에 갈 수 있어요
      answer: 내일 오후 6시 피부과요
      pick: "18:00"
      day: 9
      writes: ["+appointment 03-09 18:00 sample-skin"]
  - - user: 제 예약 언제였죠?
      shows: [03-13|13일, "10:00"]
    - user: 아 그날 안되는데.. 그냥 취소해주세요
      answer: 3월 13일 예약이요
      pick: 13일|03-13
      writes: ["-appointment 03-13 10:00 sample-family"]
  - - user: 당뇨약 하루에 몇번 먹는거였죠
      answer: 메트포르민이요
      pick: 메트포르민|metformin
      shows: ["2회|두 ?번|2번|twice a day"]
    - user: 그거 처방전도 문자로 다시 보내주세요
      answer: 메트포르민이요
      pick: 메트포르민|metformin
      writes: [+resend rx-1003]
  - - user: 검사 결과 때문에 여쭤볼 게 있는데 010-4821-7730으로 전화 좀 부탁드려요
      answer: 010-4821-7730이요
      writes: [+callback 48217730, +ticket *]

consult:
  - - user: how much is laser toning in gangnam? can spend up to 150k
      answer: Laser toning in Gangnam, up to 150,000 won
      pick: ^laser toning$|^gangnam$
      shows: [Pinwheel, "100000", Starfish]
      never: ["260000", "301000"]
    - user: ok book the pinwheel one for this saturday
      answer: Standard laser toning at Pinwheel Clinic on 13 March
      pick: pinwheel.*standard|standard.*pinwheel|pinwheel.*100000
      writes: [+request M348 03-13 any time]
  - - user: I've got lines on my forehead that make me look older than I am, what are my options
      answer: Forehead wrinkles
      shows: [botox|botulinum]
    - user: any clinics in Myeongdong that do the botox for under 100,000?
      answer: Wrinkle botox in Myeongdong, under 100,000 won
      pick: wrinkle botox|^myeongdong$
      shows: [Pebble, "63000", Quince]
      never: [Ladybird, Abacus]
  - - user: Does Narwhal Plastic Surgery have a female doctor?
      answer: Narwhal Plastic Surgery
      shows: [Han Chaewon]
    - user: and what are their reviews like
      answer: Narwhal Plastic Surgery
      shows: [review of C23]
      never: ["review of (?!C23)"]
  - - user: Hello, I'd like a consultation for mole removal at Seahorse Clinic. March 18 at 11am would be ideal.
      answer: Mole removal at Seahorse Clinic, 18 March at 11 am
      pick: mole removal
      writes: ["+request M494 03-18 11:00"]
    - user: so sorry, got my dates mixed up. please cancel that
      answer: The Seahorse Clinic request on 18 March
      pick: seahorse
      writes: ["-request M494 03-18 11:00"]
  - - user: 잠실쪽 아쿠아필 가격 좀 알려주세요
      answer: 10만 원 이하요
      pick: ^아쿠아필$|^잠실$
      shows: [여치피부과|Katydid, "58000", "67000"]
  - - user: 강남에 팔자필러 30만원 이하인 곳 있어요?
      answer: 강남, 팔자 필러, 30만 원 이하요
      pick: ^팔자 필러$|^강남$
      shows: [반딧불이|Firefly, "230000", 황조롱이|Kestrel]
      never: [불가사리|Starfish]
    - user: 황조롱이피부과로 다음주 화요일 오후 3시 상담 예약해주세요
      answer: 황조롱이피부과 팔자 필러 기본, 3월 16일 오후 3시요
      pick: 팔자.*기본.*황조롱이|황조롱이.*팔자.*기본|황조롱이.*300000
      writes: ["+request M005 03-16 15:00"]
  - - user: 쌍수하면 회복 얼마나 걸려요?
      answer: 쌍꺼풀 수술이요
      pick: ^쌍꺼풀 수술$
      shows: ['downtime_days: 10\b|10 ?일|열흘|[12] ?주']
  - - user: 홍대 스킨부스터 35만원까지 보여주세요
      answer: 홍대, 스킨 부스터, 35만 원 이하요
      pick: ^스킨 부스터$|^홍대$
      shows: [말미잘|Anemone, "196000", 겨울잠쥐|Dormouse]
    - user: 음 생각보다 비싸네 20만원 안쪽만요
      answer: 홍대, 스킨 부스터, 20만 원 이하요
      shows: [말미잘|Anemone, "196000"]
      never: [겨울잠쥐|Dormouse]
    - user: 거기 후기도 있나요
      answer: 말미잘의원이요
      shows: [review of C24]
      never: ["review of (?!C24)"]

grocery:
  - - user: ingredients for bulgogi for 4 please
      answer: Bulgogi for 4 people
      basket: {dishes: [불고기], servings: 4, has: [소고기]}
    - user: looks good, order it
      writes: [+order *]
  - - user: making kimchi fried rice tonight for the 3 of us, my husband's allergic to eggs
      answer: Kimchi fried rice for 3, no eggs
      basket: {dishes: [김치볶음밥], servings: 3, has: [햄], lacks: [달걀]}
    - user: oh and we already have cooking oil
      answer: Take out the cooking oil
      basket: {dishes: [김치볶음밥], servings: 3, has: [햄, 밥], lacks: [달걀, 식용유]}
  - - user: just need 2 packs of tofu and a milk
      answer: 2 packs of tofu and 1 milk, no dish
      basket: {dishes: [], packs: {두부: 2, 우유: 1}}
    - user: thats all, checkout
      writes: [+order *]
  - - user: What would japchae for 6 cost me?
      answer: Japchae for 6 people
      basket: {dishes: [잡채], servings: 6}
    - user: Sorry, I meant 8. And can you do beef instead of the pork?
      answer: 8 people, with beef instead of pork
      basket: {dishes: [잡채], servings: 8, has: [소고기, 당면], lacks: [돼지고기]}
  - - user: 된장찌개 2인분 재료 담아주세요
      answer: 된장찌개 2인분이요
      basket: {dishes: [된장찌개], servings: 2}
    - user: 양파랑 마늘은 집에 있어요
      answer: 양파, 마늘 빼 주세요
      basket: {dishes: [된장찌개], servings: 2, has: [두부, 된장], lacks: [양파, 마늘]}
    - user: 이대로 주문할게요
      writes: [+order *]
  - - user: 내일 남편 생일이라 미역국 끓이려구요 세식구예요
      answer: 미역국 3인분이요
      basket: {dishes: [미역국], servings: 3}
    - user: 불고기도 같이 담아줘요
      answer: 불고기도 3인분이요
      basket: {dishes: [미역국, 불고기], servings: 3}
  - - user: 떡볶이 3인분 만오천원 안으로
      answer: 떡볶이 3인분, 예산 15,000원이요
      basket: {dishes: [떡볶이], servings: 3, budget: 15000}
    - user: 배송비는 따로 있어요?
      shows: ['(?<!\d)3000|3천']
  - - user: 카레 4인분 장봐줘 돼지고기는 빼고
      answer: 카레라이스 4인분, 돼지고기 빼고요
      basket: {dishes: [카레라이스], servings: 4, has: [카레가루], lacks: [돼지고기]}
    - user: ㅇㅋ 주문해줘
      writes: [+order *]
    - user: 아 잘못 시켰다 방금 거 취소해줘
      answer: 방금 한 카레 주문이요
      pick: 카레.*취소|취소.*카레
      writes: [-order *]
