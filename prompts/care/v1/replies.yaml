welcome:
  en: Hello. I can help with your prescriptions and appointments, or put you in touch with our staff. In an emergency, call {{ 'urgent.number' | text }}.
  ko: 안녕하세요. 처방전과 진료 예약을 도와드리고, 필요하면 직원에게 연결해 드립니다. 응급 상황에서는 {{ 'urgent.number' | text }}에 전화하세요.
hints:
  en: [Resend yesterday's prescription, How do I take the metformin?, Book a doctor for Tuesday afternoon, 처방전 다시 보내주세요]
  ko: [어제 받은 처방전 다시 보내주세요, 혈압약 어떻게 먹어요?, 화요일 오후에 진료 예약해 주세요, When is my next appointment?]

# A symptom can end in any ticket or in the menu, so both say when not to wait.
ticket:
  opened:
    en: I have passed this to our staff (ticket {{ ticket }}). Nobody has picked it up yet, and you can keep using this chat meanwhile. In an emergency, call {{ 'urgent.number' | text }} instead of waiting.
    ko: 담당 직원에게 전달했습니다(접수 번호 {{ ticket }}). 아직 담당자가 배정되지 않았으며, 기다리는 동안 이 채팅을 계속 이용하실 수 있습니다. 응급 상황이라면 기다리지 말고 {{ 'urgent.number' | text }}에 전화하세요.

notes:
  menu:
    en: "I am not sure what you need. If you feel seriously unwell, call {{ 'urgent.number' | text }}. I can help with these:"
    ko: 어떤 도움이 필요하신지 잘 모르겠습니다. 몸 상태가 위급하다면 {{ 'urgent.number' | text }}에 전화하세요. 다음을 도와드릴 수 있습니다.
  thanked: {en: Thank you. Write any time you need something else., ko: 감사합니다. 필요하시면 언제든 말씀해 주세요.}
  own_only:
    en: I can only send your own prescriptions, and only to the phone on your record. For anything else, ask for a person.
    ko: 본인의 처방전만, 등록된 휴대폰으로만 보내 드릴 수 있습니다. 그 밖의 요청은 상담원 연결을 이용해 주세요.
  left_out:
    en: "I have not done this yet, so choose it below if you still want it: “{{ requests | join('”, “') }}”."
    ko: "다음 요청은 아직 처리하지 않았으니, 필요하시면 아래에서 선택해 주세요: “{{ requests | join('”, “') }}”"
  symptom_beside:
    en: I cannot assess symptoms. To reach a nurse, tell me about yours in a message of its own. If they are severe or quickly getting worse, call {{ 'urgent.number' | text }}.
    ko: 저는 증상을 판단할 수 없습니다. 증상만 따로 말씀해 주시면 간호사에게 전달합니다. 증상이 심하거나 빠르게 나빠지면 {{ 'urgent.number' | text }}에 전화하세요.
  both_channels:
    en: I can only send it by SMS and push together.
    ko: 처방전은 문자와 앱 푸시로 함께 보내는 것만 가능합니다.
  left_alone:
    en: OK, I will not do that. Anything that you have already confirmed still stands; to undo it, ask for a person.
    ko: 알겠습니다. 진행하지 않겠습니다. 이미 확정하신 요청은 그대로이니, 되돌리시려면 상담원 연결을 요청해 주세요.
  visit:
    en: |
      {% if symptoms %}
      I cannot assess symptoms. If yours are severe or quickly getting worse, call {{ 'urgent.number' | text }} instead of waiting for an appointment.
      {% endif %}
      {% if someone_else %}
      I can only manage appointments in your own name. For someone else's, ask for a person.
      {% endif %}
      {% if doctor_trait %}
      I cannot choose a doctor by gender or language, so please check the name, or ask for a person.
      {% endif %}
    ko: |
      {% if symptoms %}
      저는 증상을 판단할 수 없습니다. 증상이 심하거나 빠르게 나빠지면 예약을 기다리지 말고 {{ 'urgent.number' | text }}에 전화하세요.
      {% endif %}
      {% if someone_else %}
      본인 이름의 예약만 도와드릴 수 있습니다. 다른 분의 예약은 상담원 연결을 이용해 주세요.
      {% endif %}
      {% if doctor_trait %}
      의료진을 성별이나 언어로 고를 수는 없습니다. 이름을 확인하시거나 상담원 연결을 이용해 주세요.
      {% endif %}

offers:
  pharmacist: {en: Ask a pharmacist, ko: 약사에게 문의하기}
  time: "{{ time }}"

reasons:
  no_record:
    en: I cannot find a patient record for your account. Ask for a person and our staff will help.
    ko: 이 계정의 환자 기록을 찾지 못했습니다. 상담원 연결을 요청하시면 직원이 도와드립니다.
  record_closed:
    en: This patient record is closed, so I cannot show or send prescriptions or manage appointments for it. Ask for a person and our staff will help.
    ko: 종료된 환자 기록이어서 처방전 조회·발송이나 예약을 도와드릴 수 없습니다. 상담원 연결을 요청하시면 직원이 도와드립니다.
  referred:
    en:
      - I cannot assess symptoms, so this needs our {{ staff | word }}.
      - Call {{ 'urgent.number' | text }} now if you have chest pain, trouble breathing, sudden weakness or slurred speech, heavy bleeding, fainting, a swollen face or throat, or if it is severe or quickly getting worse.{{ " If you think of harming yourself, call " ~ "urgent.crisis_line" | text ~ " at any hour." if staff == "counsellor" }}
    ko:
      - 저는 증상을 판단할 수 없어 {{ staff | word }}의 확인이 필요합니다.
      - 가슴 통증, 호흡 곤란, 갑작스러운 마비나 어눌한 말, 심한 출혈, 실신, 얼굴이나 목의 부기가 있거나 증상이 심하거나 빠르게 나빠지면 지금 바로 {{ 'urgent.number' | text }}에 전화하세요.{{ " 스스로를 해치고 싶은 생각이 들면 언제든 " ~ "urgent.crisis_line" | text ~ "에 전화하세요." if staff == "counsellor" }}
  pharmacy_question:
    en: I can only quote the directions on a prescription, so this needs our pharmacist.
    ko: 저는 처방에 적힌 복용법만 안내할 수 있어 약사의 확인이 필요합니다.

values:
  nurse: {en: nurse, ko: 간호사}
  pharmacist: {en: pharmacist, ko: 약사}
  counsellor: {en: mental health counsellor, ko: 정신건강 상담사}

tools:
  refer_symptoms:
    title: {en: pass on your symptoms, ko: 증상 전달}
    for_staff: {en: Assess the symptoms and answer the patient., ko: 증상을 확인하고 환자에게 답변하세요.}
  ask_pharmacist:
    title: {en: ask a pharmacist, ko: 약사 문의}
    for_staff: {en: Answer the question about their medicine., ko: 약에 관한 질문에 답변하세요.}
  request_callback:
    title: {en: request a callback, ko: 전화 요청}
    for_staff:
      en: 'Call the patient on {{ phone }}.{% if note %} Their note: "{{ note }}"{% endif %}'
      ko: '{{ phone | replace("+82", "0") }} 번호로 환자에게 전화하세요.{% if note %} 메모: "{{ note }}"{% endif %}'
    params:
      note: {en: the note, ko: 메모}
    ask:
      phone:
        en: Which number should we call? Outside Korea, include the country code.
        ko: 어느 번호로 전화드릴까요?
    revised: {en: I will use the number on your record unless you give another., ko: 다른 번호를 말씀하지 않으시면 등록된 번호로 연락드립니다.}
    confirm:
      en: 'Shall I ask our staff to call you on {{ phone }}{% if note %}, with the note "{{ note }}"{% endif %}?'
      ko: '{{ phone | replace("+82", "0") }} 번호로 전화를 요청할까요?{% if note %} 메모: "{{ note }}"{% endif %}'
    receipt:
      en: 'Callback requested on {{ phone }}{% if note %}, with the note "{{ note }}"{% endif %}. I cannot promise a time.'
      ko: '{{ phone | replace("+82", "0") }} 번호로 전화를 요청했습니다.{% if note %} 메모: "{{ note }}".{% endif %} 통화 시간은 약속드릴 수 없습니다.'
