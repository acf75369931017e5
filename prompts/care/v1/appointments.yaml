records:
  appointment:
    noun: {en: appointment, ko: 예약}
    label:
      en: '{{ [starts | show, doctor, department] | select | join(" · ") }}{{ " (not yet confirmed)" if pending }}{{ " (sample clinic)" if sample }}'
      ko: '{{ [starts | show, doctor_ko or doctor, department_ko or department] | select | join(" · ") }}{{ " (확정 전)" if pending }}{{ " (예시 병원)" if sample }}'
  slot:
    noun: {en: time, ko: 예약 가능 시간}
    label: &label
      en: '{{ [starts | show, doctor, department] | select | join(" · ") }}{{ " (sample clinic)" if sample }}'
      ko: '{{ [starts | show, doctor_ko or doctor, department_ko or department] | select | join(" · ") }}{{ " (예시 병원)" if sample }}'
  new_time:
    noun: {en: time, ko: 변경 가능 시간}
    label: *label

reasons:
  nearest_times: {en: Nothing is free at the time you asked for. These are the nearest times., ko: 말씀하신 때에는 예약 가능한 시간이 없습니다. 가장 가까운 시간을 안내해 드립니다.}
  day_passed: {en: That day has already passed. Which day would suit you?, ko: 이미 지난 날짜입니다. 원하시는 날짜를 다시 말씀해 주세요.}
  no_slots: {en: "I have no free times to offer for that, so reception will need to arrange it.", ko: 안내해 드릴 수 있는 시간이 없어 접수처의 확인이 필요합니다.}
  no_such_doctor:
    en: 'I could not find that doctor or department. You can book with: {% for p in staff %}{{ [p.name, p.department] | select | join(", ") }}{{ "." if loop.last else "; " }}{% endfor %}'
    ko: '해당 의료진이나 진료과를 찾지 못했습니다. 예약 가능한 의료진: {% for p in staff %}{{ [p.department_ko or p.department, p.name_ko or p.name] | select | join(" ") }}{{ "." if loop.last else ", " }}{% endfor %}'
  slot_taken:
    en: That time is no longer free, so nothing was changed. Tell me another day or time.
    ko: 그 시간은 더 이상 예약할 수 없어 진행하지 않았습니다. 다른 날짜나 시간을 말씀해 주세요.
  slot_passed:
    en: That time has passed, so nothing was changed. Tell me another day or time.
    ko: 이미 지난 시간이어서 진행하지 않았습니다. 다른 날짜나 시간을 말씀해 주세요.
  patient_busy:
    en: You already have an appointment at that time, so nothing was changed.
    ko: 그 시간에 이미 다른 예약이 있어 진행하지 않았습니다.
  time_in_use:
    en: Another conversation of yours is booking that time, so nothing was changed here.
    ko: 다른 대화에서 그 시간의 예약을 처리하고 있어 여기서는 진행하지 않았습니다.
  clinic_refused: {en: "The clinic's system did not accept this, so nothing was changed.", ko: 병원 시스템에서 요청을 받지 않아 변경된 내용이 없습니다.}
  not_from_here: {en: "I cannot make that change from here, so reception will need to arrange it.", ko: 이 채팅에서는 처리할 수 없는 변경이어서 접수처의 확인이 필요합니다.}
  some_unreadable:
    en: 'Your record has an appointment that I cannot read, so please ask for a person to check it.{{ " These are the others." if result }}'
    ko: '읽을 수 없는 예약 기록이 있습니다. 상담원 연결을 요청해 확인해 주세요.{{ " 그 밖의 예약은 다음과 같습니다." if result }}'
  appointment_gone: {en: That appointment is no longer booked., ko: 이미 취소되었거나 끝난 예약입니다.}
  appointment_passed: {en: That appointment's time has already passed., ko: 이미 시간이 지난 예약입니다.}

tools:
  list_appointments:
    title: {en: look up your appointments, ko: 예약 조회}
    empty: {en: You have no upcoming appointments., ko: 예정된 예약이 없습니다.}
    receipt:
      en: '{% if result | length > 1 %}You have {{ result | length }} upcoming appointments. The next{% else %}Your next appointment{% endif %} is on {{ result[0].starts }}.{{ " The clinic has not confirmed it yet." if result[0].pending }}'
      ko: '{% if result | length > 1 %}예정된 예약은 {{ result | length }}건입니다. {% endif %}다음 예약은 {{ result[0].starts }}입니다.{{ " 아직 병원에서 확정하지 않은 예약입니다." if result[0].pending }}'
  find_slots:
    title: {en: find free times, ko: 예약 가능 시간 조회}
    receipt: &free {en: "These times are free. Pick one, or name another day or time.", ko: 예약 가능한 시간입니다. 하나를 고르거나 다른 날짜·시간을 말씀해 주세요.}
  find_new_times:
    title: {en: find another time, ko: 변경 가능 시간 조회}
    receipt: *free
    ask:
      appointment: {en: "Which appointment shall I move?", ko: "어떤 예약을 변경할까요?"}
    not_found: &not_found
      en: I could not find an upcoming appointment like that. Ask to see your appointments, or to book a new one.
      ko: 해당하는 예약을 찾지 못했습니다. 예약 내역을 확인하시거나 새로 예약하실 수 있습니다.
  book_appointment:
    title: {en: book the appointment, ko: 진료 예약}
    ask:
      slot: &which {en: "Which time suits you? You can also name another day, time or doctor.", ko: "어느 시간이 좋으세요? 다른 날짜나 시간, 의료진을 말씀하셔도 됩니다."}
    confirm: {en: "Book {{ slot }}?", ko: "{{ slot }}, 이대로 예약할까요?"}
    receipt:
      en: '{{ "Requested" if result.pending else "Booked" }}: {{ result }}.{{ " The sample clinic is fictional, so this is not a real appointment." if result.sample else " If you become seriously unwell before then, call " ~ "urgent.number" | text ~ "." }}'
      ko: '{{ "예약을 신청했습니다" if result.pending else "예약했습니다" }}: {{ result }}.{{ " 예시 병원은 가상의 병원이므로 실제 진료 예약이 아닙니다." if result.sample else " 그 전에 위급한 증상이 생기면 " ~ "urgent.number" | text ~ "에 전화하세요." }}'
  move_appointment:
    title: {en: move the appointment, ko: 예약 변경}
    ask:
      new_time: *which
    confirm:
      en: Move your appointment from {{ new_time.was }} to {{ new_time }}?
      ko: "{{ new_time.was }} 예약을 다음으로 변경할까요? {{ new_time }}"
    receipt: {en: "Moved. Your appointment is now {{ result }}.", ko: "예약을 변경했습니다: {{ result }}."}
  cancel_appointment:
    title: {en: cancel the appointment, ko: 예약 취소}
    not_found: *not_found
    ask:
      appointment: {en: "Which appointment shall I cancel?", ko: "어떤 예약을 취소할까요?"}
    confirm: {en: "Cancel your appointment on {{ appointment }}?", ko: "{{ appointment }} 예약을 취소할까요?"}
    receipt: {en: "Cancelled: {{ appointment }}.", ko: "예약을 취소했습니다: {{ appointment }}."}
    declined: {en: "OK, your appointment stays as it is.", ko: 알겠습니다. 예약은 그대로 유지됩니다.}
