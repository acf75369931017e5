usd: "${{ '{:,.2f}'.format(value) }}"
swaps: |
  {% for item in items %}
  - {{ item }} → {{ replacements[loop.index0] }}
  {% endfor %}
  {% set due = (replacements | sum("price") - items | sum("price")) | round(2) %}
  {{ "usd" | text(value=due | abs) }} will be {{ "charged" if due > 0 else "refunded" }} to {{ payment }}.
address: "{{ street }}, {{ suite ~ ', ' if suite }}{{ city }}, {{ state }} {{ zip }}, {{ country }}"
refund_time: A refund reaches a gift card at once, and anything else in 5 to 7 business days.

records:
  order:
    label: "{{ id }} ({{ status | word }}): {{ products }}"
    details: |
      {% for item in items %}
      {{ item }}
      {% endfor %}
      Total {{ "usd" | text(value=total) }}
      To {{ address }}
      {{ "Tracking " ~ tracking | show if tracking }}
  item:
    label: "{{ product }} ({{ options }}), {{ 'usd' | text(value=price) }}"
  variant:
    noun: product option
    label: "{{ product }} ({{ options }}), {{ 'usd' | text(value=price) }}{{ ', out of stock' if not available }}"
  payment_method:
    label: >
      {% if source == "credit_card" %}{{ brand | title }} credit card ending {{ last_four }}{% elif source == "paypal" %}PayPal{% else %}Gift card{% endif %}
    details: "{{ 'Balance ' ~ 'usd' | text(value=balance) if balance is not none }}"
  profile:
    label: "{{ name }}"
    details: |
      {{ email }}
      {{ address }}
      {% for method in payment_methods %}
      {{ method }}{{ ": " ~ "usd" | text(value=method.balance) if method.balance is not none }}
      {% endfor %}

# With no model, a word of a label picks out its record. "Return something" must not pick an earlier return.
values:
  return requested: being returned
  exchange requested: being exchanged
  pending (item modified): amended

params:
  street: street and number
  state: state's two capital letters, such as TX
  zip: ZIP code

tools:
  cancel_order:
    title: Cancel an order
    ask: {reason: Why are you cancelling?}
    confirm: Cancel all of order {{ order.id }} ({{ reason }}) and refund {{ "usd" | text(value=order.total) }}?
    receipt: Order {{ result.id }} is cancelled. {{ "refund_time" | text }}
  return_items:
    title: Return items
    ask: {payment: Where should the refund go?}
    confirm: |
      Return these from order {{ order.id }}, with {{ "usd" | text(value=items | sum("price")) }} refunded to {{ payment }}?
      {% for item in items %}
      - {{ item }}
      {% endfor %}
      An order can be returned or exchanged only once, so check that nothing is missing.
    receipt: The return for order {{ result.id }} is requested. An email will tell you how to send the items back.
  exchange_items:
    title: Exchange delivered items
    ask: &swap_questions
      replacements: Which would you like instead?
      payment: Which payment method should settle the difference?
    confirm: |
      Exchange these from order {{ order.id }}?
      {{ "swaps" | text(items=items, replacements=replacements, payment=payment) }}
      An order can be returned or exchanged only once, so check that nothing is missing.
    receipt: The exchange for order {{ result.id }} is requested. An email will tell you how to send the items back.
  modify_items:
    title: Change items before they ship
    ask: *swap_questions
    confirm: |
      Change these in order {{ order.id }}?
      {{ "swaps" | text(items=items, replacements=replacements, payment=payment) }}
      After this the order cannot be changed or cancelled, so check that nothing is missing.
    receipt: The items in order {{ result.id }} are changed.
  change_payment:
    title: Change how an order is paid
    confirm: Charge {{ "usd" | text(value=order.total) }} for order {{ order.id }} to {{ payment }}, and refund the first payment?
    receipt: Order {{ result.id }} is now paid with {{ payment }}. {{ "refund_time" | text }}
  change_order_address:
    title: Change an order's address
    confirm: >
      Send order {{ order.id }} to
      {{ "address" | text(street=street, suite=suite, city=city, state=state, zip=zip, country=country) }}?
    receipt: Order {{ result.id }} will go to {{ result.address }}.
  change_default_address:
    title: Change your default address
    confirm: >
      Change your default address to
      {{ "address" | text(street=street, suite=suite, city=city, state=state, zip=zip, country=country) }}?
    receipt: Your default address is now {{ result.address }}.

reasons:
  no_account: The shop has no account under your user id.
  not_pending: Only a pending order can be cancelled or changed, and the status of {{ number }} is "{{ status }}".
  not_delivered: Only a delivered order can be returned or exchanged, and the status of {{ number }} is "{{ status }}".
  not_in_order: That item is not in order {{ number }}.
  too_many: Order {{ number }} does not hold that many of that item.
  not_a_variant: The {{ product }} can only be swapped for a different option of the same product.
  out_of_stock: That option of the {{ product }} is out of stock.
  refund_elsewhere: A refund can only go to the original payment method or to a gift card.
  same_payment: The order is already paid that way.
  low_balance: The gift card holds {{ "usd" | text(value=balance) }}, which does not cover {{ "usd" | text(value=amount) }}.
