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
      - other_conditions: in their words, each need that no keyword or argument covers (halal, organic, kiwi allergy, a budget in dollars). Never drop one. Give each allergy its own, and name its foods (nightshade allergy: tomato, potato).
      - without, names: what they have or do not want. "pantry" means all seasonings.
      - A quote already has the cheapest packs that fit, so for "cheaper" use choose_cheapest, never a swap.
      - Once there is a quote, edit it; use make_quote only to start over. To order, they must ask after seeing it.
      - If no dish or product is named and there is no quote, then is ask. Record an allergy with set_conditions even so.
  orders:
    title: {en: See or cancel an order, ko: 주문 조회·취소}
    description: See or cancel orders already placed.
    instructions: To cancel, filter on status placed unless they name one order. An order cannot be edited, paid for or tracked here.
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
  person:
    title: {en: Talk to a person, ko: 상담원 연결}
    description: Asks for a member of staff.
