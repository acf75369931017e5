# What the customer wants from each turn of ../data/conversations.yaml, which holds their words.
# conversations.py explains the keys.
care:
  resend by name:
    - {answer: Metformin, pick: metformin, writes: [+resend rx-1003]}
  resend by date:
    - {answer: 아목시실린이요, pick: 아목시실린|amoxicillin, writes: [+resend rx-1001]}
  directions, chosen by meaning:
    - {answer: The amoxicillin, pick: amoxicillin, shows: [after meals]}
  list, then directions:
    - shows: [아목시실린|amoxicillin, 암로디핀|amlodipine, 메트포르민|metformin, 졸피뎀|zolpidem]
    - {answer: 암로디핀이요, pick: 암로디핀|amlodipine, shows: [매일 아침|every morning]}
  book, choosing a time:
    - {answer: "Dermatology, Thursday morning", shows: ["10:30"]}
    - answer: Thursday at 10:30
      pick: "10:30"
      day: 11
      writes: ["+appointment 03-11 10:30 sample-skin"]
  book an exact time:
    - answer: 3월 10일 수요일 오후 2시, 박준호 선생님이요
      pick: "14:00"
      day: 10
      writes: ["+appointment 03-10 14:00 sample-internal"]
  look, then move:
    - shows: [03-13|13 Mar|Mar\w* 13, "10:00"]
    - answer: Saturday 13 March at 3 pm
      pick: "15:00"
      day: 13
      writes: ["-appointment 03-13 10:00 sample-family", "+appointment 03-13 15:00 sample-family"]
  cancel, then thanks:
    - {answer: 3월 13일 토요일 예약이요, pick: 13일|03-13, writes: ["-appointment 03-13 10:00 sample-family"]}
    - {}

consult:
  from a concern to reviews:
    - {answer: The hollows under my eyes, shows: [filler]}
    - answer: Under-eye filler in Jamsil, up to 300,000 won
      pick: ^under-eye filler$|^jamsil$
      shows: [Wagtail, "240000", Katydid]
      never: [Bracken, Flint]
    - {answer: Wagtail Plastic Surgery, shows: [Seo Sumin, Kim Minjun]}
    - {answer: Wagtail Plastic Surgery, shows: [review of C05], never: ["review of (?!C05)"]}
  from a concern to a request:
    - {answer: 사각턱이 고민이에요, shows: [보톡스|botox]}
    - answer: 홍대, 사각턱 보톡스, 10만 원 이하요
      pick: ^사각턱 보톡스$|^홍대$
      shows: [현무암|Basalt, "83000", 말미잘|Anemone]
      never: [솔방울|Pinecone]
    - answer: 현무암피부과 사각턱 보톡스 기본, 3월 12일이요
      pick: 사각턱.*기본.*현무암|현무암.*사각턱.*기본|현무암.*83000
      writes: [+request M718 03-12 any time]
  the doctors of the cheapest clinic:
    - answer: The doctors at the cheapest one, Granite Dermatology
      pick: doctor.*granite|granite.*doctor
      shows: [Kang Seoyeon, Han Taeho, Lim Jiwoo]
  two searches at once:
    - answer: 명동, 입술 필러, 25만 원 이하 가격과 후기요
      pick: ^입술 필러$|^명동$|후기
      shows: [앵무조개|Nautilus, "175000", review of \w+ P09]
  a general question:
    - {answer: Pico laser, pick: ^pico laser$, shows: ["redness|scab|downtime(?!_)|recover"]}
  another area:
    - answer: 압구정, 초음파 리프팅, 60만 원 이하요
      pick: ^초음파 리프팅$|^압구정$
      shows: [잠자리|Dragonfly, "440000"]
      never: [물떼새|Plover]
    - answer: 분당, 초음파 리프팅, 60만 원 이하요
      pick: ^분당$
      shows: [뽕나무|Mulberry, "450000"]
      never: [수달|Otter]
  straight to a request:
    - answer: Jaw botox at Katydid Dermatology, 16 March at 2 pm
      pick: jaw botox
      writes: ["+request M948 03-16 14:00"]
  request, then withdraw:
    - {answer: "담비피부과 레이저 제모, 3월 20일이요", pick: 레이저 제모, writes: [+request M177 03-20 any time]}
    - {answer: 3월 20일 담비피부과 신청이요, pick: 담비, writes: [-request M177 03-20 any time]}

grocery:
  quote, edit, order:
    - answer: Army stew for 4, up to 40,000 won
      basket: {dishes: [부대찌개], servings: 4, budget: 40000}
    - answer: Take out the gochujang and the onion
      basket: {dishes: [부대찌개], servings: 4, has: [햄, 김치], lacks: [고추장, 양파]}
    - writes: [+order *]
  quote with children, order:
    - {answer: 오므라이스 4인분이요, basket: {dishes: [오므라이스], servings: 4}}
    - writes: [+order *]
  a dish with no recipe:
    - answer: Shakshuka for 2, no dairy
      basket: {servings: 2, has: [달걀], lacks: [우유, 버터, 치즈, 생크림]}
      shows: [shakshuka|샥슈카, no_dairy]
  a product chosen by meaning:
    - {answer: 떡국 3인분이요, basket: {dishes: [떡국], servings: 3}}
    - {answer: 한우로 해 주세요, pick: 한우, basket: {dishes: [떡국], servings: 3, has: [P077]}}
  two edits at once:
    - {answer: Cream pasta for 2, basket: {dishes: [크림파스타], servings: 2}}
    - answer: 5 people, without bacon
      basket: {dishes: [크림파스타], servings: 5, has: [생크림], lacks: [베이컨]}
  a missing head count:
    - {}
    - {answer: 닭갈비 3인분이요, basket: {dishes: [닭갈비], servings: 3}}
  a question, then a quote:
    - shows: ['easy|simple|straightforward|manageable|friendly|not at all|not really|not (\w+ )?(hard|difficult)|simmer|challeng']
    - {answer: Soft tofu stew for 2, basket: {dishes: [순두부찌개], servings: 2}}
  order, then cancel:
    - {answer: 제육볶음 2인분이요, basket: {dishes: [제육볶음], servings: 2}}
    - writes: [+order *]
    - {answer: 방금 한 제육볶음 주문이요, pick: 제육.*취소|취소.*제육, writes: [-order *]}
