# `description` and `instructions` are for the model. The rest is for patients.
intents:
  resend:
    title: {en: Resend a prescription, ko: 처방전 다시 받기}
    description: Send an existing prescription again.
    instructions:
      - One resend_prescription step is the whole plan. Give the drug's name in English, or a filter on issued for a date (max for "latest"), or null if they did not say which.
      - If they only say what it is for, give its ref when the records show it, else null.
      - A refill, a new prescription, someone else's, or sending it anywhere but their own phone is handover.
  prescriptions:
    title: {en: See my prescriptions, ko: 내 처방 보기}
    description: See what was prescribed, when and by whom.
    instructions:
      - Use list_prescriptions alone, unless they ask about particular ones. Give drug names in English.
  instructions:
    title: {en: How to take a medicine, ko: 복용법 보기}
    description: How to take a medicine; other questions about medicines.
    instructions:
      - For dose, timing or duration use quote_instructions, with the drug's name in English, or null if they did not say which.
      - For side effects, interactions, alcohol, pregnancy, a missed or changed dose, or stopping, use ask_pharmacist. An overdose is urgent.
  book:
    title: {en: Book an appointment, ko: 진료 예약하기}
    description: Find a free time or book a new appointment.
    instructions:
      - Plan find_slots, then book_appointment with slot null, even if they named no time; code offers the times found. If they pick a slot already shown, plan only book_appointment with its ref.
      - &ranges last_day and last_time are only for ranges. Morning is 00:00 to 11:59, afternoon 12:00 to 17:59, evening 17:00 to 23:59, "after 3" 15:00 to 23:59. Weeks start on Monday.
      - If move_appointment is awaiting the customer, a day or time is for move. If they also describe a symptom, then is symptoms.
  appointments:
    title: {en: See my appointments, ko: 내 예약 보기}
    description: See existing appointments.
  move:
    title: {en: Move an appointment, ko: 예약 변경하기}
    description: Change an appointment's day, time or doctor.
    instructions:
      - Plan find_new_times, then move_appointment with new_time null; code offers the times found. appointment is the existing one (null unless they say which). The other arguments are the new wish. If they pick a new_time already shown, plan only move_appointment with its ref.
      - *ranges
  cancel:
    title: {en: Cancel an appointment, ko: 예약 취소하기}
    description: Cancel an appointment.
    instructions:
      - One cancel_appointment step is the whole plan. Filter on starts for a day or time, or use null if they did not say which.
  symptoms:
    title: {en: Report a symptom, ko: 증상 상담}
    description: Symptoms or a health worry.
    instructions:
      - "For any symptom, plan refer_symptoms: pharmacist for a suspected side effect, counsellor for mood or anxiety, otherwise nurse."
      - Chest pain, trouble breathing, stroke signs, heavy bleeding, a seizure, fainting, anaphylaxis, poisoning or thoughts of self-harm are urgent.
    ask:
      en: Please describe the symptom and I will pass it to our staff. For chest pain, trouble breathing, sudden weakness or anything severe, call 119 (or your local emergency number) now.
      ko: 증상을 말씀해 주시면 의료진에게 전달하겠습니다. 가슴 통증, 호흡 곤란, 갑작스러운 마비 등 심한 증상이 있으면 지금 바로 119에 전화하세요.
  callback:
    title: {en: Ask for a callback, ko: 전화 요청하기}
    description: Have the clinic phone them.
  small_talk:
    description: Greetings, thanks, or anything unrelated to the clinic.
    reply:
      en: "I am the clinic's automated assistant. I can help with these:"
      ko: 병원 자동 안내 도우미입니다. 다음을 도와드릴 수 있습니다.
  person:
    title: {en: Talk to a person, ko: 상담원 연결}
    description: Talk to a member of staff.
