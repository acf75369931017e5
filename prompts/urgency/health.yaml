# Words of health care, by language, written as in vocabulary.yaml. An assistant whose description has one, or
# whose examples often do, gets the screen that weighs symptoms.
en: >-
  health, healthcare, telehealth, medical, medicine*, medication*, meds, clinic*, hospital, hospitals, hospice,
  doctor*, dr, gp, physician*, nurse*, nursing, midwi*, patient, patients, outpatient*, surgery, surgeon*, pharmac*,
  chemist, prescri*, dose, dosage, pills, dentist*, dental, orthodont*, therapist*, therapy, physio*, chiropract*,
  psychiatr*, psycholog*, counselling, counseling, dermatolog*, cardiolog*, oncolog*, gynecolog*, gynaecolog*,
  pediatric*, paediatric*, optometr*, optician*, ophthalm*, radiolog*, maternity, care home, home care, urgent care,
  primary care, symptom*, vaccin*, flu shot, flu jab, blood test*, lab result*, x ray, mri, dialysis, diabet*,
  botox, vet, veterinar*
ko: >-
  병원, 의원, 한의원, 보건소, 클리닉, 의료, 의사, 간호, 환자, 진료, 진찰, 검진, 처방, 약국, 복용, 증상, 수술, 시술, 치료, 접종,
  치과, 내과, 외과, 피부과, 소아과, 산부인과, 정형외과, 성형외과, 안과, 이비인후과, 정신과, 요양, 심리 상담
es: salud, médic*, clínica*, paciente*, farmacia*, enfermer*, dentista*, síntoma*, vacuna*
fr: santé, médecin*, médica*, clinique*, hôpital, ordonnance*, infirmi*, dentiste*, symptôme*
de: gesundheit*, arzt*, ärzt*, hausarzt*, zahnarzt*, klinik*, krankenhaus*, apotheke*, medikament*, impfung*
pt: saúde, remédio*, enfermeir*, sintoma*, vacina*
ja: 病院, 医院, クリニック, 医師, 医者, 診察, 診療, 患者, 処方, 薬局, 歯科, 症状
zh: 诊所, 医生, 医疗, 门诊, 挂号, 处方, 药房, 药店, 牙科
