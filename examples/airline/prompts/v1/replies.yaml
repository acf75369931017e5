# Pieces that other texts insert.
usd: "${{ '{:,}'.format(value) }}"
bags: "{{ count or 'no' }} checked bag{{ 's' if count != 1 }}"
length: "{{ minutes // 60 }} h{{ ' %d min' % (minutes % 60) if minutes % 60 }}"
people: >-
  {% for each in passengers %}{{ each.first_name }} {{ each.last_name }} (born {{ each.date_of_birth.strftime("%d %b %Y").lstrip("0") }}){{ ", " if loop.revindex > 2 else " and " if not loop.last }}{% endfor %}
method: >-
  {% if source == "credit_card" %}{{ brand | title }} ending {{ last_four }}{% else %}{{ source | word }} {{ id.rpartition("_")[2] }}{% endif %}
shares: >-
  {% for each in shares %}{{ "usd" | text(value=each.amount | abs) }} {{ way if each.amount > 0 else "less an earlier refund to" }} your
  {{ "method" | text(id=each.method, source=each.source, brand=each.brand, last_four=each.last_four) }}{% if each.forfeited %}
  (its remaining {{ "usd" | text(value=each.forfeited) }} will be lost){% endif %}{{ ", " if loop.revindex > 2 else " and " if not loop.last }}{% endfor %}
settled: >-
  {% if total > 0 %}I will charge {{ "usd" | text(value=total) }} to your {{ payment }}.
  {%- elif total < 0 %}I will refund {{ "usd" | text(value=-total) }} to your {{ payment }}.
  {%- else %}There is nothing to pay.{% endif %}
fares: >-
  Basic economy {{ "usd" | text(value=fares.basic_economy) }} ({{ seats.basic_economy }} left),
  economy {{ "usd" | text(value=fares.economy) }} ({{ seats.economy }} left),
  business {{ "usd" | text(value=fares.business) }} ({{ seats.business }} left)

formats:
  date: EEE d MMM

values:
  one_way: one way
  change_of_plan: a change of plans
  airline_cancelled: a flight cancelled by the airline
  health: health reasons
  weather: the weather

records:
  profile:
    label: "{{ first_name }} {{ last_name }}, {{ membership }} member"
  payment_method:
    label: "{{ 'method' | text(id=id, source=source, brand=brand, last_four=last_four) }}"
    details: "{{ 'Balance ' ~ 'usd' | text(value=balance) if balance is not none }}"
  flight:
    label: "{{ number }}, {{ origin }} to {{ destination }}, {{ departs }} to {{ arrives.time() }}{{ ' the next day' if arrives.date() > departs.date() }}"
    details: "{{ 'fares' | text(fares=fares, seats=seats) if fares else status | capitalize }}"
  connection:
    label: "{{ numbers | join(' and ') }} via {{ via }}, {{ 'length' | text(minutes=minutes) }} in all"
    details: |
      {% for flight in flights %}
      {{ flight }}
      {% endfor %}
      {{ "fares" | text(fares=fares, seats=seats) }}
  reservation:
    label: "{{ id }}, {{ origin }} to {{ destination }}, {{ legs[0].day }}{{ ' (cancelled)' if status == 'cancelled' }}"
    details: |
      {{ cabin | word | capitalize }}, {{ trip | word }}, {{ "bags" | text(count=bags) }}, {{ "insured" if insured else "not insured" }}
      {% for flight in flights %}
      {{ flight }}{{ " (" ~ flight.status ~ ")" if flight.status != "available" }}
      {% endfor %}
      {{ "people" | text(passengers=passengers) }}

tools:
  search_direct_flights:
    title: search for flights
    empty: There is no nonstop flight on sale from {{ origin | upper }} to {{ destination | upper }} on {{ day }}.
  search_one_stop_flights:
    title: search for flights
    empty: There is no one-stop journey on sale from {{ origin | upper }} to {{ destination | upper }} on {{ day }}.
  book_trip:
    title: book the trip
    confirm: |
      Here is your {{ "round trip" if inbound else "one-way trip" }} in {{ cabin | word }}:
      {% for flight in outbound + (inbound or []) %}
      - {{ flight }}
      {% endfor %}
      It is for {{ "people" | text(passengers=passengers) }}, with {{ "bags" | text(count=bags) }} and {{ "travel insurance" if insurance else "no insurance" }}.
      The total is {{ "usd" | text(value=terms.total) }}{% if terms.total != terms.fares %} ({{ "usd" | text(value=terms.fares) }} in fares{{ ", " ~ "usd" | text(value=terms.bag_fee) ~ " for bags" if terms.bag_fee }}{{ ", " ~ "usd" | text(value=terms.insurance_fee) ~ " for insurance" if insurance }}){% endif %}: {{ "shares" | text(shares=terms.shares, way="from") if payments }}.
      Shall I book it?
    receipt: You are booked. Your reservation is {{ result.id }}, and you paid {{ "usd" | text(value=result.total_paid) }}.
    ask:
      outbound: Which flight would you like?
      cabin: Which cabin would you like?
      bags: How many checked bags will you have in all?
      insurance: Would you like travel insurance? It is $30 a passenger, and refunds the trip if you cancel for health or weather reasons.
      payments.method: How would you like to pay?
  change_flights:
    title: change the flights
    confirm: |
      Reservation {{ reservation.id }} would have these flights, in {{ (cabin or reservation.cabin) | word }}:
      {% for flight in flights %}
      - {{ flight }}{{ " (as now)" if flight.id in reservation.flights | map(attribute="id") }}
      {% endfor %}
      {{ "settled" | text(total=terms.total, payment=payment) }} Shall I make the change?
    receipt: Reservation {{ result.id }} now has its new flights. {{ "moved" | text(total=result.total_paid - reservation.total_paid, payment=payment) }}
    ask: &pay
      payment: Which card should I use for the difference?
  change_cabin:
    title: change the cabin
    confirm: >-
      I can move reservation {{ reservation.id }} from {{ reservation.cabin | word }} to {{ cabin | word }}, on the same flights.
      {{ "settled" | text(total=terms.total, payment=payment) }} Shall I make the change?
    receipt: Reservation {{ result.id }} is now in {{ result.cabin | word }}. {{ "moved" | text(total=result.total_paid - reservation.total_paid, payment=payment) }}
    ask: *pay
  add_bags:
    title: add the bags
    confirm: >-
      I can add {{ "bags" | text(count=total_bags - reservation.bags) }} to reservation {{ reservation.id }}{{ ", making " ~ total_bags if reservation.bags }}.
      {{ "settled" | text(total=terms.total, payment=payment) }} Shall I add {{ "it" if total_bags - reservation.bags == 1 else "them" }}?
    receipt: Reservation {{ result.id }} now has {{ "bags" | text(count=result.bags) }}. {{ "moved" | text(total=result.total_paid - reservation.total_paid, payment=payment) }}
    ask:
      total_bags: How many checked bags would you like in all?
      payment: Each bag beyond your free allowance is $50. Which card should I use?
  change_passengers:
    title: change the passengers
    confirm: >-
      I can change reservation {{ reservation.id }} from {{ "people" | text(passengers=reservation.passengers) }}
      to {{ "people" | text(passengers=passengers) }}, at no charge. Shall I make the change?
    receipt: Reservation {{ result.id }} is now for {{ "people" | text(passengers=result.passengers) }}.
  cancel_reservation:
    title: cancel the reservation
    confirm: >-
      I can cancel reservation {{ reservation }}{{ ", for " ~ reason | word if reason != "other" else ", for the reason that you gave" }}.
      You would get back {{ "usd" | text(value=terms.refund) ~ ": " if terms.shares | length > 1 }}{{ "shares" | text(shares=terms.shares, way="to") }}.
      Shall I cancel it?
    receipt: >-
      Reservation {{ result.id }} is cancelled. Your refund of {{ "usd" | text(value=reservation.total_paid) }} will reach
      your original payment method in 5 to 7 business days.
    ask:
      reason: May I ask why you are cancelling?
  send_certificate:
    title: send a certificate
    confirm: >-
      I am sorry about the {{ complaint | word }} on reservation {{ reservation.id }}.
      I can add a travel certificate of {{ "usd" | text(value=terms.amount) }} to your profile. Would you like that?
    receipt: A travel certificate of {{ "usd" | text(value=result.balance) }} is now in your profile.

moved: >-
  {% if total > 0 %}I charged {{ "usd" | text(value=total) }} to your {{ payment }}.
  {%- elif total < 0 %}I refunded {{ "usd" | text(value=-total) }} to your {{ payment }}.
  {%- else %}There was nothing to pay.{% endif %}

reasons:
  no_airport: We do not fly there. Our airports are {{ served }}.
  no_flight: I cannot find that flight on that day.
  not_on_sale: Flight {{ number }} is no longer on sale for that day. Its status is “{{ status }}”.
  no_seats: Flight {{ number }} has {{ seats or "no" }} seat{{ "s" if seats != 1 }} left in {{ wanted | word }}, which is not enough.
  no_connection: Flight {{ second }} does not connect with {{ first }}. It must leave from where that one lands, and after it lands.
  give_inbound: That journey ends where it starts. For a round trip, I need to know which flights are the way back.
  not_round_trip: A round trip has to end at the airport where it began.
  too_many_methods: One reservation can be paid with at most one certificate, three gift cards and one credit card, each used once.
  low_balance: That {{ source | word }} holds {{ "usd" | text(value=balance) }}, which does not cover {{ "usd" | text(value=due) }}.
  wrong_total: The trip costs {{ "usd" | text(value=total) }}, but those payments come to {{ "usd" | text(value=given) }}.
  method_gone: That payment method is no longer in your profile.
  no_certificate: A certificate can only pay for a new booking. A change needs a credit card or a gift card.
  already_cancelled: Reservation {{ code }} has already been cancelled.
  no_change: That is how reservation {{ code }} already stands, so there is nothing to change.
  basic_economy: I am sorry, reservation {{ code }} is in basic economy, where flights cannot be changed.
  keep_flown: A flight that has already left has to stay on the reservation.
  same_route: I am sorry, the origin, destination and trip type of reservation {{ code }} cannot be changed.
  cabin_flown: I am sorry, the cabin of reservation {{ code }} cannot be changed, because one of its flights has already left.
  bags_only_added: Reservation {{ code }} has {{ "bags" | text(count=bags) }}. I can add bags, but I cannot remove any.
  same_number: Reservation {{ code }} is for {{ count }}. I can change who travels, but nobody here can change how many.
  cancel_flown: A flight on reservation {{ code }} has already left, so a colleague has to handle its cancellation.
  not_cancellable: >-
    I am sorry, I cannot cancel reservation {{ code }}. It was booked more than 24 hours ago, it is not in business,
    it has no insurance, and we have not cancelled any of its flights.
  not_covered: >-
    I am sorry, I cannot cancel reservation {{ code }}. It was booked more than 24 hours ago,
    and its insurance covers only health and weather reasons.
  not_compensated: I am sorry, we can only offer compensation to silver and gold members, or on insured or business trips.
  none_cancelled: Our records show no cancelled flight on reservation {{ code }}, so I cannot offer a certificate for that.
  none_delayed: Our records show no delayed flight on reservation {{ code }}, so I cannot offer a certificate for that.
  change_first: I am sorry, for a delay I can only offer a certificate once the reservation has been changed or cancelled.
  already_compensated: You have already had a certificate for reservation {{ code }}.

ticket:
  opened: I am transferring you to a human agent (ticket {{ ticket }}). Please hold on.

urgent:
  medical: This could be an emergency. Call 911 now, or go to the nearest emergency room. Do not wait for a reply here.
  self_harm: Your safety matters, and you do not have to face this alone. Call or text 988 at any hour, or call 911 if you are in danger now.
  unspecified: This could be an emergency. If anyone's life or health is in danger, call 911 now. You can also call or text 988 at any hour.
