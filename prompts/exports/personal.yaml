# What an export replaces even where each of its words is an everyday one, or is in the assistant's own wording.

# An English entry is a whole word, or its start if it ends in *. A Korean entry is any part of a word.
health: >-
  abort* ache* aching acne addict* adhd aids alcohol* allerg* anaphyl* anemi* antibiotic* antidepress* anxi* arthritis asthma*
  autis* bleed* blind blood* bone* bowel* brain breast* breath* bruis* burn* cancer* cardi* celiac chemo* chest cholesterol
  coeliac cold condition* contracept* cough* covid cramp* deaf dementia depress* dermat* diabet* diagnos* dialysis diarr*
  die died dying disab* disease* disorder* dizz* drug* eczema epilep* faint* fertil* fever* flu fractur* gout gyn* harm*
  headache* heart* hepatitis herpes high hiv hormon* hurt* hypert* ill illness* infect* inhaler* injur* insomnia insulin
  intoleran* itch* kidney* kill* lactose liver lump* lung* mental* migraine* miscarr* nause* neuro* numb obes* obstet*
  oncolog* opioid* orthop* overdos* pain* panic pediatr* pregnan* pressure psych* rash* scar* seizure* severe sick* sleep* slur* sore*
  std stomach* stroke sugar suicid* surgery surgeries swell* swollen symptom* therap* throat thyroid tumo* ulcer* unwell urin*
  urolog* vomit* weak* wheelchair* wound*
  가려 가슴 간염 감기 감염 갑상 고지혈 골절 공황 관절 구토 기침 내과 당뇨 두드러기 두통 마비 무릎 발작 발진 복통 부작용 불면 불안 비뇨 비만 산부인 상처 설사 수면 수술 수유 신경 신장 심장
  아파 아프 아픈 아토피 알러지 알레르기 암환 어지러 여드름 염증 외과 우울 유산 인슐린 임산부 임신 자살 자해 장애 정신 증상 진단 진통 질환 천식 출혈 치매 치과 통증 투석 피부과 피임 항생 항암
  혈당 혈압 호흡 환자 흉터 부기 실신 어눌

# What asks for the same with no word of why.
instead:
  (?i:\ballergic to\b): avoiding
  알레르기|알러지: 빼고

titles: dr mr mrs ms miss prof md jr sr

# Line breaks in a pattern are ignored. Its first group that matches is the detail.
introductions: |-
  (?i:\b(?:my (?:\w+(?:'s)? )?name(?: is|'s)|name:)) ([^\W\d_]+(?: (?!(?:and|i|I|please)\b)[^\W\d_][\w'-]*){0,2})
  |(?i:\bI am|\bI'm|\bthis is) ((?:[A-Z][a-z'-]+ ?){2,3})
  |(?:이름은|성함은|이름이) ?([가-힣]{2,4}?)(?:입니다|이에요|예요|이고|고|인데|이라고|라고|\b)
  |(?i:\b(?:daughter|son|wife|husband|partner|mother|father|mom|mum|dad|sister|brother|friend)(?: is|,)?) ([A-Z][a-z]+)
  |(?:딸|아들|아내|남편|아이|어머니|아버지|엄마|아빠)[은는] ([김이박최정강조윤장임한오서신권황안송류전홍][가-힣]{2})(?:입니다|이에요|예요|이고|고|,)
  |저는 ([김이박최정강조윤장임한오서신권황안송류전홍][가-힣]{2})(?:입니다|이에요|예요|이라고|라고)
addresses: |-
  (?i:(\b\d+[a-z]?,? (?:[a-z]+\.? ){1,3}(?:st|street|rd|road|ave|avenue|lane|ln|drive|way|blvd|boulevard|court|place|square)\b))
  |(?i:\b(?:i live (?:at|in|on)|my (?:home )?address is|address:) ([^.;!?\n]+?)(?=[.;!?\n]|$|,? (?:and|please|can|could|so)\b))
  |((?:[가-힣]+(?:시|도|구|군|읍|면|동) )*[가-힣\d]+(?:로|길) ?\d+(?:-\d+)?(?![\d시명개인월일원만천분]))
  |(?:주소는|사는 곳은) ([^.;!?\n]+?)(?=입니다|이에요|예요|이고|인데|[.;!?\n]|$)
  |(\d+동 ?\d+호)
ages: |-
  (?i:\b(\d{1,3})(?=[ -]?(?:years?[ -]old|y/?o\b)))
  |(?i:\b(?:aged?|i am|i'm) (\d{1,3})\b)
  |(?i:\bturn(?:s|ed|ing)? (\d{1,3})\b)
  |(?<=임신 )(\d{1,2})
  |(\d{1,3})(?= ?(?:살|세|주차))
  |(\d{2,4})(?= ?년생)
# A date is one of birth if it stands by one of these, or lies more than a year back. <date> is the pattern below.
born: |-
  (?i:\b(?:born|birthday|birth ?date|date of birth|d\.?o\.?b\.?|turn(?:s|ed|ing)? \d{1,3})|생년월일|생일|생신)
  (?i:은|이| is| was| on| in|:)* ?(<date>)
  |(<date>)(?i:(?: is| was) (?:\w+(?:'s)? ){1,2}birthday|[이은에]? ?(?:[가-힣]+ )?(?:생일|생신|생년월일|태어)|생)
date: |-
  (?<!\d)(?i:\d{2,4} ?년 ?\d{1,2} ?월(?: ?\d{1,2} ?일)?|\d{1,2} ?월 ?\d{1,2} ?일|\d{1,4}[./-] ?\d{1,2}(?:[./-] ?\d{1,4})?|\d{8}|\d{6}
  |(?:[일이삼사오육칠팔구십공천백]+년 ?)?[일이삼사오육유칠팔구십시]{1,2}월 ?[일이삼사오육칠팔구십]{1,3}일
  |(?:the )?(?:\d{1,2}(?:st|nd|rd|th)? (?:of )?|[a-z-]{3,14}(?:st|nd|rd|th) of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:\.(?= \d))?
  (?: \d{1,2}(?:st|nd|rd|th)?\b)?(?:,? \d{4}|,? (?:nineteen )?[a-z]{3,5}ty(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?\b)?
  |(?:19|20)\d\d)
# Capitals mark a name, even one that is also a word: inside a sentence, or on a few words among others in lower case.
capitals: |-
  (?<=[\w,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*|(?<![A-Z] )\b[A-Z]{2,}(?: [A-Z]{2,}){1,2}\b(?! [A-Z]{2})(?=.*[a-z])
clause_end: |-
  (?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)[.!?;,]+\s+|\n+|(?i: (?=(?:and|but|because|since|so) ))|(?<=는데|인데|은데|한데|라서|어서|해서|아서|니까|이고|있고|지만)[ ]
# A long number is an amount if one of these follows or comes before it. Any other may identify someone.
amount_after: |-
  (?i:\s?(?:won|krw|원|dollars?|usd|g\b|ml\b|mg\b|이하|이내|까지|년))
amount_before: |-
  (?i:(?:[$₩€£]|budget(?: is| of| to)?|under|below|within|max|예산은?)\s?$)

like_a_name: |-
  [A-Z][a-z]+([ .'-]{1,2}[A-Z][a-z]+){1,3}
name_fields: |-
  (.*_)?((patient|member|customer|user|recipient|contact|guest|owner|prescriber|practitioner|doctor|passenger)(_name)?
  |(first|last|full|given|family)_name)(_ko|_en)?
detail_fields: (.*_)?(address\d?|street|city|postcode|zip|birth.*|dob|mrn|ssn|passport)(_.*)?

stand_ins:
  born: 1990-01-01
  age: "40"
  latin: {start: z, syllables: an el ik or um ev ob yl}
  hangul: {start: 류, syllables: 솔 빈 온 율 찬 담 슬 결}
  emergency: {en: (The customer described an emergency.), ko: (고객이 응급 상황을 설명했습니다.)}
  referred: {en: (The customer described something for staff to judge.), ko: (고객이 직원의 판단이 필요한 내용을 설명했습니다.)}
  unsaid: {en: (The customer's words are left out.), ko: (고객의 말은 생략했습니다.)}
  prose: {en: Here is what I can tell you., ko: 다음과 같이 안내해 드립니다.}
