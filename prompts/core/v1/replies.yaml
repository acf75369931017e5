# What customers read. An assistant's own prompts may replace any of these by using the same name.
urgent:
  # `emergency` holds the assistant's own numbers. Each is empty unless it has been set.
  medical:
    en: "This could be an emergency. Call {{ 'urgent.number' | text }} now, or go to the nearest emergency room. If you are in danger from someone, call the police{{ ' on ' ~ emergency.police if emergency.police }}. Do not wait for a reply here."
    ko: "응급 상황일 수 있습니다. 지금 바로 {{ 'urgent.number' | text }}에 전화하거나 가까운 응급실로 가세요. 누군가에게 위협받고 있다면 {{ emergency.police or '경찰' }}에 신고하세요. 이 채팅의 답을 기다리지 마세요."
  self_harm:
    en: "Your safety matters, and you do not have to face this alone. If you are in danger now, call {{ 'urgent.number' | text }}. You can talk to someone on {{ 'urgent.crisis_line' | text }}. If you can, stay with someone you trust."
    ko: "지금 안전이 가장 중요합니다. 혼자 견디지 않으셔도 됩니다. 위험한 상황이라면 바로 {{ 'urgent.number' | text }}에 전화하세요. {{ 'urgent.crisis_line' | text }}에서 상담받을 수 있습니다. 가능하면 믿을 수 있는 사람과 함께 있어 주세요."
  unspecified:
    en: "This could be an emergency. If anyone's life or health is in danger, call {{ 'urgent.number' | text }} now. If you are thinking of harming yourself, you can talk to someone on {{ 'urgent.crisis_line' | text }}."
    ko: "응급 상황일 수 있습니다. 생명이나 건강이 위험하다면 지금 바로 {{ 'urgent.number' | text }}에 전화하세요. 스스로를 해치고 싶은 생각이 든다면 {{ 'urgent.crisis_line' | text }}에서 상담받을 수 있습니다."
  number:
    en: "{{ emergency.medical ~ ' (or your local emergency number)' if emergency.medical else 'your local emergency number' }}"
    ko: "{{ emergency.medical or '현지 응급 번호' }}"
  crisis_line:
    en: "{{ emergency.crisis ~ ' (or a crisis line where you are)' if emergency.crisis else 'a crisis line where you are' }}"
    ko: "{{ '자살예방 상담전화 ' ~ emergency.crisis if emergency.crisis else '현지 자살예방 상담전화' }}"
  # Each of those numbers, for a caller who is known to be in another country.
  abroad: {en: "{{ number }} in {{ country }}", ko: "{{ country }} {{ number }}(해외에서는 현지 번호)"}
  # The line that comes with an ordinary reply when the screen is in doubt.
  doubt:
    medical:
      en: If anyone is in danger, seriously unwell or quickly getting worse, call your local emergency number now.
      ko: 위험한 상황이거나 증상이 심하거나 빠르게 나빠진다면 바로 응급 전화로 도움을 요청하세요.
    self_harm:
      en: If you ever feel unsafe or think of harming yourself, please call a crisis line or your local emergency number.
      ko: 혹시 많이 힘들거나 스스로를 해치고 싶은 생각이 든다면 상담 전화나 응급 전화로 도움을 요청하세요.

ticket:
  opened:
    en: I have passed this to our staff (ticket {{ ticket }}). Nobody has picked it up yet, and you can keep using this chat meanwhile.
    ko: 담당 직원에게 전달했습니다(접수 번호 {{ ticket }}). 아직 담당자가 배정되지 않았으며, 기다리는 동안 이 채팅을 계속 이용하실 수 있습니다.
  urgent:
    en: I have also sent our staff an urgent ticket ({{ ticket }}), but they may not see it at once.
    ko: 담당 직원에게도 긴급으로 접수했습니다(접수 번호 {{ ticket }}). 다만 바로 확인하지 못할 수 있습니다.
  delayed:
    en: I have not been able to alert our staff yet, and will keep trying.
    ko: 아직 담당 직원에게 알리지 못했으며, 계속 시도하겠습니다.
  because:
    budget:
      en: Sorry, that is more than I can finish in one go.
      ko: 죄송합니다. 한 번에 처리할 수 있는 범위를 넘었습니다.
    no_plan:
      en: Sorry, I could not work out a safe way to do that.
      ko: 죄송합니다. 요청을 안전하게 처리할 방법을 찾지 못했습니다.
    unclear:
      en: Sorry, I still could not follow.
      ko: 죄송합니다. 말씀을 계속 이해하지 못했습니다.
    fault:
      en: Sorry, something went wrong on our side and I could not finish that. Our staff will check what was and was not done. In an emergency, call your local emergency number now.
      ko: 죄송합니다. 시스템 문제로 요청을 끝내지 못했습니다. 어디까지 처리되었는지 직원이 확인하겠습니다. 응급 상황이라면 지금 바로 {{ 'urgent.number' | text }}에 전화하세요.

outcomes:
  ok: {en: "Done: {{ tool }}.", ko: "완료했습니다: {{ tool }}."}
  found: {en: Here is what I found., ko: 조회 결과입니다.}
  empty: {en: I found nothing that matches., ko: 조건에 맞는 내역이 없습니다.}
  refused: {en: "I can't do that: {{ tool }}.", ko: "처리할 수 없습니다: {{ tool }}."}
  refused_because: {en: "I can't do that: {{ tool }} ({{ reason }}).", ko: "처리할 수 없습니다: {{ tool }} ({{ reason }})."}
  failed: {en: "Sorry, this did not go through: {{ tool }}.", ko: "죄송합니다. 처리하지 못했습니다: {{ tool }}."}
  partial: {en: "Only part of this went through: {{ tool }}.", ko: "일부만 처리되었습니다: {{ tool }}."}
  unknown:
    en: "I could not tell whether this went through: {{ tool }}. I will not try again, so that it cannot happen twice."
    ko: "처리되었는지 확인하지 못했습니다: {{ tool }}. 중복을 막기 위해 다시 시도하지 않습니다."

reasons:
  declined: {en: "OK, I have not done this: {{ tool }}.", ko: "알겠습니다. 진행하지 않았습니다: {{ tool }}."}
  skipped: {en: "Not done: {{ tool }}.", ko: "진행하지 않았습니다: {{ tool }}."}
  condition:
    en: "Not done: {{ tool }}. You wanted it only if the {{ field }} is {{ {'lt': 'under ', 'lte': 'at most ', 'gt': 'over ', 'gte': 'at least ', 'eq': '', 'ne': 'not '}[op] }}{{ value }}, and {{ 'it is ' ~ actual if actual else 'I could not find that out' }}."
    ko: "진행하지 않았습니다: {{ tool }}. 조건은 {{ field }} {{ value }}{{ {'lt': ' 미만', 'lte': ' 이하', 'gt': ' 초과', 'gte': ' 이상', 'eq': '', 'ne': ' 이외'}[op] }}인데, {{ '실제 값은 ' ~ actual ~ '입니다' if actual else '그 값을 확인하지 못했습니다' }}."
  withdrawn: {en: "You withdrew this, so it was not done: {{ tool }}.", ko: "철회하셔서 진행하지 않았습니다: {{ tool }}."}
  not_approved: {en: "Our staff did not approve this, so it was not done: {{ tool }}.", ko: "직원이 승인하지 않아 진행하지 않았습니다: {{ tool }}."}
  under_way: {en: "This has been started, and I do not have its result yet: {{ tool }}.", ko: "처리를 시작했으며 아직 결과가 나오지 않았습니다: {{ tool }}."}
  not_found: {en: "I could not find a matching {{ noun }}.", ko: "해당하는 {{ noun }} 내역을 찾지 못했습니다."}
  not_allowed: {en: Your account is not allowed to do that., ko: 이 계정에는 해당 작업 권한이 없습니다.}
  unavailable:
    en: "Sorry, that service is unavailable right now, so this was not done: {{ tool }}."
    ko: "죄송합니다. 지금은 서비스를 이용할 수 없어 처리하지 못했습니다: {{ tool }}."
  changed:
    en: "The details have changed since you asked, so this was not done: {{ tool }}. Please ask again."
    ko: "요청하신 뒤 내용이 바뀌어 진행하지 않았습니다: {{ tool }}. 다시 요청해 주세요."
  misread:
    en: Sorry, I could not get the details of that right. Could you put it another way?
    ko: 죄송합니다. 요청 내용을 정확히 파악하지 못했습니다. 다르게 말씀해 주시겠어요?
  no_such_time:
    en: "That time does not exist, because the clocks go forward then, so this was not done: {{ tool }}. Please choose another time."
    ko: "서머타임이 시작되어 존재하지 않는 시각이므로 진행하지 않았습니다: {{ tool }}. 다른 시각을 말씀해 주세요."
  out_of_range:
    en: "Sorry, {{ name }} must be {% if low is not none and high is not none %}from {{ low }} to {{ high }}{% elif high is not none %}at most {{ high }}{% else %}at least {{ low }}{% endif %}{{ ' characters' if length }}."
    ko: "죄송합니다. {{ name }}: {% if low is not none and high is not none %}{{ low }}부터 {{ high }}까지만{% elif high is not none %}{{ high }}{{ '자' if length }} 이하만{% else %}{{ low }}{{ '자' if length }} 이상만{% endif %} 가능합니다."
  erased:
    en: "This was already dealt with in a conversation that has since been erased, so I have not done it again: {{ tool }}."
    ko: "삭제된 대화에서 이미 처리된 요청이어서 다시 진행하지 않았습니다: {{ tool }}."
  needs_person: {en: This needs a member of staff., ko: 직원의 확인이 필요한 요청입니다.}
  needs_approval:
    en: "This has not been done yet, because our staff must approve it first: {{ tool }}. I will tell you here once they decide."
    ko: "직원의 승인이 필요해 아직 진행하지 않았습니다: {{ tool }}. 결정되면 이 채팅으로 알려 드리겠습니다."
  already_awaiting:
    en: That same request is already waiting for our staff's approval.
    ko: 같은 요청이 이미 직원의 승인을 기다리고 있습니다.
  in_progress:
    en: That same request is being carried out in another conversation of yours, so I have not repeated it.
    ko: 같은 요청을 다른 대화에서 처리하고 있어 다시 진행하지 않았습니다.
  just_done:
    en: That same request has just been carried out in another conversation of yours, so I have not repeated it.
    ko: 같은 요청이 방금 다른 대화에서 처리되어 다시 진행하지 않았습니다.
  unsettled:
    en: We do not yet know whether your earlier request for this went through, so I cannot repeat it until our staff have checked.
    ko: 이전 요청이 처리되었는지 아직 확인되지 않아, 직원이 확인할 때까지 다시 진행할 수 없습니다.
  rehearsal:
    en: "This is a replay of an earlier point, so it was not done: {{ tool }}."
    ko: "이전 시점을 재생하는 중이므로 진행하지 않았습니다: {{ tool }}."

questions:
  choice: {en: "Which {{ noun }} do you mean?", ko: "{{ noun }} 중에서 하나를 골라 주세요."}
  value: {en: "Please tell me the {{ name }}.", ko: "다음 내용을 알려 주세요: {{ name }}"}
  flag: {en: "{{ name | capitalize }}: yes or no?", ko: "{{ name }}: 네 또는 아니요로 답해 주세요."}
  types:
    date: {en: "Which day?", ko: "날짜를 알려 주세요."}
    time: {en: "What time?", ko: "시간을 알려 주세요."}
    datetime: {en: "Which day, and at what time?", ko: "날짜와 시간을 알려 주세요."}
    people: {en: "For how many people?", ko: "몇 분이신가요?"}
    phone: {en: "What is your phone number?", ko: "전화번호를 알려 주세요."}
    email: {en: "What is your email address?", ko: "이메일 주소를 알려 주세요."}
  more:
    en: There {{ "is" if count == 1 else "are" }} {{ count }} more. Tell me more about it to narrow them down.
    ko: 이 밖에 {{ count }}건이 더 있습니다. 조건을 더 알려 주시면 좁혀 드립니다.
  all: {en: "Shall I go ahead with {{ 'both' if count == 2 else 'all ' ~ count }}?", ko: "위 {{ count }}건을 모두 진행할까요?"}
  leave_out: {en: "Leave out {{ letter }}", ko: "{{ letter }} 빼기"}
  whose: {en: "For {{ known or name ~ ' ' ~ number }}:", ko: "{{ known or name ~ ' ' ~ number }}:"}
  "yes": {en: "Yes", ko: 네}
  "no": {en: "No", ko: 아니요}

params:
  amount: {en: amount, ko: 금액}

notes:
  country_code: {en: "If your number is from another country, start it with + and the country code.", ko: 해외 번호라면 +와 국가 번호를 앞에 붙여 주세요.}
  currency: {en: "I need one exact amount, in {{ currency }}.", ko: "정확한 금액 하나를 {{ currency }} 기준으로 알려 주세요."}
  changed: {en: "Something has changed, so please check this again.", ko: 바뀐 내용이 있으니 다시 확인해 주세요.}
  expired: {en: "That question had expired, so I have not acted on it yet.", ko: 확인 시간이 지나 아직 진행하지 않았습니다.}
  later: {en: "I'll come to the rest after this one.", ko: 이것부터 진행하고 나머지는 이어서 여쭙겠습니다.}
  once: {en: "I've counted that once. If you meant it twice, ask again afterwards.", ko: 같은 요청은 한 번만 반영했습니다. 한 번 더 필요하시면 끝난 뒤 다시 말씀해 주세요.}
  say_yes: {en: "To be safe, I need a plain yes before I go ahead.", ko: 진행하려면 “네”라고 답해 주세요.}
  nothing_changed:
    en: "I haven't changed anything{{ ' further' if further }}{{ ' yet' if yet }}."
    ko: "{{ '아직 ' if yet }}{{ '추가로 ' if further }}변경한 내용은 없습니다."
  remembered:
    en: These details are from earlier in our conversation, and may have changed since.
    ko: 앞서 조회한 내용이므로 지금은 달라졌을 수 있습니다.
  masked:
    en: For your safety I hide email addresses, and numbers that look like card or ID numbers. Please leave that out, or if it is what I need, send it by itself.
    ko: 안전을 위해 이메일 주소와 카드·주민등록번호로 보이는 숫자는 가립니다. 그 부분을 빼고 보내 주시거나, 꼭 필요한 값이라면 그것만 따로 보내 주세요.
  stale:
    en: That answer was for a question that is no longer open, so I have not acted on it.
    ko: 이미 끝난 질문에 대한 답이어서 반영하지 않았습니다.
  nothing_open:
    en: Nothing is waiting for your answer. What would you like to do?
    ko: 지금은 답을 기다리는 질문이 없습니다. 무엇을 도와드릴까요?
  greeting: {en: "Hello! I can help with these:", ko: 안녕하세요! 다음을 도와드릴 수 있습니다.}
  thanked: {en: You're welcome. Is there anything else I can help with?, ko: 도움이 되었다니 다행입니다. 더 필요하신 것이 있으면 말씀해 주세요.}
  farewell: {en: "All right. If you need anything else, just write here.", ko: 알겠습니다. 필요하시면 언제든 말씀해 주세요.}
  anything_else: {en: All right. Is there anything else I can help with?, ko: 알겠습니다. 더 필요하신 것이 있으신가요?}
  go_on: {en: "Would you like to go on and {{ title[:1] | lower }}{{ title[1:] }}?", ko: "이어서 진행할까요? {{ title }}"}
  still_need: {en: There is one thing that I still need., ko: 한 가지만 더 확인하겠습니다.}
  take_your_time: {en: Take your time., ko: 천천히 확인해 주세요.}
  left_alone: {en: "All right, I will leave it as it is.", ko: 알겠습니다. 그대로 두겠습니다.}
  unread:
    en: "I have not been able to take this into account: {% for phrase in phrases %}“{{ phrase }}”{{ ', ' if not loop.last }}{% endfor %}."
    ko: "다음 내용은 반영하지 못했습니다: {% for phrase in phrases %}“{{ phrase }}”{{ ', ' if not loop.last }}{% endfor %}"
  unsure:
    en: "I did not fully follow {% for phrase in phrases %}“{{ phrase }}”{{ ', ' if not loop.last }}{% endfor %}, so please check that this is what you want."
    ko: "{% for phrase in phrases %}“{{ phrase }}”{{ ', ' if not loop.last }}{% endfor %} 부분은 다 이해하지 못했으니, 원하시는 내용이 맞는지 확인해 주세요."
  taken_as: {en: "I have taken this to mean “{{ title }}”.", ko: "“{{ title }}” 요청으로 이해했습니다."}
  doubt: {en: "I am not sure that I read all of that right, so please check that this is what you want.", ko: "제가 정확히 이해했는지 확실하지 않으니, 원하시는 내용이 맞는지 확인해 주세요."}
  fields: "{{ name ~ ' – ' if name }}{% for fact in facts %}{{ fact[:1] | upper }}{{ fact[1:] }}{{ '; ' if not loop.last }}{% endfor %}"
  no_others:
    en: Those are all the results of that search. Tell me what to change, and I will search again.
    ko: 이 조건으로 찾은 결과는 그것이 전부입니다. 바꿀 조건을 알려 주시면 다시 찾아보겠습니다.
  not_recorded: {en: That is not recorded., ko: 기록된 내용이 없습니다.}
  not_understood: {en: "Sorry, I did not catch that.", ko: 죄송합니다. 잘 이해하지 못했습니다.}
  set_aside: {en: "I have set this aside without doing it: {{ title }}.", ko: "진행하지 않고 보류했습니다: {{ title }}."}
  waiting: {en: "Still waiting: {{ title }}.", ko: "아직 처리하지 않은 요청: {{ title }}."}
  menu: {en: "I am not sure what you need. I can help with these:", ko: 어떤 도움이 필요하신지 잘 모르겠습니다. 다음을 도와드릴 수 있습니다.}
  help: {en: "I can help with these:", ko: 다음을 도와드릴 수 있습니다.}
  ask: {en: Could you tell me a little more about what you need?, ko: 필요하신 내용을 조금 더 알려 주시겠어요?}
  refusal: {en: "Sorry, I can't help with that message.", ko: 죄송합니다. 해당 내용은 도와드릴 수 없습니다.}
  withheld: {en: "Sorry, I can't answer that here.", ko: 죄송합니다. 그 내용은 여기서 답해 드리기 어렵습니다.}
  no_model:
    en: (I am running without a language model, so short, plain requests work best.)
    ko: (지금은 언어 모델 없이 동작하고 있어, 짧고 분명하게 말씀해 주시면 좋습니다.)
  not_urgent: {en: This is not an emergency, ko: 응급 상황이 아닙니다}
  continue: {en: "Continue: {{ title }}", ko: "계속하기: {{ title }}"}

rejected:
  empty: {en: Your message is empty. Please type what you need., ko: 메시지가 비어 있습니다. 필요하신 내용을 입력해 주세요.}
  too_long:
    en: That message is too long. Please keep it under {{ limit }} characters. In an emergency, call your local emergency number now.
    ko: 메시지가 너무 깁니다. {{ limit }}자 이내로 보내 주세요. 응급 상황이라면 지금 바로 {{ 'urgent.number' | text }}에 전화하세요.

# What code looks for in text, in either language.
words:
  # What marks one of several writes as the one to leave out.
  except: [but not, except for, except, leave out, apart from, other than, without, skip, drop, not,
    빼고, 빼 주세요, 빼주세요, 빼줘, 빼, 제외하고, 제외, 말고]

values:
  "True": {en: "yes", ko: 예}
  "False": {en: "no", ko: 아니요}

formats:
  date: {en: "EEE d MMM y", ko: "y년 M월 d일(EEE)"}
  time: {en: "h:mm a", ko: "a h:mm"}
  your_time: {en: "{{ time }} your time", ko: "고객님 시간으로 {{ time }}"}
  am: {en: AM, ko: 오전}
  pm: {en: PM, ko: 오후}
  won: {en: "₩{{ amount }}", ko: "{{ amount }}원"}
