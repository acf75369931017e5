welcome:
  en: Tell me a dish and how many are eating, and I will price the groceries. The products are fictional, and no payment is taken.
  ko: 요리와 인원을 말씀해 주시면 장바구니를 만들어 드립니다. 상품은 가상의 것이며 결제는 하지 않습니다.
hints:
  en: ["Kimchi stew for four with the kids, under 25,000 won", I already have onions, Show my orders]
  ko: ["일요일에 애들이랑 셋이 먹을 된장찌개, 2만 원 안으로 장 봐줘", 양파는 집에 있어, 주문 내역 보여줘]

intents:
  shop:
    title: {en: Shop for a dish, ko: 요리 재료 장보기}
    description: Price groceries for a dish; show, change or order the basket.
    ask:
      en: Which dish would you like to shop for, and for how many people?
      ko: 어떤 요리를 몇 명이 드실지 알려 주세요.
    instructions: |
      Code picks the products and does all arithmetic.
      - ingredients: null for a dish in the catalogue's recipes; copy that name into dish, whatever their language. For any other dish or a variation, list 1-20 from your own knowledge, by plain generic name (양파, pork), without water. Amounts are totals for all servings: g for solids and pastes, ml for liquids, ea for eggs. List the ordinary recipe; code applies the conditions.
      - servings counts everyone eating. budget is the total in won. children is true if young children will eat; code then assumes mild, so add no condition for that.
      - conditions: each one they stated, earlier messages included. An allergy takes its family's keyword (shrimp: no_seafood).
      - other_conditions: in their words, each need that no keyword or argument covers (halal, organic, kiwi allergy, a budget in dollars). Never drop one.
      - without, names: what they have or do not want, and for an allergy with no keyword, the food and anything made from it. "pantry" means all seasonings.
      - Once there is a quote, edit it; use make_quote only to start over. To order, they must ask after seeing it.
      - If no dish is named and there is no quote, then is ask.
    examples:
      en:
        - Get me what I need for bulgogi for five
        - Ingredients for seaweed soup, two people, 15,000 won max
        - I want to cook lasagna for my family on Saturday
        - Groceries for a mild curry for me and the kids
        - vegetarian bibimbap for 3
        - Price up fried rice, my son has an egg allergy
        - I need to do the shopping
        - japchae
        - Make it eight people
        - 4 people
        - I already have garlic and soy sauce
        - Take the pork out
        - No mushrooms please
        - Add a carton of milk
        - Add steamed eggs too
        - Swap the tofu for another brand
        - Use beef instead of chicken
        - Two packs of spinach
        - Raise the budget to 40,000 won
        - Can you make it cheaper?
        - Spicy is fine
        - She is allergic to peanuts
        - Show my basket
        - What is the total?
        - Order it
        - Looks good, check out
        - Place the order
        - I'll buy these
      ko:
        - 불고기 5인분 재료 장 봐줘
        - 미역국 둘이 먹을 건데 만오천 원 이내로
        - 토요일에 가족이랑 마라탕 해 먹을 거야
        - 아이랑 먹을 카레 재료 안 맵게 담아줘
        - 채식 비빔밥 3인분
        - 볶음밥 재료 견적 내줘, 계란 알레르기 있어
        - 장 보고 싶어요
        - 잡채
        - 여덟 명으로 바꿔줘
        - 4명이요
        - 마늘이랑 간장은 집에 있어
        - 돼지고기는 빼줘
        - 버섯은 취소
        - 우유 하나 추가해줘
        - 계란찜도 같이 할래
        - 두부 다른 걸로 바꿔줘
        - 닭고기 대신 소고기로
        - 시금치 두 봉지로 해줘
        - 예산 4만 원으로 올려줘
        - 좀 더 싸게 안 돼?
        - 매워도 괜찮아
        - 땅콩 알레르기가 있어요
        - 장바구니 보여줘
        - 총 얼마야?
        - 주문해줘
        - 이대로 결제할게요
        - 좋아 이걸로 주문할게
        - 그대로 살게요
  orders:
    title: {en: See or cancel an order, ko: 주문 조회·취소}
    description: See or cancel orders already placed.
    instructions: To cancel, filter on status placed unless they name one order. An order cannot be edited, paid for or tracked here.
    examples:
      en: [Show my orders, What did I order?, Order history, Did my order go through?, Where is my order?, Check my order status, List my past orders,
        Cancel my order, Cancel the last order, I ordered by mistake, Please call off the order I just placed, Cancel order G0123456789, Cancel all my orders,
        Cancel the order from yesterday]
      ko: [주문 내역 보여줘, 내가 뭐 주문했지?, 주문 조회, 주문 잘 들어갔어?, 내 주문 어떻게 됐어, 지난 주문 목록, 구매 내역 확인할래요,
        주문 취소해줘, 방금 주문한 거 취소, 잘못 주문했어요, 아까 그 주문 취소할게요, G0123456789 취소해 주세요, 주문 전부 취소, 어제 주문한 것 취소하고 싶어요]
  question:
    title: {en: Ask about cooking, ko: 요리 질문}
    description: Greetings, cooking questions, meal ideas and anything that is not a request to shop.
    instructions: |
      Answer cooking questions in up to three sentences, and politely decline other subjects. For meal ideas, put dishes in choices.
      You do not know prices, stock or what is in a product, so never say that one is safe for an allergy.
      This chat prices groceries and records orders. It takes no payment and arranges no delivery.
    reply:
      en: I turn a dish into a priced basket that you can edit and order. What would you like to cook?
      ko: 요리를 말씀해 주시면 재료를 골라 견적을 내고 주문까지 도와드립니다. 어떤 요리를 하실 건가요?
    examples:
      en: [Hello, Hi there, Thanks a lot, Goodbye, What can you do?, How does this work?, What should I eat tonight?, Any dinner ideas?, Which dishes do you know?,
        How do I make pancakes fluffy?, How long should I boil an egg?, How do you cook japchae?, How long does tofu keep?, What is gochujang?, What's the weather like?,
        Tell me a joke, Do you deliver?]
      ko: [안녕하세요, 안녕, 고마워요, 수고하세요, 뭘 할 수 있어?, 어떻게 쓰는 거야?, 오늘 저녁 뭐 먹지?, 메뉴 추천해줘, 어떤 요리가 돼요?,
        잡채는 어떻게 만들어?, 달걀은 몇 분 삶아야 해?, 국 맛있게 끓이는 법 알려줘, 두부는 며칠 보관할 수 있어?, 불고기 칼로리가 얼마야?, 오늘 날씨 어때?, 심심해, 배송은 언제 와요?]
  person:
    title: {en: Talk to a person, ko: 상담원 연결}
    description: Asks for a member of staff.
    examples:
      en: [I want to talk to a person, Get me a human, Connect me to customer service, Can I speak to your staff?, I have a complaint, Agent please,
        The food I got was spoiled]
      ko: [상담원 연결해 주세요, 사람이랑 얘기하고 싶어요, 직원 바꿔줘, 고객센터 연결, 담당자와 통화하고 싶습니다, 불만 접수할게요, 받은 상품이 상했어요]
