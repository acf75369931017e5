# The five-turn consultation of benchmarks.consult_cost, in each language. conversations.yaml describes the format.
# Two of the five turns search reviews.
en:
  - user: My skin looks blotchy and uneven in photos, and make-up doesn't hide it
    intent: explore
    plans:
      - steps: [{tool: search_procedures, procedures: ["@procedure:Laser toning", "@procedure:Pico laser"]}]
        say: &tone Laser toning is a gentle laser, given over several sessions with little downtime. Pico laser is stronger,
          with a few days of scabbing. Either can cause redness, and a doctor must examine you first.
    calls: []
    answer: *tone
  - user: What was toning like for people who've had it? I'm nervous about pain
    intent: explore
    plans: [{steps: [{tool: search_reviews, procedure: "@procedure:Laser toning", query: pain}]}]
    answer: Here are patients' reviews of laser toning.
  - user: Which places in Hongdae do it for 150,000 won or less?
    intent: explore
    plans: [{steps: [{tool: search_clinics, procedure: "@procedure:Laser toning", area: ["@area:Hongdae"], budget: 150000}]}]
    answer: These Hongdae clinics offer laser toning within your budget, lowest price first.
  - user: Do reviews of Basalt mention long waits?
    intent: explore
    plans: [{steps: [{tool: search_reviews, name: Basalt, query: waiting}]}]
    answer: Here are patients' reviews of Basalt Dermatology.
  - user: And which doctors work there?
    intent: explore
    plans: [{steps: [{tool: search_doctors, name: Basalt}]}]
    answer: These are the doctors at Basalt Dermatology.
ko:
  - user: 피부 톤이 얼룩덜룩해서 화장으로도 안 가려져요
    intent: explore
    plans:
      - steps: [{tool: search_procedures, procedures: ["@procedure:Laser toning", "@procedure:Pico laser"]}]
        say: &tone_ko 레이저 토닝은 약한 레이저를 여러 번 받는 시술로 회복 기간이 거의 없습니다. 피코 레이저는 더 강해 며칠간 딱지가 생길 수 있습니다. 먼저 의사의 진찰이 필요합니다.
    calls: []
    answer: *tone_ko
  - user: 토닝 받아 본 분들은 통증이 어땠대요?
    intent: explore
    plans: [{steps: [{tool: search_reviews, procedure: "@procedure:Laser toning", query: 통증}]}]
    answer: 레이저 토닝 후기입니다.
  - user: 홍대에서 15만 원 이하로 하는 곳 알려 주세요
    intent: explore
    plans: [{steps: [{tool: search_clinics, procedure: "@procedure:Laser toning", area: ["@area:Hongdae"], budget: 150000}]}]
    answer: 홍대에서 15만 원 이하로 레이저 토닝을 하는 병원입니다.
  - user: 현무암피부과는 오래 기다린다는 후기가 있나요
    intent: explore
    plans: [{steps: [{tool: search_reviews, name: 현무암피부과, query: 대기}]}]
    answer: 현무암피부과 후기입니다.
  - user: 거기 진료 보시는 분들도 궁금해요
    intent: explore
    plans: [{steps: [{tool: search_doctors, name: 현무암피부과}]}]
    answer: 현무암피부과의 의사입니다.
