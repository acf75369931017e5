# The fictional clinic. `issued` and `day` count days from the first run.

# What every row of a table has.
shared:
  care_patients: {active: true, deceased: false, record_numbers: []}
  care_practitioners: {record_numbers: []}
  care_prescriptions: {intent: order, do_not_perform: false, reported: false, short_course: false, given_by_staff: false, has_note: false, codings: []}
  care_slots: {offered: true}
  care_appointments: {status: booked, changed_here: false}

patients:
  - {id: demo, name: Kim Minji, phone: 010-0000-0101}
  - {id: demo2, name: Daniel Reed, phone: 010-0000-0102}

# Weekdays count from Monday, 0. Every hour listed has two half-hour slots.
practitioners:
  - {id: sample-family, name: Dr. Han Seoyeon, name_ko: 한서연, department: Family medicine, department_ko: 가정의학과,
     weekdays: [0, 1, 2, 3, 4, 5, 6], hours: [9, 10, 11, 14, 15, 16, 17]}
  - {id: sample-internal, name: Dr. Park Junho, name_ko: 박준호, department: Internal medicine, department_ko: 내과,
     weekdays: [0, 1, 2, 3, 4], hours: [9, 10, 11, 13, 14, 15, 16]}
  - {id: sample-skin, name: Dr. Choi Yuna, name_ko: 최유나, department: Dermatology, department_ko: 피부과,
     weekdays: [1, 3, 5], hours: [10, 11, 14, 15, 16, 17, 18]}

prescriptions:
  - {id: rx-1001, patient_id: demo, by: sample-family, issued: -1, status: active,
     medication: Amoxicillin 500 mg capsule, medication_ko: 아목시실린 500mg 캡슐,
     reason: Sinus infection, reason_ko: 부비동염,
     text: Take one capsule three times a day after meals for 7 days. Finish the whole course.,
     text_ko: "1회 1캡슐, 1일 3회 식후에 7일간 복용하세요. 처방된 약을 끝까지 복용하세요."}
  - {id: rx-1002, patient_id: demo, by: sample-internal, issued: -12, status: active,
     medication: Amlodipine 5 mg tablet, medication_ko: 암로디핀 5mg 정,
     reason: High blood pressure, reason_ko: 고혈압,
     text: Take one tablet every morning., text_ko: 매일 아침 1정을 복용하세요.}
  - {id: rx-1003, patient_id: demo, by: sample-internal, issued: -26, status: active,
     medication: Metformin 500 mg tablet, medication_ko: 메트포르민 500mg 정,
     reason: Type 2 diabetes, reason_ko: 제2형 당뇨병,
     text: Take one tablet twice a day with breakfast and dinner., text_ko: "1회 1정, 1일 2회 아침과 저녁 식사와 함께 복용하세요."}
  - {id: rx-1004, patient_id: demo, by: sample-family, issued: -19, status: active,
     medication: Zolpidem 5 mg tablet, medication_ko: 졸피뎀 5mg 정,
     reason: Insomnia, reason_ko: 불면증,
     text: Take one tablet just before bed when needed. No more than one a night. Do not drink alcohol.,
     text_ko: 필요할 때 취침 직전에 1정을 복용하세요. 하루 1정을 넘기지 말고 음주하지 마세요.}
  - {id: rx-1005, patient_id: demo, by: sample-family, issued: -75, status: stopped,
     medication: Ibuprofen 400 mg tablet, medication_ko: 이부프로펜 400mg 정,
     reason: Knee arthritis, reason_ko: 무릎 관절염,
     text: Take one tablet with food up to three times a day., text_ko: "1회 1정, 1일 최대 3회 음식과 함께 복용하세요."}
  - {id: rx-2001, patient_id: demo2, by: sample-internal, issued: -5, status: active,
     medication: Atorvastatin 10 mg tablet, medication_ko: 아토르바스타틴 10mg 정,
     reason: High cholesterol, reason_ko: 고지혈증,
     text: Take one tablet every evening., text_ko: 매일 저녁 1정을 복용하세요.}

appointments:
  - {id: sample-visit-1, patient_id: demo, with: sample-family, day: 5, hour: 10}
  - {id: sample-visit-2, patient_id: demo2, with: sample-family, day: 6, hour: 15}
