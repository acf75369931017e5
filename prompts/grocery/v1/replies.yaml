offers:
  order: {en: Order this, ko: 주문하기}
  order_anyway: {en: Order anyway, ko: 그대로 주문하기}
  not_mild: {en: Spicy is fine, ko: 매워도 괜찮아요}
  cheapest: {en: "Take the cheapest packs ({{ total | won }})", ko: "최저가 상품으로 담기 ({{ total | won }})"}
  pantry: &have
    en: "I already have {{ names_en }} ({{ total | won }})"
    ko: "집에 있어요: {{ names }} ({{ total | won }})"
  have: *have
  dish: {en: "Leave out {{ names_en }} ({{ total | won }})", ko: "{{ names }} 빼기 ({{ total | won }})"}
  servings: {en: "Cook for {{ servings }} ({{ total | won }})", ko: "{{ servings }}인분으로 줄이기 ({{ total | won }})"}
  budget: {en: "Raise the budget to {{ total | won }}", ko: "예산을 {{ total | won }}으로 올리기"}
  take_back: {en: "Take back “{{ conditions | map('word') | list }}”", ko: "“{{ conditions | map('word') | list }}” 조건 해제"}
  product: "{{ product }}"
  people: {en: "{{ count }} {{ 'person' if count == 1 else 'people' }}", ko: "{{ count }}명"}
  cancel: {en: "Cancel {{ order.id }}", ko: "{{ order.id }} 취소"}

# With no model.
say:
  ask:
    en: |
      {% set known = dishes_en + (['for %d' % servings] if servings else []) + (['budget ' ~ budget | won] if budget is not none else []) + conditions | unique | list + (['children are eating'] if children else []) + (['without ' ~ without | show] if without else []) %}
      {% if known %}
      So far: {{ known }}.
      {% endif %}
      {% if other_conditions %}
      Noted: {{ other_conditions }}. The quote will say whether I could apply that.
      {% endif %}
      {% if 'delivery' in signals %}
      This chat only records orders. It arranges no delivery.
      {% endif %}
      {% if 'unclear_budget' in signals %}
      I can only use a budget that is one total in won.
      {% endif %}
      {% if unread %}
      {{ 'I could not read' if dishes else 'I have no recipe for' }} “{{ unread | join(' ') }}”.
      {% endif %}
      {{ 'How many people are eating in all?' if dishes else 'Which dish would you like? Pick one, or name another.' }}
    ko: |
      {% set known = dishes + (['%d인분' % servings] if servings else []) + (['예산 ' ~ budget | won] if budget is not none else []) + conditions | unique | list + (['아이와 함께'] if children else []) + ([without | show ~ ' 빼고'] if without else []) %}
      {% if known %}
      확인한 내용: {{ known }}
      {% endif %}
      {% if other_conditions %}
      기억해 둔 조건: {{ other_conditions }}. 반영할 수 있는지는 견적에서 알려 드립니다.
      {% endif %}
      {% if 'delivery' in signals %}
      이 채팅은 주문만 기록하며 배송은 진행하지 않습니다.
      {% endif %}
      {% if 'unclear_budget' in signals %}
      예산은 원 단위 총액 하나로 말씀해 주셔야 반영할 수 있습니다.
      {% endif %}
      {% if unread %}
      {{ '읽지 못한 부분' if dishes else '레시피에서 찾지 못했습니다' }}: “{{ unread | join(' ') }}”
      {% endif %}
      {{ '모두 몇 명이 드시나요?' if dishes else '어떤 요리를 하실 건가요? 아래에서 고르거나 다른 요리를 말씀해 주세요.' }}
  noted:
    en: |
      {% if unclear %}
      I did not understand what you said about {{ unclear }}, so I have left that out to be safe. Tell me if it is an allergy, or ask me to add it.
      {% endif %}
      {% if doubted | reject('in', unclear) | list %}
      I did not understand what you said about {{ doubted | reject('in', unclear) | list }}, which is not in the basket. Shall I add it, or is it an allergy? Please say which, with its name.
      {% endif %}
      {% if displaced %}
      Taken out of the basket: {{ displaced }}.
      {% endif %}
      {% if held %}
      Already in the basket, and left as it is: {{ held }}.
      {% endif %}
      {% if 'delivery' in signals %}
      This chat only records orders. It arranges no delivery.
      {% endif %}
      {% if 'unclear_budget' in signals %}
      I did not apply that budget. Please give it as one total in won.
      {% endif %}
    ko: |
      {% if unclear %}
      말씀을 이해하지 못해 안전을 위해 뺀 재료: {{ unclear }}. 알레르기라면 알려 주시고, 필요하면 추가해 달라고 말씀해 주세요.
      {% endif %}
      {% if doubted | reject('in', unclear) | list %}
      장바구니에 없는 재료인데 말씀을 이해하지 못했습니다: {{ doubted | reject('in', unclear) | list }}. 담을지, 알레르기인지 재료 이름과 함께 알려 주세요.
      {% endif %}
      {% if displaced %}
      장바구니에서 뺀 요리: {{ displaced }}
      {% endif %}
      {% if held %}
      이미 담겨 있어 그대로 둔 재료: {{ held }}
      {% endif %}
      {% if 'delivery' in signals %}
      이 채팅은 주문만 기록하며 배송은 진행하지 않습니다.
      {% endif %}
      {% if 'unclear_budget' in signals %}
      말씀하신 예산은 반영하지 않았습니다. 원 단위 총액 하나로 알려 주세요.
      {% endif %}
  edit_help:
    en: I could not read that, so the basket is unchanged. Try “for 6”, “I have onions”, “add 2 milk”, “swap the tofu”, “order it”, or name another dish.
    ko: 말씀을 읽지 못해 장바구니는 그대로입니다. “6인분으로”, “양파는 있어”, “우유 2개 추가”, “두부 다른 걸로”, “주문해줘”처럼 말씀하시거나 다른 요리를 알려 주세요.
  no_quote:
    en: There is no basket yet. Which dish would you like to shop for?
    ko: 아직 장바구니가 없습니다. 어떤 요리를 하실 건가요?
  no_answers:
    en: I cannot answer that here, but I can price the groceries for a dish such as these.
    ko: 그 질문에는 답해 드리기 어렵지만, 아래와 같은 요리의 재료는 견적을 내 드릴 수 있습니다.

reasons:
  not_found:
    en: "{{ 'There is no basket yet. Which dish would you like to shop for?' if kind == 'quote' else 'I could not find a matching ' ~ noun ~ '.' }}"
    ko: "{{ '아직 장바구니가 없습니다. 어떤 요리를 하실 건가요?' if kind == 'quote' else '해당하는 ' ~ noun ~ '을 찾지 못했습니다.' }}"
  out_of_range:
    en: "Sorry, {{ param | word }} must be from {{ '{:,}'.format(low) }} to {{ '{:,}'.format(high) }}. Please give a number in that range."
    ko: "죄송합니다. {{ param | word }}은 {{ '{:,}'.format(low) }}부터 {{ '{:,}'.format(high) }}까지만 가능합니다. 이 범위 안에서 다시 알려 주세요."
  spicy_and_mild:
    en: One basket cannot be both spicy and not spicy. Which would you like?
    ko: 한 장바구니에 매운맛과 안 매운맛을 함께 적용할 수 없습니다. 어느 쪽으로 할까요?
  too_many_dishes:
    en: A basket holds at most {{ most }} dishes.
    ko: 한 장바구니에는 요리를 {{ most }}개까지 담을 수 있습니다.
  too_many_items:
    en: A basket takes at most {{ most }} added items, removed items or conditions.
    ko: 추가하거나 뺀 재료와 조건은 각각 {{ most }}개까지만 가능합니다.
  not_sold: {en: "I found no product for {{ name }}.", ko: "상품을 찾지 못했습니다: {{ name }}"}
  not_in_quote: {en: "That is not in the basket: {{ name }}.", ko: "장바구니에 없는 재료입니다: {{ name }}"}
  breaks_condition:
    en: I did not add {{ name_en }}, because none that we sell meets your conditions. If one no longer holds, tell me to forget it.
    ko: "조건에 맞는 상품이 없어 담지 않았습니다: {{ name }}. 이제 해당하지 않는 조건이면 취소해 달라고 말씀해 주세요."
  against_condition:
    en: I did not add {{ name_en }}, because you said “{{ condition }}”. If that no longer holds, tell me to forget it.
    ko: "“{{ condition }}”라고 하셔서 담지 않았습니다: {{ name }}. 이제 해당하지 않으면 그 조건을 취소해 달라고 말씀해 주세요."
  no_stock:
    en: "{{ name_en }}: only {{ stock }} in stock, so I have not changed it."
    ko: "{{ name }}: 재고가 {{ stock }}개뿐이어서 바꾸지 않았습니다."
  wrong_unit:
    en: Please give {{ name_en }} in packs or in {{ unit | word }}.
    ko: "{{ name }}: 팩 수나 {{ unit | word }} 단위로 말씀해 주세요."
  which_line:
    en: "Several lines fit: {% for l in lines %}{{ l.name_en }} {{ '%g' % l.size }}{{ l.unit | word }}{{ ', ' if not loop.last }}{% endfor %}. Name one, or give the amount that you want in all."
    ko: "해당하는 상품이 여럿입니다: {% for l in lines %}{{ l.name }} {{ '%g' % l.size }}{{ l.unit | word }}{{ ', ' if not loop.last }}{% endfor %}. 하나를 고르거나 필요한 전체 양을 말씀해 주세요."
  no_alternative:
    en: No other product in stock could replace {{ name_en }} under your conditions.
    ko: "{{ name }} 대신 담을 수 있는, 조건에 맞는 다른 상품이 없습니다."
  cannot_swap:
    en: That product is out of stock, breaks one of your conditions or is not needed, so I have not swapped it.
    ko: 재고가 없거나 조건에 맞지 않거나 필요하지 않은 상품이어서 바꾸지 않았습니다.
  empty_quote: {en: "The basket is empty, so there is nothing to order.", ko: 장바구니가 비어 있어 주문할 수 없습니다.}
  sold_out: {en: "Everything in the basket has sold out, so I have not ordered.", ko: 장바구니의 상품이 모두 품절되어 주문하지 않았습니다.}
  just_changed:
    en: A price or the stock changed at the last moment, so nothing was ordered. Say “order it” to see the new basket.
    ko: 방금 가격이나 재고가 바뀌어 주문하지 않았습니다. “주문해줘”라고 하시면 새 견적을 보여 드립니다.
  already_ordered:
    en: This basket is already ordered ({{ number }}), so I have not ordered it again. To change that order, cancel it and then order this.
    ko: 이미 주문한 장바구니여서(주문 번호 {{ number }}) 다시 주문하지 않았습니다. 내용을 바꾸시려면 그 주문을 취소한 뒤 주문해 주세요.
  already_cancelled: {en: "Order {{ number }} is already cancelled.", ko: "이미 취소된 주문입니다(주문 번호 {{ number }})."}
  no_order: {en: I could not find that order., ko: 해당하는 주문을 찾지 못했습니다.}

params:
  dish: {en: dish, ko: 요리}
  name: {en: ingredient, ko: 재료}
  quantity: {en: quantity, ko: 수량}
  old: {en: ingredient to replace, ko: 바꿀 재료}
  new: {en: ingredient to use instead, ko: 대신 넣을 재료}

values:
  servings: {en: servings, ko: 인원}
  budget: {en: the budget in won, ko: 예산}
  packs: {en: the number of packs, ko: 수량}
  amount: {en: the amount, ko: 양}
  ea: {en: pcs, ko: 개}
  placed: {en: placed, ko: 주문 완료}
  cancelled: {en: cancelled, ko: 취소됨}
  not_spicy: {en: not spicy, ko: 맵지 않게}
  spicy: {en: spicy, ko: 맵게}
  soft: {en: soft, ko: 부드럽게}
  low_sodium: {en: low sodium, ko: 저염}
  vegetarian: {en: vegetarian, ko: 채식}
  vegan: {en: vegan, ko: 비건}
  no_pork: {en: no pork, ko: 돼지고기 제외}
  no_seafood: {en: no seafood, ko: 해산물 제외}
  no_egg: {en: no egg, ko: 달걀 제외}
  no_dairy: {en: no dairy, ko: 유제품 제외}
  no_nuts: {en: no nuts, ko: 견과류 제외}
  no_gluten: {en: no gluten, ko: 글루텐 제외}
  no_soy: {en: no soy, ko: 대두 제외}
