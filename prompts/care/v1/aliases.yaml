# What patients call things. English words match in any inflection, and Korean ones with any ending.
aliases:
  # Intents
  cancel: [cancel, cancellation, call off, 취소, 캔슬]
  move: [reschedule, move, postpone, push back, push my, push it, push the, change my appointment, change the appointment, change my booking, can't make, can't come, 변경, 옮겨, 옮기, 옮길, 미뤄, 미루, 미룰, 앞당, 연기,
    바꿔, 바꾸, 바꿀, 못 가, 못 갈]
  callback: [call back, callback, call me, ring me, phone me, 콜백, 전화 해, 전화 주, 전화 줘, 전화 좀, 전화 부탁, 연락 주, 연락 줘, 연락 좀, 연락 부탁]
  resend: [resend, re-send, send, text me, 재전송, 재발송, 재발급, 보내]
  person: [human, real person, agent, operator, talk to, speak to, speak with, refill, 리필, 재처방, 추가 처방, 더 처방, 상담원, 상담사, 직원]
  instructions: [side effect, allergy, allergic, interact, interaction, 알레르기, 알러지, 부작용, 같이 먹, 함께 먹,
    dose, dosage, instructions, directions, how do i take, how to take, how should i take, when do i take, when should i take, before or after, with food, 복용법, 복약, 용량,
    어떻게 먹, 언제 먹, 몇 번 먹, 몇 알, 식전, 식후]
  appointments: [when is my appointment, when is my next, when's my, what time is my, what time am i, my appointments, my bookings, 예약 확인, 예약 조회, 예약 내역, 언제였, 언제예, 언제죠, 언제야, 몇 시였]
  book: [book, see a doctor, see the doctor, slot, availability, fit me in, 예약 해, 예약 할, 예약 하고, 예약 잡, 예약 가능, 예약 부탁, 예약 좀, 진료 받, 진료 보, 진료 볼, 진료 가능, 빈 시간, 자리 있]
  symptoms: [hurt, ache, headache, toothache, backache, pain, painful, sore, temperature, bleed, tired, numb, lump, throw up, flu, fever, cough, rash, itch, itchy, dizzy, nausea, nauseous, vomit,
    diarrhea, diarrhoea, swollen, sick, unwell, symptom, 감기, 몸살, 저려, 저리, 피곤, 아파, 아프, 아픈, 아팠, 통증, 열이, 기침, 가려워, 가려운, 가려움, 가려웠, 가렵, 어지러, 어지럽, 메스꺼, 메스껍, 설사, 구토, 부었, 증상, 쑤셔]
  prescriptions: [prescribed, my meds, my medications, my medicines, what am i taking, what i'm taking, what am i on, 내 약, 제 약, 먹는 약, 무슨 약, 처방 내역]

  # Tools, records and parameters
  # Questions that a prescription's directions cannot answer.
  ask_pharmacist: [side effect, allergy, allergic, alcohol, wine, beer, interact, interaction, together, missed, forgot to, skip, double, extra, instead of, stop taking, pregnant, pregnancy,
    breastfeed, safe, drive, 알레르기, 알러지, 부작용, 술, 음주, 같이 먹, 같이 복용, 함께 먹, 함께 복용, 깜빡, 깜박, 빼먹, 끊어, 그만 먹, 임신, 수유, 운전, 더 먹어도]
  prescription: [prescription, script, medicine, medication, meds, pill, tablet, 처방, 처방전, 약]
  appointment: [appointment, appt, booking, reservation, visit, check-up, checkup, 예약, 진료]
  slot: [slot, appointment, appt, 예약, 진료]
  doctor: [dr, doctor, prof, 선생님, 선생, 원장님, 원장, 교수님, 교수, 쌤, 의사]
  pharmacist: [side effect, new pills, new meds, new medication, new medicine, since starting, since i started, after taking, 부작용, 약 먹고, 약을 먹고, 약 먹은, 약 먹으면, 약 복용]
  counsellor: [anxious, anxiety, depressed, depression, panic, stress, stressed, mood, lonely, 우울, 불안, 공황, 스트레스, 무기력]

  # What the plans in graphs/assistants/care look for
  history: [history, past, old, older, previous, stopped, ever, 예전, 지난 처방, 지난 약, 과거, 이력, 기록, 중단]
  someone_else: [wife, husband, partner, mother, father, mom, mum, dad, son, daughter, child, kid, baby, friend, sister, brother, parent, grandmother, grandfather, grandma, grandpa, someone else,
    for him, for her, for them, us, 동생, 언니, 누나, 오빠, 할머니, 할아버지, 신랑, 와이프, 우리 둘, 저희 둘, 아내, 남편, 엄마, 아빠, 어머니, 어머님, 아버지, 아버님, 부모님, 아들, 딸,
    아이, 아기, 애기, 친구]
  elsewhere: [email, e-mail, fax, to my pharmacy, to the pharmacy, 이메일, 팩스, 약국으로]
  one_channel: [only by sms, only by text, only sms, only push, just by text, just by sms, sms only, text only, push only, no sms, no push, not by sms, not by push, kakao, kakaotalk, whatsapp,
    문자로만, 문자만, 푸시로만, 푸시만, 앱으로만, 카톡, 카카오]
  doctor_trait: [female, male, woman doctor, lady, speaks, speaking, 여자, 남자, 여성, 남성, 여의사, 영어]
  about: [about, regarding, because, 때문, 관련, 문의, 대해]
  other_number: [different number, another number, other number, new number, work number, office number, different phone, work phone, 다른 번호, 새 번호, 바뀐 번호, 다른 전화]
