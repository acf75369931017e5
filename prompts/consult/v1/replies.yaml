# What customers read.
welcome:
  en: Tell me what bothers you, and I will show procedures, clinics, prices, doctors and reviews. I give information, not medical advice. The catalogue that comes with Handrail is fictional.
  ko: 고민을 말씀해 주시면 시술, 병원, 가격, 의사, 후기를 보여 드립니다. 정보 안내이며 의학적 조언이 아닙니다. Handrail에 들어 있는 목록은 가상의 데이터입니다.

hints:
  en: |
    My eyes look tired
    Jaw botox in Gangnam under 200,000 won
  ko: |
    모공이 고민이에요
    울쎄라 후기 보여줘

consult:
  ask_concern:
    en: What would you like to change? Tell me in a few words, or choose a part.
    ko: 어떤 점이 고민이세요? 짧게 말씀하시거나 부위를 골라 주세요.
  book_what:
    en: Let's find something to book first. Name a procedure or a clinic, or choose a part.
    ko: 먼저 예약할 시술을 찾아볼게요. 시술이나 병원 이름을 말씀하시거나 부위를 골라 주세요.
  unlisted_place:
    en: >-
      I have no area by that name. These are the areas with listed clinics:
    ko: 해당 지역은 목록에 없습니다. 등록된 지역은 다음과 같습니다.
  unlisted_position:
    en: The last list had only {{ count }}. Which one do you mean?
    ko: 방금 목록에는 {{ count }}건만 있습니다. 어느 것을 말씀하시나요?
  more_reviews:
    en: I show a few reviews at a time. For others, name a clinic, a procedure or a topic, as in "reviews about waiting".
    ko: 후기는 한 번에 몇 건만 보여 드립니다. 다른 후기는 "대기 시간 후기"처럼 병원, 시술, 주제를 말씀해 주세요.
  book_next:
    en: I will deal with the withdrawal first. Please ask for the new booking after it.
    ko: 취소부터 진행하겠습니다. 새 예약은 그다음에 다시 말씀해 주세요.
  not_booked:
    en: OK, I have not made a new request. Any that you made earlier stands until you ask me to cancel it.
    ko: 알겠습니다. 새로 예약을 요청하지 않았습니다. 이미 하신 요청은 취소를 말씀하시기 전까지 유지됩니다.
  not_withdrawn:
    en: OK, I have not withdrawn anything just now.
    ko: 알겠습니다. 이번에는 아무것도 취소하지 않았습니다.
  to_move:
    en: To change a request, withdraw it and make a new one.
    ko: 요청을 바꾸려면 철회한 뒤 새로 요청해 주세요.
  welcome:
    en: You're welcome. Ask again any time.
    ko: 감사합니다. 궁금한 점이 생기면 언제든 물어보세요.
  remarks:
    en: |
      {% if 'wants_ranking' in remarks %}
      I don't rank or recommend clinics or doctors, but I can list them.
      {% endif %}
      {% if 'wants_diagnosis' in remarks %}
      I cannot tell what you have or what causes it; that takes an examination by a doctor.
      {% endif %}
      {% if 'wants_summary' in remarks %}
      I don't summarise reviews, but you can read them yourself.
      {% endif %}
      {% if 'other_condition' in remarks %}
      I cannot search by hours, parking, languages or payment terms, so please ask the clinic about those.
      {% endif %}
      {% if 'foreign_money' in remarks %}
      Prices are in won, so I have not used that amount.
      {% endif %}
      {% if 'no_list' in remarks %}
      There is no list to pick from yet, so I could not tell which one you mean.
      {% endif %}
      {% if 'reviews_anywhere' in remarks %}
      Reviews can be narrowed by clinic or procedure, but not by area or price.
      {% endif %}
      {% if 'no_doctor' in remarks %}
      A request cannot name a doctor, so please tell the clinic whom you would like to see.
      {% endif %}
      {% if 'one_procedure' in remarks %}
      I search for one procedure at a time. Pick one, and any area or budget that you gave will apply to it alone.
      {% endif %}
      {% if 'one_clinic' in remarks %}
      I look up one clinic at a time, starting with the first you named.
      {% endif %}
      {% if 'wants_clearance' in remarks %}
      Whether a procedure is safe with your health, age or medicines is for a doctor to say. Tell them before any treatment.
      {% endif %}
      {% if 'other_filter' in remarks %}
      I cannot filter or sort by experience, pain, approval, rating, distance or highest price, so that condition is not applied.
      {% endif %}
      {% if 'not_clinic' in remarks %}
      I cannot leave a clinic out of a search, so it may still be listed.
      {% endif %}
      {% if 'speciality' in remarks %}
      I cannot narrow a list to one speciality, so please check it on each card.
      {% endif %}
      {% if 'contact' in remarks %}
      I have clinics' addresses, but not their phone numbers or websites.
      {% endif %}
      {% if 'not_surgery' in remarks %}
      I have left out what the catalogue describes as surgery.
      {% endif %}
      {% if 'not_injection' in remarks %}
      I have left out what the catalogue describes as done with injections or needles.
      {% endif %}
      {% if 'any_downtime' in remarks %}
      I have not left anything out for its downtime. For that, say "no downtime" or "3 days of downtime at most".
      {% endif %}
      {% if 'told_gender' in remarks %}
      I took the doctor's gender that you mentioned as part of what happened, and not as a wish. If it is one, say "female doctors" or "male doctors".
      {% endif %}
      {% if 'named_anyway' in remarks %}
      What you named is done in a way that you ruled out. I have kept it because you named it.
      {% endif %}
      {% if 'others' in remarks %}
      I have left out the procedure that came up, and looked for others.
      {% endif %}
      {% if 'nothing_left' in remarks %}
      The catalogue has no other procedure for that.
      {% endif %}
      {% set days = kept | map(attribute='downtime_days') | select | max | default(0) %}
      {% if 'longer_downtime' in remarks %}
      Nothing listed for that has so little downtime. The shortest is about {{ days }} day{{ 's' if days > 1 }}.
      {% elif 'downtime' in remarks %}
      I have kept to procedures that usually have {{ 'at most %d day%s of' % (days, 's' * (days > 1)) if days else 'little or no' }} downtime.
      {% endif %}
      {% if 'vague_at' in remarks %}
      A request holds an exact time or none. To add one, name it, as in "3 pm".
      {% endif %}
      {% if 'doctors_any_price' in remarks %}
      Doctors cannot be narrowed by price, so I have kept your budget for clinics and menus.
      {% endif %}
      {{ 'What would you like to change? Tell me in a few words, or choose a part.' if asks }}
    ko: |
      {% if 'wants_ranking' in remarks %}
      병원이나 의사를 추천하거나 순위를 매기지는 않고, 조건에 맞는 목록을 보여 드립니다.
      {% endif %}
      {% if 'wants_diagnosis' in remarks %}
      어떤 상태인지, 원인이 무엇인지는 의사의 진찰로만 알 수 있습니다.
      {% endif %}
      {% if 'wants_summary' in remarks %}
      후기는 요약하지 않으며 직접 읽어 보실 수 있습니다.
      {% endif %}
      {% if 'other_condition' in remarks %}
      진료 시간, 주차, 외국어, 결제 조건으로는 검색할 수 없으니 병원에 확인해 주세요.
      {% endif %}
      {% if 'foreign_money' in remarks %}
      가격은 원화 기준이어서 말씀하신 금액은 반영하지 않았습니다.
      {% endif %}
      {% if 'no_list' in remarks %}
      아직 고를 목록이 없어 말씀하신 순서는 반영하지 못했습니다.
      {% endif %}
      {% if 'reviews_anywhere' in remarks %}
      후기는 병원과 시술로만 좁힐 수 있고 지역이나 가격으로는 좁힐 수 없습니다.
      {% endif %}
      {% if 'no_doctor' in remarks %}
      예약 요청에는 의사를 지정할 수 없으니 원하시는 의사는 병원에 말씀해 주세요.
      {% endif %}
      {% if 'one_procedure' in remarks %}
      시술은 한 번에 하나씩 찾습니다. 하나를 고르시면 말씀하신 지역과 예산을 그 시술에만 적용합니다.
      {% endif %}
      {% if 'one_clinic' in remarks %}
      병원은 한 번에 한 곳씩, 먼저 말씀하신 곳부터 보여 드립니다.
      {% endif %}
      {% if 'wants_clearance' in remarks %}
      건강 상태나 나이, 복용 중인 약에 따라 시술이 안전한지는 의사가 판단합니다. 시술 전에 꼭 알려 주세요.
      {% endif %}
      {% if 'other_filter' in remarks %}
      경력, 통증, 허가 여부, 평점, 거리, 높은 가격순으로는 거르거나 정렬할 수 없어 그 조건은 반영하지 않았습니다.
      {% endif %}
      {% if 'not_clinic' in remarks %}
      특정 병원을 빼고 검색할 수는 없어 목록에 나올 수 있습니다.
      {% endif %}
      {% if 'speciality' in remarks %}
      진료 과목으로는 목록을 좁힐 수 없으니 카드에서 확인해 주세요.
      {% endif %}
      {% if 'contact' in remarks %}
      병원 주소는 안내할 수 있지만 전화번호와 홈페이지 정보는 없습니다.
      {% endif %}
      {% if 'not_surgery' in remarks %}
      목록에 수술로 설명된 것은 뺐습니다.
      {% endif %}
      {% if 'not_injection' in remarks %}
      목록에 주사나 바늘을 쓴다고 설명된 것은 뺐습니다.
      {% endif %}
      {% if 'any_downtime' in remarks %}
      회복 기간으로는 거르지 않았습니다. 원하시면 "다운타임 없는 시술"이나 "회복 기간 3일 이내"처럼 말씀해 주세요.
      {% endif %}
      {% if 'told_gender' in remarks %}
      말씀하신 의사의 성별은 지난 일로 보고 조건에 넣지 않았습니다. 원하시면 "여의사"나 "남자 의사"라고 말씀해 주세요.
      {% endif %}
      {% if 'named_anyway' in remarks %}
      말씀하신 시술은 원하지 않으신 방식으로 하지만, 직접 말씀하셔서 빼지 않았습니다.
      {% endif %}
      {% if 'others' in remarks %}
      앞서 나온 시술은 빼고 다른 시술을 찾았습니다.
      {% endif %}
      {% if 'nothing_left' in remarks %}
      그 고민에 해당하는 다른 시술은 목록에 없습니다.
      {% endif %}
      {% set days = kept | map(attribute='downtime_days') | select | max | default(0) %}
      {% if 'longer_downtime' in remarks %}
      회복 기간이 그만큼 짧은 시술은 목록에 없고, 가장 짧은 것이 보통 {{ days }}일 정도입니다.
      {% elif 'downtime' in remarks %}
      회복 기간이 보통 {{ '%d일 이내인' % days if days else '거의 없는' }} 시술만 골랐습니다.
      {% endif %}
      {% if 'vague_at' in remarks %}
      예약 요청에는 정확한 시각만 넣을 수 있습니다. 원하시면 "오후 3시"처럼 말씀해 주세요.
      {% endif %}
      {% if 'doctors_any_price' in remarks %}
      의사는 가격으로 좁힐 수 없어, 예산은 병원과 메뉴를 찾을 때 반영합니다.
      {% endif %}
      {{ '어떤 점이 고민이세요? 짧게 말씀하시거나 부위를 골라 주세요.' if asks }}

taps:
  part:
    en: >-
      {{ part.part or 'Other' }}
    ko: >-
      {{ part.part_ko or '기타' }}
  area: '{{ area }}'
  clinics_for:
    en: >-
      Find clinics: {{ procedure }}
    ko: >-
      병원 찾기: {{ procedure }}
  menus_at:
    en: >-
      Menus at {{ clinic }}
    ko: >-
      {{ clinic }} 메뉴
  menus_with:
    en: >-
      Menus at {{ doctor.clinic }}
    ko: >-
      {{ doctor.clinic_ko }} 메뉴
  book:
    en: >-
      Book {{ menu }}
    ko: >-
      예약 요청: {{ menu }}
  menus: {en: Menus, ko: 메뉴 보기}
  doctors: {en: Doctors, ko: 의사 보기}
  reviews: {en: Reviews, ko: 후기 보기}
  more: {en: Show more, ko: 더 보기}
  any_price: {en: Any price, ko: 가격 제한 없이}
  any_area: {en: Any area, ko: 모든 지역에서}
  other_clinics: {en: Other clinics, ko: 다른 병원 찾기}

params:
  budget: {en: the budget in won, ko: 예산(원)}

reasons:
  no_such_name:
    en: I have no clinic or doctor by that name.
    ko: 그 이름의 병원이나 의사는 목록에 없습니다.
  not_found:
    en: >-
      I have no such {{ noun }} on my list.
    ko: >-
      해당하는 {{ noun }} 정보가 목록에 없습니다.

tools:
  list_catalogue:
    title: {en: read the catalogue, ko: 목록 조회}
  search_procedures:
    title: {en: look up procedures, ko: 시술 검색}
    receipt:
      en: General information, in catalogue order. Results vary, and only a doctor can say what suits you.
      ko: 일반적인 정보이며 목록 순서대로 보여 드립니다. 결과에는 개인차가 있고, 본인에게 맞는지는 의사가 판단합니다.
    empty: {en: I found no procedure for that., ko: 해당하는 시술을 찾지 못했습니다.}
  search_clinics:
    title: {en: find clinics, ko: 병원 검색}
    receipt:
      en: >-
        Clinics{% if procedure %} for {{ procedure }}{% endif %}{% if name %} named “{{ name }}”{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if budget and procedure and budget < 999999999 %}, up to {{ budget | won }}{% endif %}. Lowest listed price first; this is not a ranking.{% if result[0].matches > result | length %} Showing {{ result[0].place }}–{{ result[-1].place }} of {{ result[0].matches }}.{% endif %}
      ko: >-
        병원 검색 결과입니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if budget and procedure and budget < 999999999 %} · {{ budget | won }} 이하{% endif %}). 등록 가격이 낮은 순이며 순위가 아닙니다.{% if result[0].matches > result | length %} 전체 {{ result[0].matches }}건 중 {{ result[0].place }}~{{ result[-1].place }}번째입니다.{% endif %}
    empty:
      en: >-
        I found no {{ 'more ' if page > 1 }}clinics{% if procedure %} for {{ procedure }}{% endif %}{% if name %} named “{{ name }}”{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if budget and procedure and budget < 999999999 %}, up to {{ budget | won }}{% endif %}.
      ko: >-
        조건에 맞는 병원 정보가 {{ '더 ' if page > 1 }}없습니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if budget and procedure and budget < 999999999 %} · {{ budget | won }} 이하{% endif %}).
    ask: &ask
      area: {en: 'Which area suits you?', ko: '어느 지역이 편하세요?'}
      budget: {en: 'What is the most you would like to spend?', ko: '예산은 최대 얼마로 생각하세요?'}
      procedure: {en: 'Which procedure is it for?', ko: '어떤 시술로 알아볼까요?'}
    choices: &choices
      budget:
        en: ['₩100,000', '₩300,000', '₩500,000', '₩1,000,000', '₩3,000,000', No limit = 999999999]
        ko: [10만 원, 30만 원, 50만 원, 100만 원, 300만 원, 제한 없음 = 999999999]
  search_menus:
    title: {en: find menus, ko: 메뉴 검색}
    receipt:
      en: >-
        Menus{% if procedure %} for {{ procedure }}{% endif %}{% if name %} at {{ name }}{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if budget and budget < 999999999 %}, up to {{ budget | won }}{% endif %}. Lowest listed price first; this is not a ranking.{% if result[0].matches > result | length %} Showing {{ result[0].place }}–{{ result[-1].place }} of {{ result[0].matches }}.{% endif %}
      ko: >-
        메뉴 검색 결과입니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if budget and budget < 999999999 %} · {{ budget | won }} 이하{% endif %}). 등록 가격이 낮은 순이며 순위가 아닙니다.{% if result[0].matches > result | length %} 전체 {{ result[0].matches }}건 중 {{ result[0].place }}~{{ result[-1].place }}번째입니다.{% endif %}
    empty:
      en: >-
        I found no {{ 'more ' if page > 1 }}menus{% if procedure %} for {{ procedure }}{% endif %}{% if name %} at {{ name }}{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if budget and budget < 999999999 %}, up to {{ budget | won }}{% endif %}.
      ko: >-
        조건에 맞는 메뉴 정보가 {{ '더 ' if page > 1 }}없습니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if budget and budget < 999999999 %} · {{ budget | won }} 이하{% endif %}).
    ask: *ask
    choices: *choices
  search_doctors:
    title: {en: find doctors, ko: 의사 검색}
    receipt:
      en: >-
        Doctors{% if name %} at {{ name }}{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if procedure %} whose clinic offers {{ procedure }}{% endif %}{% if gender %} ({{ gender | word }}){% endif %}. In catalogue order; this is not a ranking.{% if result[0].matches > result | length %} Showing {{ result[0].place }}–{{ result[-1].place }} of {{ result[0].matches }}.{% endif %}
      ko: >-
        의사 검색 결과입니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if gender %} · {{ gender | word }}{% endif %}). 등록 순이며 순위가 아닙니다.{% if result[0].matches > result | length %} 전체 {{ result[0].matches }}건 중 {{ result[0].place }}~{{ result[-1].place }}번째입니다.{% endif %}
    empty:
      en: >-
        I found no {{ 'more ' if page > 1 }}doctors{% if name %} at {{ name }}{% elif area and area[0].id != '*' %} in {{ area }}{% endif %}{% if procedure %} whose clinic offers {{ procedure }}{% endif %}{% if gender %} ({{ gender | word }}){% endif %}.
      ko: >-
        조건에 맞는 의사 정보가 {{ '더 ' if page > 1 }}없습니다({% if procedure %}{{ procedure }} · {% endif %}{% if name %}{{ name }}{% else %}{{ area }}{% endif %}{% if gender %} · {{ gender | word }}{% endif %}).
    ask: *ask
  search_reviews:
    title: {en: find reviews, ko: 후기 검색}
    receipt:
      en: >-
        {% if among and not name %}Reviews of the clinics above, {% if query %}closest to your words first{% else %}in the same order{% if procedure %}, about {{ procedure }} where there is one{% endif %}{% endif %}{% else
        %}Reviews{% if procedure %} of {{ procedure }}{% endif %}{% if name %} at {{ name }}{% endif %}, {{ 'closest to your words' if query else 'newest' }} first{% endif %}, whatever their rating. Each is one person's experience.
      ko: >-
        {% if among and not name %}위 병원들의 후기입니다.{% if procedure and not query %} {{ procedure }} 후기가 없는 병원은 다른 시술의 후기를 보여 드립니다.{% endif %}{% else
        %}{% if name %}{{ name }} {% endif %}{% if procedure %}{{ procedure }} {% endif %}후기입니다.{% endif %} 평점과 무관하게 {{ '말씀과 가까운' if query else '병원 목록' if among and not name else '최신' }} 순이며, 개인의 경험입니다.
    empty:
      en: >-
        I found no reviews{% if procedure %} of {{ procedure }}{% endif %}{{ ' for that clinic' if name else ' for those clinics' if among }}.
      ko: >-
        {{ '해당 병원의 ' if name or among }}{% if procedure %}{{ procedure }} {% endif %}후기가 없습니다.
  request_booking:
    title: {en: request a booking, ko: 예약 요청}
    ask:
      menu:
        en: Which menu would you like to book?
        ko: 어느 메뉴로 예약을 요청할까요?
      day:
        en: Which day would you like to visit?
        ko: 어느 날 방문하고 싶으세요?
    choices:
      day:
        en: |
          Tomorrow
          Next Monday
          Next Saturday
        ko: |
          내일
          다음 주 월요일
          다음 주 토요일
    confirm:
      en: >-
        Request a consultation at {{ menu.clinic }} on {{ day }}{% if at %} at {{ at }}{% endif %}, for {{ menu.name }} at {{ menu.price | won }}? Nothing is charged.
      ko: >-
        {{ day }}{% if at %} {{ at }}{% endif %}에 {{ menu.clinic_ko }} 상담 예약을 요청할까요? 메뉴는 {{ menu.name_ko }}, {{ menu.price | won }}이며 지금 결제되지는 않습니다.
    revised:
      en: This menu has changed since you saw it, so please check it again.
      ko: 보신 뒤에 메뉴 내용이 바뀌었으니 다시 확인해 주세요.
    receipt:
      en: >-
        Your request {{ result.id }} is saved for {{ result.clinic }} on {{ result.day }}. It is not an appointment until the clinic confirms it.
      ko: >-
        {{ result.clinic_ko }} {{ result.day }} 예약 요청을 저장했습니다(요청 번호 {{ result.id }}). 병원이 확인해야 예약이 확정됩니다.
    not_found:
      en: No listed menu fits that procedure, place and budget. Try another area or a higher budget.
      ko: 그 시술, 지역, 예산에 맞는 메뉴가 없습니다. 지역이나 예산을 바꿔 보세요.
    past:
      en: That time has passed. Tell me a later day, and I will ask again.
      ko: 이미 지난 시간입니다. 이후 날짜로 다시 말씀해 주세요.
    too_far:
      en: >-
        I can take requests up to {{ days }} days ahead.
      ko: >-
        예약 요청은 {{ days }}일 이내만 가능합니다.
    already_requested:
      en: >-
        You already have request {{ id }} for that menu on that day.
      ko: >-
        같은 날 같은 메뉴로 이미 요청하셨습니다(요청 번호 {{ id }}).
    gone:
      en: That menu is no longer listed, so I have not requested it.
      ko: 그 메뉴는 더 이상 목록에 없어 요청하지 않았습니다.
  list_requests:
    title: {en: list your booking requests, ko: 예약 요청 조회}
    receipt:
      en: >-
        Your booking requests:
      ko: 예약 요청 내역입니다.
    empty: {en: You have no booking requests., ko: 예약 요청 내역이 없습니다.}
  withdraw_request:
    title: {en: withdraw a booking request, ko: 예약 요청 철회}
    confirm:
      en: >-
        Withdraw (cancel) your request for {{ booking }}?
      ko: >-
        예약 요청을 취소할까요? {{ booking }}
    receipt:
      en: >-
        Request {{ booking.id }} is withdrawn.
      ko: >-
        예약 요청을 취소했습니다(요청 번호 {{ booking.id }}).
    not_found: {en: You have no booking request that matches., ko: 해당하는 예약 요청이 없습니다.}
    gone: {en: That request had already been withdrawn., ko: 이미 취소된 요청입니다.}

values:
  female: {en: female, ko: 여성}
  male: {en: male, ko: 남성}
