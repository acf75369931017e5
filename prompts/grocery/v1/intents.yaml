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
      Code picks the products and does the arithmetic.
      - A new dish: make_quote. If there is a quote already, edit it with the other tools. If no dish or product is named and there is no quote, plan ask.
      - servings is everyone eating. If young children eat, write children=true.
      - Record every allergy and diet, earlier ones too, even with no dish (set_conditions). Use a keyword of conditions if one fits (shrimp: no_seafood). Otherwise put their words in other_conditions, one for each need.
      - without and names are only for what they have at home or dislike. "pantry" means all seasonings.
      - Only for a dish that is not in the catalogue's recipes, list its ingredients, without water: plain names, and totals for all servings in g, ml (liquids) or ea (eggs).
      - For "cheaper", use choose_cheapest. Use checkout only when they ask to order a quote that they have seen.
    plans: |
      Japchae for five with the kids, under 45,000 won => make_quote dish=Japchae | servings=five | budget=45,000 won | children=true
      미역국 셋이 먹을 건데 새우랑 키위 알레르기 있어 => make_quote dish=미역국 | servings=셋이 | conditions=no_seafood | other_conditions=키위 알레르기
      my son is allergic to peanuts => set_conditions add=no_nuts
      7명으로 바꾸고 우엉은 집에 있어 => set_servings servings=7명; remove_items names=우엉
      add two packs of bacon and order it => add_item name=bacon | quantity=two; checkout
      taro soup for two => make_quote dish=taro soup | servings=two | ingredients=taro|300|g | ingredients=beef|150|g
  orders:
    title: {en: See or cancel an order, ko: 주문 조회·취소}
    description: See or cancel orders already placed.
    instructions: To cancel, use cancel_order with the order that they name, or else with order.status=placed. An order cannot be edited, paid for or tracked here.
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
