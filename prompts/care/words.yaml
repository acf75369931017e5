# What the clinic looks for in records and messages. A cue is regular expressions, separated by a comma and a space.

# How a record may spell the length of a course, with UCUM's code for it.
time_units: {hour: h, day: d, week: wk, month: mo, year: a, 시간: h, 일: d, 주: wk, 개월: mo}

# Other spellings of a dose's unit.
dose_units: {tab: tablet, tbl: tablet, "{tbl}": tablet, "{tablet}": tablet, 정: tablet, cap: capsule, 캡슐: capsule}

# An order's category, by its codes and names in lower case with no spaces. FHIR's own are joined by HL7's for encounters.
categories:
  home: [community, discharge, 원외, 원외처방, 퇴원, 퇴원약, 퇴원처방]
  outpatient: [outpatient, amb, ambulatory, 외래, 외래처방]
  inpatient: [inpatient, inpatientencounter, imp, acute, nonac, 입원, 입원약, 입원처방]
  reported: [patientspecified]

# The classes of an encounter from which the patient takes a prescription home, spelled as the categories are.
visits: [amb, ambulatory, outpatient, wellness, urgentcare, hh, homehealth, home, vr, virtual, fld, field, prenc, preadmission, 외래]

cues:
  # Someone other than the patient, for whom the patient's own dose may be dangerous.
  someone_else: >-
    (my|our|his|her|the|a) (\w+ )?(wife|husband|partner|mother|father|mom|mum|dad|son|daughter|child|children|kids?|baby|toddler|friend|brother|sister|grand\w+|dog|cat|pet),
    \d+[- ](year|month)s?[- ]old, someone else, give (him|her|them),
    아내, 남편, 엄마, 아빠, 어머[니님], 아버[지님], 부모님, 아들, 아기, 애기, 친구, 동생, 손[주자녀], 강아지, 고양이, 먹[여이일], (?<![가-힣])(딸|아이|애)(가|는|은|이|도|한테|에게|\s)
  # Drug names by their international stems, and a few common ones that have none.
  drug: >-
    [a-z]{2,}(pril|sartan|olol|dipine|statin|formin|gliptin|gliflozin|c[iy]ll?in|mycin|cycline|floxacin|prazole|conazole|azepam|azolam|pidem|oxetine|traline|lopram|profen|proxen|fenac|coxib|thiazide|semide|terol|sonide|[io]sone|olone|irizine|[aeo]dine|thyroxine|codone|xaban|pentin|gabalin|triptan|lukast)e?,
    morphine|codeine|xanax|adderall,
    (?<![가-힣])[가-힣]{1,5}?(프릴|사르탄|디핀|스타틴|포르민|실린|마이신|프라졸|제팜|졸람|피뎀|프로펜|프록센|코돈)
  title: >-
    dr, doctor, prof, 선생님, 원장님?, 교수님?, 의사, 쌤
  pill: >-
    pills?, tablets?, tabs, capsules?, 알약, 캡슐, 몇 (알|정)
  not_a_pill: >-
    ^(?!.*(tab|cap|캡슐)).*(inhal|inject|spray|cream|ointment|gel|lotion|patch|drop|solution|suspension|syrup|suppositor|/ ?(ml|actuat|hr)|%)\w*,
    흡입, 주사, 연고, 크림, 패치, 점안, 시럽
  applied: >-
    apply, applying, rub, 바르, 발라, 붙[이여], 뿌[리려]
  # Routes by which staff give a medicine.
  infused: >-
    intra(venous|thecal|-?arterial|-?articular)\w*, iv, epidural, infusion, 정맥, 수액
  another_medicine: >-
    (other|another|different) (one|pills?|tablets?|med\w*|drugs?|prescriptions?|scripts?), 다른 (약(?!국)|처방|거|것)
  # SNOMED ends a name with its category, as in "Asthma (disorder)".
  snomed_tag: >-
    \((disorder|finding|situation|qualifier value)\)$
  record_id: >-
    [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}, [a-z]{2,}-\d{3,}

# Words that a record may use for a condition or a form, and what patients call such a medicine.
purposes:
  hypertension pressure 고혈압: [high blood pressure, blood pressure, high bp, bp, hypertension, 고혈압, 혈압]
  diabetes 당뇨: [diabetes, diabetic, high blood sugar, blood sugar, sugar, 당뇨병, 당뇨, 혈당]
  hyperlipidemia cholesterol statin 고지혈: [high cholesterol, cholesterol, statin, 콜레스테롤, 고지혈증, 고지혈]
  insomnia 불면: [sleeping, sleep, insomnia, 수면제, 수면, 불면증, 불면, 잠 오는, 잠 잘]
  asthma 천식: [asthma, 천식]
  inhalation inhaler 흡입: [inhaler, puffer, puff, 흡입기, 흡입제, 흡입]
  injection injectable injector 주사: [injection, inject, shot, jab, 주사제, 주사]
  cream ointment topical 연고 크림: [cream, ointment, 연고, 크림, 바르는]
  thyroid levothyroxine 갑상: [underactive thyroid, thyroid, 갑상선, 갑상샘]
  warfarin apixaban rivaroxaban clopidogrel: [blood thinner, thinner, anticoagulant, 항응고제]
  amoxicillin penicillin azithromycin doxycycline ciprofloxacin cephalexin nitrofurantoin: [antibiotic, 항생제]
  ibuprofen naproxen acetaminophen: [pain killer, pain relief, pain, 진통제]
