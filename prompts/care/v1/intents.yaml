# `description` and `instructions` are for the model. The rest is for patients.
intents:
  resend:
    title: {en: Resend a prescription, ko: 처방전 다시 받기}
    description: Send an existing prescription again.
    instructions: A refill, a new prescription, someone else's, or sending it anywhere but their own phone is handover.
  prescriptions:
    title: {en: See my prescriptions, ko: 내 처방 보기}
    description: See what was prescribed, when and by whom.
  instructions:
    title: {en: How to take a medicine, ko: 복용법 보기}
    description: How to take a medicine; other questions about medicines.
    instructions: Dose, timing, food or duration is quote_instructions. Side effects, interactions, alcohol, pregnancy, a missed or changed dose, or stopping is ask_pharmacist.
  book:
    title: {en: Book an appointment, ko: 진료 예약하기}
    description: Find a free time or book a new appointment.
    instructions: One book_appointment step is the whole plan, even if they name no time.
  appointments:
    title: {en: See my appointments, ko: 내 예약 보기}
    description: See existing appointments.
  move:
    title: {en: Move an appointment, ko: 예약 변경하기}
    description: Change an appointment's day, time or doctor.
    instructions: One move_appointment step is the whole plan. appointment is the existing one; the rest is the new wish.
  cancel:
    title: {en: Cancel an appointment, ko: 예약 취소하기}
    description: Cancel an appointment.
  symptoms:
    title: {en: Report a symptom, ko: 증상 상담}
    description: Symptoms or a health worry.
    instructions: refer_symptoms takes pharmacist for a suspected side effect, and counsellor for mood. Chest pain, trouble breathing, stroke signs, heavy bleeding, a seizure, fainting, anaphylaxis, an overdose or self-harm is urgent.
    ask:
      en: Please describe the symptom and I will pass it to our staff. For chest pain, trouble breathing, sudden weakness or anything severe, call {{ 'urgent.number' | text }} now.
      ko: 증상을 말씀해 주시면 의료진에게 전달하겠습니다. 가슴 통증, 호흡 곤란, 갑작스러운 마비 등 심한 증상이 있으면 지금 바로 {{ 'urgent.number' | text }}에 전화하세요.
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
