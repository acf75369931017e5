records:
  quote:
    noun: {en: quote, ko: 견적}
    label:
      en: "{% for d in basket.dishes %}{{ d.name_en | capitalize }} for {{ d.servings }} · {% else %}Groceries · {% endfor %}{{ total | won }}"
      ko: "{% for d in basket.dishes %}{{ d.name }} {{ d.servings }}인분 · {% else %}장바구니 · {% endfor %}{{ total | won }}"
    details:
      en: |
        {% for l in lines %}
        {{ l.name_en }} {{ '%g' % l.size }}{{ l.unit }} · {{ l.unit_price | won }} × {{ l.quantity }} = {{ l.subtotal | won }}
        {% endfor %}
      ko: |
        {% for l in lines %}
        {{ l.name }} {{ '%g' % l.size }}{{ l.unit }} · {{ l.unit_price | won }} × {{ l.quantity }} = {{ l.subtotal | won }}
        {% endfor %}
  product:
    noun: {en: product, ko: 상품}
    label:
      en: "{{ name_en }} {{ '%g' % size }}{{ unit }} · {{ price | won }}"
      ko: "{{ name }} {{ '%g' % size }}{{ unit }} · {{ price | won }}"
  order:
    noun: {en: open order, ko: 주문}
    label:
      en: "{{ id }} · {{ dishes_en or 'groceries' }} · {{ total | won }} · {{ status | word }}"
      ko: "{{ id }} · {{ dishes or '식료품' }} · {{ total | won }} · {{ status | word }}"
    details:
      en: |
        {{ placed_at }}
        {% for l in lines %}
        {{ l.name_en }} {{ '%g' % l.size }}{{ l.unit }} × {{ l.quantity }} = {{ l.subtotal | won }}
        {% endfor %}
      ko: |
        {{ placed_at }}
        {% for l in lines %}
        {{ l.name }} {{ '%g' % l.size }}{{ l.unit }} × {{ l.quantity }} = {{ l.subtotal | won }}
        {% endfor %}

tools:
  make_quote:
    title: {en: make a quote, ko: 견적 내기}
    ask:
      dish: {en: Which dish would you like to cook?, ko: 어떤 요리를 하실 건가요?}
      servings: &how_many {en: How many people are eating?, ko: 몇 명이 드시나요?}
    choices:
      servings: &counts {en: [1 person, 2 people, 3 people, 4 people], ko: [1명, 2명, 3명, 4명]}
    receipt: &summary
      en: |
        {% set q, b = result, result.basket %}
        {% macro names(why) %}{{ q.noted(why) | map(attribute='name_en') | list }}{% endmacro %}
        {{ q }}{% if q.over_budget %}, which is {{ q.over_budget | won }} over your budget of {{ q.budget | won }}{% elif q.budget is not none %}, within your budget of {{ q.budget | won }}{% endif %}.
        {% if q.ordered_as %}
        Order {{ q.ordered_as }} is already placed, and this has not changed it. To get this basket instead, cancel that order first.
        {% endif %}
        {% if b.assumes_mild %}
        Children are eating, so I assumed you want nothing spicy.
        {% endif %}
        {% if b.conditions | reject('in', q.unapplied) | list %}
        Conditions applied: {{ b.conditions | reject('in', q.unapplied) | list }}.
        {% endif %}
        {% if q.screened %}
        For “{{ q.screened }}”, I buy nothing that our catalogue lists as that food or as made from it. It does not list every food or trace, so please read the labels.
        {% endif %}
        {% if names('barred') %}
        Left out for that: {{ names('barred') }}.
        {% endif %}
        {% if q.not_applied %}
        I could not apply this, so please check the products yourself: {{ q.not_applied }}.
        {% endif %}
        {% for n in q.noted('substituted') %}
        Using {{ n.instead_en }} in place of {{ n.name_en }} ({{ n.conditions }}).
        {% endfor %}
        {% for conditions, notes in q.noted('condition') | groupby('conditions') %}
        Left out ({{ conditions }}): {{ notes | map(attribute='name_en') | list }}.
        {% endfor %}
        {% if names('removed') %}
        Left out: {{ names('removed') }}.
        {% endif %}
        {% if q.added %}
        Added beside the recipe: {{ q.added | map(attribute='name_en') | list }}.
        {% endif %}
        {% if q.idle %}
        Not in this basket anyway: {{ q.idle }}.
        {% endif %}
        {% if names('not_sold') %}
        I found no product for: {{ names('not_sold') }}.
        {% endif %}
        {% if names('no_stock') %}
        Not enough in stock, so left out: {{ names('no_stock') }}.
        {% endif %}
        {% if names('short') %}
        Less than the recipe needs: {{ names('short') }}.
        {% endif %}
        {% if names('tap') %}
        No need to buy: {{ names('tap') }}.
        {% endif %}
        {% if not q.lines %}
        There is nothing to order.
        {% endif %}
      ko: |
        {% set q, b = result, result.basket %}
        {% macro names(why) %}{{ q.noted(why) | map(attribute='name') | list }}{% endmacro %}
        {{ q }}입니다.{% if q.over_budget %} 예산 {{ q.budget | won }}보다 {{ q.over_budget | won }} 많습니다.{% elif q.budget is not none %} 예산 {{ q.budget | won }} 안에 듭니다.{% endif +%}
        {% if q.ordered_as %}
        이미 접수된 주문({{ q.ordered_as }})은 바뀌지 않았습니다. 이 장바구니로 받으시려면 그 주문을 먼저 취소해 주세요.
        {% endif %}
        {% if b.assumes_mild %}
        아이가 함께 먹는다고 하셔서 맵지 않은 상품으로 가정했습니다.
        {% endif %}
        {% if b.conditions | reject('in', q.unapplied) | list %}
        반영한 조건: {{ b.conditions | reject('in', q.unapplied) | list }}
        {% endif %}
        {% if q.screened %}
        {{ q.screened }}: 해당 식품과 그것으로 만든다고 등록된 상품은 담지 않습니다. 등록되지 않은 식품과 소량 성분은 알 수 없으니 성분표를 확인해 주세요.
        {% endif %}
        {% if names('barred') %}
        그래서 뺀 재료: {{ names('barred') }}
        {% endif %}
        {% if q.not_applied %}
        반영하지 못한 조건이니 상품을 직접 확인해 주세요: {{ q.not_applied }}
        {% endif %}
        {% for n in q.noted('substituted') %}
        바꾼 재료({{ n.conditions }}): {{ n.name }} → {{ n.instead }}
        {% endfor %}
        {% for conditions, notes in q.noted('condition') | groupby('conditions') %}
        뺀 재료({{ conditions }}): {{ notes | map(attribute='name') | list }}
        {% endfor %}
        {% if names('removed') %}
        뺀 재료: {{ names('removed') }}
        {% endif %}
        {% if q.added %}
        레시피 외에 담은 상품: {{ q.added | map(attribute='name') | list }}
        {% endif %}
        {% if q.idle %}
        원래 담기지 않은 재료: {{ q.idle }}
        {% endif %}
        {% if names('not_sold') %}
        상품을 찾지 못한 재료: {{ names('not_sold') }}
        {% endif %}
        {% if names('no_stock') %}
        재고가 부족해 담지 못한 재료: {{ names('no_stock') }}
        {% endif %}
        {% if names('short') %}
        필요한 양보다 적은 재료: {{ names('short') }}
        {% endif %}
        {% if names('tap') %}
        사지 않아도 되는 재료: {{ names('tap') }}
        {% endif %}
        {% if not q.lines %}
        주문할 상품이 없습니다.
        {% endif %}
  add_dish: {title: {en: add a dish, ko: 요리 추가}, receipt: *summary}
  set_servings: {title: {en: change the servings, ko: 인원 변경}, receipt: *summary, ask: {servings: *how_many}, choices: {servings: *counts}}
  set_budget: {title: {en: change the budget, ko: 예산 변경}, receipt: *summary}
  set_conditions:
    title: {en: change the conditions, ko: 조건 변경}
    receipt:
      en: |
        {{ 'tools.make_quote.receipt' | text(result=result) }}
        {% if lift | select('in', result.basket.conditions) | list %}
        This still applies: {{ lift | select('in', result.basket.conditions) | list }}. I take back an allergy or diet only if you choose that below and confirm it.
        {% endif %}
      ko: |
        {{ 'tools.make_quote.receipt' | text(result=result) }}
        {% if lift | select('in', result.basket.conditions) | list %}
        그대로 둔 조건: {{ lift | select('in', result.basket.conditions) | list }}. 알레르기나 식단 조건은 아래에서 고르고 확인해 주셔야 해제합니다.
        {% endif %}
  lift_conditions:
    title: {en: take back an allergy or diet, ko: 알레르기·식단 조건 해제}
    confirm:
      en: |
        Shall I take back “{{ conditions + other_conditions }}”? Everything that it keeps out could then be bought{{ ', in this basket too' if quote.basket.dishes }}, so say yes only if that is safe for everyone eating.
      ko: |
        {{ '지금 장바구니를 포함해 ' if quote.basket.dishes }}이 조건으로 빼던 식품이 모두 다시 담길 수 있으니, 드시는 분 모두에게 안전한지 확인해 주세요. “{{ conditions + other_conditions }}” 조건을 해제할까요?
    declined: {en: "OK, that condition still applies.", ko: 알겠습니다. 그 조건은 그대로 적용합니다.}
    receipt:
      en: |
        I have taken back “{{ conditions + other_conditions }}”.
        {{ 'tools.make_quote.receipt' | text(result=result) }}
      ko: |
        “{{ conditions + other_conditions }}” 조건을 해제했습니다.
        {{ 'tools.make_quote.receipt' | text(result=result) }}
  remove_items: {title: {en: leave something out, ko: 재료 빼기}, receipt: *summary}
  add_item: {title: {en: add an item, ko: 상품 추가}, receipt: *summary}
  set_quantity: {title: {en: change a quantity, ko: 수량 변경}, receipt: *summary}
  replace_ingredient: {title: {en: replace an ingredient, ko: 재료 바꾸기}, receipt: *summary}
  swap_product: {title: {en: swap a product, ko: 상품 바꾸기}, receipt: *summary}
  choose_cheapest: {title: {en: choose the cheapest packs, ko: 최저가로 담기}, receipt: *summary}
  show_quote: {title: {en: show the basket, ko: 장바구니 보기}, receipt: *summary}
  find_products:
    title: {en: find other products, ko: 다른 상품 찾기}
    receipt: {en: These would also do., ko: 대신 담을 수 있는 상품입니다.}
  describe_shop: {title: {en: list the recipes, ko: 요리 목록}}
  checkout:
    title: {en: place the order, ko: 주문}
    confirm:
      en: |
        {% set missing = quote.notes | selectattr('why', 'in', ['not_sold', 'no_stock']) | map(attribute='name_en') | list %}
        {% if missing %}
        Not included: {{ missing }}.
        {% endif %}
        {% if quote.screened %}
        For “{{ quote.screened }}”, I buy nothing that our catalogue lists as that food or as made from it. It does not list every food or trace, so please read the labels.
        {% endif %}
        {% if quote.not_applied %}
        Not applied: {{ quote.not_applied }}.
        {% endif %}
        {% if quote.over_budget %}
        This is {{ quote.over_budget | won }} over your budget.
        {% endif %}
        This records an order and takes no payment. Shall I order this basket for {{ quote.total | won }}?
      ko: |
        {% set missing = quote.notes | selectattr('why', 'in', ['not_sold', 'no_stock']) | map(attribute='name') | list %}
        {% if missing %}
        담지 못한 재료: {{ missing }}
        {% endif %}
        {% if quote.screened %}
        {{ quote.screened }}: 해당 식품과 그것으로 만든다고 등록된 상품은 담지 않습니다. 등록되지 않은 식품과 소량 성분은 알 수 없으니 성분표를 확인해 주세요.
        {% endif %}
        {% if quote.not_applied %}
        반영하지 못한 조건: {{ quote.not_applied }}
        {% endif %}
        {% if quote.over_budget %}
        예산보다 {{ quote.over_budget | won }} 많습니다.
        {% endif %}
        주문만 기록되고 결제는 되지 않습니다. 합계 {{ quote.total | won }}으로 주문할까요?
    revised:
      en: A price or the stock has changed, so I have not ordered yet. Please check the new basket.
      ko: 가격이나 재고가 바뀌어 아직 주문하지 않았습니다. 새 견적을 확인해 주세요.
    receipt:
      en: Order {{ result.id }} is recorded, for {{ result.total | won }}. No payment was taken.
      ko: 주문을 기록했습니다(주문 번호 {{ result.id }}, {{ result.total | won }}). 결제는 되지 않았습니다.
  list_orders:
    title: {en: show your orders, ko: 주문 조회}
    receipt: {en: Here are your recent orders., ko: 최근 주문 내역입니다.}
    empty: {en: You have no orders yet., ko: 아직 주문 내역이 없습니다.}
  cancel_order:
    title: {en: cancel the order, ko: 주문 취소}
    confirm:
      en: Shall I cancel order {{ order.id }} ({{ order.total | won }})?
      ko: 주문 {{ order.id }}({{ order.total | won }}), 취소할까요?
    receipt:
      en: Order {{ result.id }} is cancelled. No payment was taken, so there is nothing to refund.
      ko: 주문을 취소했습니다(주문 번호 {{ result.id }}). 결제된 금액이 없어 환불할 금액도 없습니다.
