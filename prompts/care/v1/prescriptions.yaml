records:
  prescription:
    noun: {en: prescription, ko: 처방전}
    label:
      en: '{{ medication or "Unnamed medicine" }}{% if reason %} · {{ reason }}{% endif %}{% if issued %} · {{ issued.isoformat() }}{% endif %}{% if status != "active" %} ({{ status | word }}){% endif %}'
      ko: '{{ medication_ko or medication or "이름 없는 약" }}{% if reason %} · {{ reason_ko or reason }}{% endif %}{% if issued %} · {{ issued.isoformat() }}{% endif %}{% if status != "active" %} ({{ status | word }}){% endif %}'
    brief:
      en: '{{ medication or "Unnamed medicine" }}'
      ko: '{{ medication_ko or medication or "이름 없는 약" }}'
    details:
      en:
        - '{{ "Prescribed by " ~ prescriber if prescriber }}'
        - '{{ "Controlled medicine: a resend needs staff approval" if controlled and status == "active" }}'
        - '{{ "The record gives only a code for this medicine" if unnamed }}'
      ko:
        - '{{ "처방의: " ~ (prescriber_ko or prescriber) if prescriber }}'
        - '{{ "관리 대상 의약품: 재전송 시 직원 승인 필요" if controlled and status == "active" }}'
        - '{{ "기록에 약 이름 없이 코드만 있습니다" if unnamed }}'

reasons:
  unclear_dose:
    en: The record for {{ prescription.medication }} gives doses or times that do not agree, or that I cannot show in full, so I will not quote them. Our pharmacist needs to confirm it.
    ko: "{{ prescription.medication_ko or prescription.medication }} 처방에 기록된 용량이나 용법이 서로 다르거나 온전히 표시할 수 없어 안내해 드릴 수 없습니다. 약사의 확인이 필요합니다."
  unclear_status:
    en: I cannot tell from the record whether {{ prescription.medication or "this medicine" }} is current, so our pharmacist needs to confirm it. Do not stop or change a medicine because of this message.
    ko: "기록만으로는 {{ prescription.medication_ko or prescription.medication or '이 약' }} 처방이 현재 유효한지 알 수 없어 약사의 확인이 필요합니다. 이 안내만으로 복용을 중단하거나 바꾸지 마세요."

tools:
  list_prescriptions:
    title: {en: look up your prescriptions, ko: 처방 조회}
    empty: {en: You have no prescriptions on record., ko: 등록된 처방이 없습니다.}
    receipt:
      en: |
        {% set n, m = result | selectattr("taken") | list | length, result | selectattr("current") | list | length %}
        {% if n or not m %}
        You have {{ n or "no" }} active prescription{{ "s" if n != 1 }}.{{ " Recent past medicines are shown too, each with its latest prescription." if result | length > m }}
        {% endif %}
        {% if m > n %}
        I cannot tell whether {{ "1 prescription on your record is" if m - n == 1 else (m - n) ~ " prescriptions on your record are" }} current. Our pharmacist can check.
        {% endif %}
      ko: |
        {% set n, m = result | selectattr("taken") | list | length, result | selectattr("current") | list | length %}
        {% if n or not m %}
        현재 유효한 처방{{ "은 " ~ n ~ "건입니다" if n else "이 없습니다" }}.{{ " 지난 약은 약별로 가장 최근 처방을 함께 보여 드립니다." if result | length > m }}
        {% endif %}
        {% if m > n %}
        현재 유효한지 알 수 없는 처방이 {{ m - n }}건 있습니다. 약사가 확인해 드릴 수 있습니다.
        {% endif %}
  show_prescriptions:
    title: {en: look up your prescriptions, ko: 처방 조회}
    not_found: &not_found
      en: I could not find a prescription like that on your record. Ask for your prescription history to see what is there.
      ko: 해당하는 처방을 찾지 못했습니다. "처방 내역"이라고 하시면 등록된 처방을 보여 드립니다.
    not_described:
      en: I could not match that to a prescription on your record. {{ "These are your active ones:" if result else "You have no active ones." }}
      ko: 말씀하신 약을 처방 기록에서 확인하지 못했습니다. {{ "현재 유효한 처방은 다음과 같습니다." if result else "현재 유효한 처방이 없습니다." }}
    receipt:
      en: '{{ "From your prescriptions. I cannot tell whether those marked are current, but our pharmacist can check." if result | selectattr("current") | rejectattr("taken") | list else "From your active prescriptions:" if result[0].current else "From your past prescriptions, which are no longer active:" }}'
      ko: '{{ "처방 내역입니다. 표시된 처방은 현재 유효한지 알 수 없으며, 약사가 확인해 드릴 수 있습니다." if result | selectattr("current") | rejectattr("taken") | list else "현재 유효한 처방입니다." if result[0].current else "지금은 유효하지 않은 지난 처방입니다." }}'
  quote_instructions:
    title: {en: look up the directions, ko: 복용법 조회}
    not_found: *not_found
    ask:
      prescription:
        en: Which medicine? I have directions only for what is listed here. If yours is not listed, check its label or ask a pharmacist.
        ko: 어떤 약의 복용법을 알려 드릴까요? 아래에 있는 약만 안내할 수 있습니다. 찾으시는 약이 없으면 약 봉투를 확인하거나 약사에게 문의해 주세요.
    not_active:
      en: Your prescription for {{ prescription.medication }} is not active ({{ status | word }}), so its directions may no longer apply. Please ask your doctor or pharmacist before taking it.
      ko: "{{ prescription.medication_ko or prescription.medication }} 처방은 유효하지 않아({{ status | word }}) 복용법을 안내할 수 없습니다. 복용 전에 의사나 약사에게 문의하세요."
    receipt:
      en: |
        {% if result.directions %}
        Your prescription for {{ result.medication }} says:
        {% for d in result.directions %}
        {% if d.numbered %}
        Part {{ loop.index }}{{ ", " ~ d.order | word ~ " part " ~ loop.index0 if d.order }}{{ " (this part is over)" if d.over }}
        {% elif d.over %}
        (this part is over)
        {% endif %}
        {% for quote in d.quotes %}
        "{{ quote.text }}"
        {% endfor %}
        {% if not d.times %}
        {% set rate = "" %}
        {% elif d.days and d.period == "1" and d.period_unit == "d" %}
        {% set rate = "once" if d.times == "1" else d.times ~ " times a day" %}
        {% else %}
        {% set rate = d.times ~ (" time" if d.times == "1" else " times") ~ " every " ~ (d.period_unit | word if d.period == "1" else d.period ~ " " ~ d.period_unit | word ~ "s") %}
        {% endif %}
        {% for name, value in [
          ("Dose", d.dose),
          ("Frequency", rate ~ (", on " ~ d.days | map("word") | join("s, ") ~ "s only" if d.days else "")),
          ("When", d.when | map("word") | join(", ")), ("As needed", d.as_needed and (d.needed_for or "yes")),
          ("Dates", d.dates | join(", ")), ("Doses in all", d.count),
          ("For", d.course), ("From", d.starts), ("Until", d.ends), ("Route", d.route), ("Maximum", d.maximum)] if value %}
        {{ name }}: {{ value }}
        {% endfor %}
        {% if d.incomplete %}
        The record has further details that I cannot show, so check the label or ask a pharmacist.
        {% endif %}
        {% endfor %}
        {% if result.status == "not-yet-valid" %}
        This prescription cannot be filled yet, so these directions may be for later.
        {% endif %}
        For anything this does not cover, please ask a pharmacist.
        {% else %}
        No directions are recorded for {{ result.medication }}. Please check the label or ask a pharmacist.
        {% endif %}
      ko: |
        {% if result.directions %}
        {{ result.medication_ko or result.medication }} 처방에 기록된 내용입니다.
        {% for d in result.directions %}
        {% if d.numbered %}
        용법 {{ loop.index }}{{ " (용법 " ~ loop.index0 ~ " " ~ d.order | word ~ ")" if d.order }}{{ " (기간이 끝난 용법)" if d.over }}
        {% elif d.over %}
        (기간이 끝난 용법)
        {% endif %}
        {% for quote in d.quotes %}
        "{{ quote.korean or quote.text }}"
        {% endfor %}
        {% for name, value in [
          ("1회 용량", d.dose),
          ("횟수", d.times and ((d.days | map("word") | join(", ") ~ "에만, " if d.days else "") ~ d.period ~ d.period_unit | word ~ "에 " ~ d.times ~ "회")),
          ("시점", d.when | map("word") | join(", ")), ("필요 시 복용", d.as_needed and (d.needed_for or "예")),
          ("날짜", d.dates | join(", ")), ("총 횟수", d.count),
          ("기간", d.course), ("시작일", d.starts), ("종료일", d.ends), ("투여 경로", d.route), ("최대 용량", d.maximum)] if value %}
        {{ name }}: {{ value }}
        {% endfor %}
        {% if d.incomplete %}
        여기에 표시할 수 없는 내용이 더 기록되어 있으니 약 봉투를 확인하거나 약사에게 문의하세요.
        {% endif %}
        {% endfor %}
        {% if result.status == "not-yet-valid" %}
        아직 조제 기간이 시작되지 않은 처방이어서 나중에 적용될 복용법일 수 있습니다.
        {% endif %}
        여기에 없는 내용은 약사에게 문의해 주세요.
        {% else %}
        {{ result.medication_ko or result.medication }} 처방에는 복용법이 기록되어 있지 않습니다. 약 봉투를 확인하거나 약사에게 문의해 주세요.
        {% endif %}
  resend_prescription:
    title: {en: resend the prescription, ko: 처방전 재전송}
    not_found: *not_found
    ask:
      prescription:
        en: Which prescription shall I resend? I cannot send one that is not listed here.
        ko: 어떤 처방전을 다시 보내 드릴까요? 아래에 없는 처방전은 보내 드릴 수 없습니다.
    not_active:
      en: I cannot resend your prescription for {{ prescription.medication }}, because it is not active ({{ status | word }}). If you still need it, I can book an appointment.
      ko: "{{ prescription.medication_ko or prescription.medication }} 처방전은 유효하지 않아({{ status | word }}) 다시 보내 드릴 수 없습니다. 약이 더 필요하시면 진료 예약을 도와드리겠습니다."
    not_fillable:
      en: I cannot resend your prescription for {{ prescription.medication }}, because a pharmacy {{ "can no longer fill it. If you need more, I can book an appointment" if status == "expired" else "cannot fill it yet" }}.
      ko: '{{ prescription.medication_ko or prescription.medication }} 처방전은 {{ "조제 기간이 지나 다시 보내 드릴 수 없습니다. 약이 더 필요하시면 진료 예약을 도와드리겠습니다" if status == "expired" else "아직 조제 기간이 시작되지 않아 보내 드릴 수 없습니다" }}.'
    confirm:
      en: 'Resend your prescription for {{ prescription.medication }}{% if prescription.issued %}, issued {{ prescription.issued }},{% endif %} by {{ "push" if "sms" in done else "SMS" if done else "SMS and push" }}?{{ " It is a controlled medicine, so our staff must approve it too." if prescription.controlled }}'
      ko: '{{ prescription.medication_ko or prescription.medication }} 처방전을 {{ "앱 푸시" if "sms" in done else "문자" if done else "문자와 앱 푸시" }}로 다시 보낼까요?{% if prescription.issued %} 처방일: {{ prescription.issued }}.{% endif %}{{ " 관리 대상 의약품이어서 직원의 승인도 필요합니다." if prescription.controlled }}'
    declined:
      en: OK, I have not resent {{ prescription.medication if prescription is defined else "anything" }}.
      ko: 알겠습니다. {{ (prescription.medication_ko or prescription.medication) ~ " " if prescription is defined }}처방전은 보내지 않았습니다.
    receipt: &channels
      en: |
        {% if result.outbox %}
        The SMS and push for your {{ prescription.medication }} prescription are in the local outbox. No delivery service is set up, so they will not reach your phone.
        {% else %}
        Your prescription for {{ prescription.medication }}:{% for channel, state in result.channels.items() %} {{ channel | word }} {{ ("delivery_" ~ state) | word }}{{ "." if loop.last else "," }}{% endfor %}{{ " I will not try again, so that it cannot be sent twice." if "unknown" in result.channels.values() }}
        {% endif %}
      ko: |
        {% if result.outbox %}
        {{ prescription.medication_ko or prescription.medication }} 처방전의 문자와 앱 푸시를 로컬 발송함에 저장했습니다. 발송 서비스가 연결되어 있지 않아 휴대폰으로는 전달되지 않습니다.
        {% else %}
        {{ prescription.medication_ko or prescription.medication }} 처방전:{% for channel, state in result.channels.items() %} {{ channel | word }} {{ ("delivery_" ~ state) | word }}{{ "." if loop.last else "," }}{% endfor %}{{ " 중복 발송을 막기 위해 다시 시도하지 않습니다." if "unknown" in result.channels.values() }}
        {% endif %}
    by_channel: *channels

values:
  sms: {en: SMS, ko: 문자}
  push: {en: push, ko: 앱 푸시}
  delivery_sent: {en: sent, ko: 발송 완료}
  delivery_failed: {en: failed, ko: 발송 실패}
  delivery_unknown: {en: may or may not have gone out, ko: 발송 여부 확인 불가}
  stopped: {en: stopped, ko: 중단됨}
  completed: {en: completed, ko: 복용 종료}
  cancelled: {en: cancelled, ko: 취소됨}
  expired: {en: can no longer be filled, ko: 조제 기간 만료}
  not-yet-valid: {en: cannot be filled yet, ko: 조제 기간 전}
  unreadable: {en: record cannot be read, ko: 기록 확인 불가}
  inpatient: {en: given by staff in hospital, ko: 원내 투약}
  reported: {en: "reported to us, not prescribed here", ko: 본원 처방이 아닌 복용 기록}
  after: {en: after, ko: 다음에}
  alongside: {en: alongside, ko: 복용과 함께}
  on-hold: {en: on hold, ko: 보류 중}
  unknown: {en: status unknown, ko: 상태 불명}
  # FHIR's units of time, weekdays and timing codes.
  s: {en: second, ko: 초}
  min: {en: minute, ko: 분}
  h: {en: hour, ko: 시간}
  d: {en: day, ko: 일}
  wk: {en: week, ko: 주}
  mo: {en: month, ko: 개월}
  a: {en: year, ko: 년}
  mon: {en: Monday, ko: 월요일}
  tue: {en: Tuesday, ko: 화요일}
  wed: {en: Wednesday, ko: 수요일}
  thu: {en: Thursday, ko: 목요일}
  fri: {en: Friday, ko: 금요일}
  sat: {en: Saturday, ko: 토요일}
  sun: {en: Sunday, ko: 일요일}
  MORN: {en: morning, ko: 아침}
  NOON: {en: noon, ko: 정오}
  AFT: {en: afternoon, ko: 오후}
  EVE: {en: evening, ko: 저녁}
  NIGHT: {en: night, ko: 밤}
  WAKE: {en: on waking, ko: 기상 후}
  PHS: {en: after sleep, ko: 수면 후}
  HS: {en: before sleep, ko: 취침 전}
  C: {en: with meals, ko: 식사와 함께}
  CM: {en: with breakfast, ko: 아침 식사와 함께}
  CD: {en: with lunch, ko: 점심 식사와 함께}
  CV: {en: with dinner, ko: 저녁 식사와 함께}
  AC: {en: before meals, ko: 식전}
  ACM: {en: before breakfast, ko: 아침 식전}
  ACD: {en: before lunch, ko: 점심 식전}
  ACV: {en: before dinner, ko: 저녁 식전}
  PC: {en: after meals, ko: 식후}
  PCM: {en: after breakfast, ko: 아침 식후}
  PCD: {en: after lunch, ko: 점심 식후}
  PCV: {en: after dinner, ko: 저녁 식후}
  MORN.early: {en: early morning, ko: 이른 아침}
  MORN.late: {en: late morning, ko: 늦은 아침}
  AFT.early: {en: early afternoon, ko: 이른 오후}
  AFT.late: {en: late afternoon, ko: 늦은 오후}
  EVE.early: {en: early evening, ko: 이른 저녁}
  EVE.late: {en: late evening, ko: 늦은 저녁}
  QD: {en: once a day, ko: 1일 1회}
  BID: {en: twice a day, ko: 1일 2회}
  TID: {en: three times a day, ko: 1일 3회}
  QID: {en: four times a day, ko: 1일 4회}
  AM: {en: every morning, ko: 매일 오전}
  PM: {en: every afternoon or evening, ko: 매일 오후}
  BED: {en: at bedtime, ko: 취침 시}
  QOD: {en: every other day, ko: 격일}
  WK: {en: once a week, ko: 주 1회}
  MO: {en: once a month, ko: 월 1회}
  Q1H: {en: every hour, ko: 1시간마다}
  Q2H: {en: every 2 hours, ko: 2시간마다}
  Q3H: {en: every 3 hours, ko: 3시간마다}
  Q4H: {en: every 4 hours, ko: 4시간마다}
  Q6H: {en: every 6 hours, ko: 6시간마다}
  Q8H: {en: every 8 hours, ko: 8시간마다}
  Q12H: {en: every 12 hours, ko: 12시간마다}
