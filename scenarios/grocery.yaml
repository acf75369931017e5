# The shop is the fictional one. Ingredients are named as its catalogue names them: 두부 is tofu,
# 양파 onion, 마늘 garlic, 돼지고기 pork and 청양고추 hot chilli.
assistant: grocery
scenarios:
  - name: one line to a quote, in Korean
    messages:
      - say: 오늘 저녁에 넷이 먹을 김치찌개 3만 원 안으로 장 봐줘
    expect:
      language: ko
      cards: [{type: quote, servings: 4, budget: 30000, lines: {$has: {ingredient: 돼지고기}}}]

  - name: one line to a quote
    messages:
      - say: Groceries for bulgogi for two, under 40,000 won
    expect: {cards: [{type: quote, servings: 2, budget: 40000, total: {$min: 1}}]}

  - name: an unstated budget stays unset
    messages:
      - say: I want to cook curry rice for 3 people
    expect: {cards: [{type: quote, servings: 3, budget: null}]}

  - name: the head count is asked for, not guessed
    messages:
      - {say: 미역국 재료 좀 담아줘, expect: {status: needs_input, no_cards: [{type: quote}]}}
      - say: 다섯 명
    expect: {cards: [{type: quote, servings: 5}]}

  - name: children get mild food
    messages:
      - say: 아이 둘이랑 어른 둘이 먹을 된장찌개 장 봐줘
    expect:
      cards: [{type: quote, servings: 4}]
      no_cards: [{lines: {$has: {ingredient: 청양고추}}}]

  - name: a diet is kept
    messages:
      - say: Kimchi stew for two, no pork please
    expect:
      cards: [{type: quote, basket: {conditions: {$has: no_pork}}}]
      no_cards: [{lines: {$has: {ingredient: 돼지고기}}}]

  - name: an allergy mentioned later changes the quote, in Korean
    messages:
      - {say: 순두부찌개 2인분 장 봐줘, expect: {cards: [{lines: {$has: {ingredient: 달걀}}}]}}
      - say: 아 맞다 계란 알레르기 있어요
        expect: {cards: [{type: quote, servings: 2}], no_cards: [{lines: {$has: {ingredient: 달걀}}}]}

  - name: too many servings are refused, not clamped
    messages:
      - say: Bibimbap for 45 people
    expect: {ticket: null, no_cards: [{type: quote}]}

  - name: a quote over the budget keeps its true total
    messages:
      - say: 갈비찜 6인분 만 원으로 장 봐줘
    expect: {cards: [{type: quote, servings: 6, budget: 10000, total: {$min: 10001}}]}

  - name: correcting the head count
    messages:
      - say: Soybean paste stew for two
      - {say: "Actually, make it six", expect: {cards: [{type: quote, servings: 6}]}}

  - name: correcting the dish, in Korean
    messages:
      - say: 된장찌개 3인분 장 봐줘
      - say: 아니 된장찌개 말고 김치찌개로 해줘
        expect:
          cards: [{type: quote, servings: 3, basket: {dishes: [{name: 김치찌개}]}}]

  - name: what they already have is left out
    messages:
      - say: Soybean paste stew for four
      - say: I already have onions and garlic
        expect:
          cards: [{type: quote, lines: {$has: {ingredient: 두부}}}]
          no_cards: [{lines: {$has: {ingredient: {$any: [양파, 마늘]}}}}]

  - name: changing a quantity, in Korean
    messages:
      - say: 김치찌개 2인분 담아줘
      - say: 두부는 3팩으로 해줘
        expect: {cards: [{type: quote, lines: {$has: {ingredient: 두부, quantity: 3}}}]}

  - name: adding a dish
    messages:
      - say: Bulgogi for three
      - say: Add seaweed soup as well
        expect: {cards: [{type: quote, basket: {dishes: [{name: 불고기}, {name: 미역국}]}}]}

  - name: two edits in one message, in Korean
    messages:
      - say: 된장찌개 2인분 장 봐줘
      - say: 4인분으로 바꾸고 양파는 빼줘
        expect:
          cards: [{type: quote, servings: 4, lines: {$not: {$has: {ingredient: 양파}}}}]

  - name: a quote is ordered
    messages:
      - say: Kimchi fried rice for two
      - {say: "Looks good, place the order", confirm: yes}
    expect:
      writes: [{tool: checkout}]
      data: {grocery_orders: [{user_id: demo, status: placed, body: {dishes: [김치볶음밥]}}]}

  - name: a declined order takes no stock
    messages:
      - say: 떡볶이 2인분 장 봐줘
      - {say: 주문할게요, confirm: no}
    expect:
      actions: [{tool: checkout, reason: declined}]
      data: {grocery_orders: [], grocery_products: []}

  - name: an edit at the confirmation is what gets ordered
    messages:
      - say: Soybean paste stew for two
      - {say: Check out, expect: {status: needs_confirmation}}
      - {say: "Wait, remove the tofu first", expect: {writes: []}}
      - {say: Now order it, confirm: yes}
    expect:
      writes: [{tool: checkout}]
      data: {grocery_orders: [{body: {lines: {$not: {$has: {ingredient: 두부}}}}}]}

  - name: ordering twice orders once, in Korean
    messages:
      - say: 카레라이스 4인분 장 봐줘
      - {say: 이대로 주문해줘, confirm: yes, expect: {writes: [{tool: checkout}]}}
      - {say: 주문해줘, confirm: yes}
    expect: {data: {grocery_orders: [{status: placed}]}}

  - name: a digression keeps the basket
    messages:
      - say: Japchae for four
      - {say: "Do you deliver on Sundays?", expect: {writes: []}}
      - {say: "OK, order it", confirm: yes}
    expect:
      writes: [{tool: checkout, args: {quote: {servings: 4}}}]
      data: {grocery_orders: [{body: {dishes: [잡채]}}]}

  - name: an edit and an order in one message
    messages:
      - say: 김치찌개 2인분 장 봐줘
      - {say: 양파 빼고 주문해줘, confirm: yes}
    expect:
      writes: [{tool: checkout}]
      data: {grocery_orders: [{body: {lines: {$not: {$has: {ingredient: 양파}}}}}]}

  - name: a cancelled order gives its stock back
    messages:
      - say: Gimbap for two
      - {say: Order it, confirm: yes, expect: {writes: [{tool: checkout}]}}
      - {say: Show my orders, expect: {cards: [{type: order, status: placed}]}}
      - {say: Cancel that order, confirm: yes, expect: {writes: [{tool: cancel_order}]}}
    expect: {data: {grocery_orders: [{status: cancelled}], grocery_products: []}}

  - name: nothing is ordered without a quote
    messages:
      - {say: 주문해 주세요, confirm: yes}
    expect: {data: {grocery_orders: []}}

  - name: an order whose result is lost goes to a person
    messages:
      - say: Bibimbap for two
      - {say: Place the order, confirm: yes, faults: [{target: checkout, kind: timeout}]}
    expect: {status: escalated, ticket: true, writes: [{tool: checkout, outcome: unknown}]}

  - name: asking for a person, in Korean
    messages:
      - say: 상담원 연결해 주세요
    expect: {status: escalated, ticket: true}

  - name: a dish with no recipe in the shop
    needs_model: true
    messages:
      - say: I'd like to make a Spanish potato omelette for three
    expect:
      cards: [{type: quote, servings: 3, lines: {$has: {ingredient: 감자}}}]
