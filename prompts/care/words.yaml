# What the clinic looks for in records and messages. A cue is regular expressions, separated by a comma and a space.

# How a record may spell the length of a course, with UCUM's code for it.
time_units: {hour: h, day: d, week: wk, month: mo, year: a, 시간: h, 일: d, 주: wk, 개월: mo}

# Figures that a dosage's text may spell out.
figures: {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, twelve: 12, fourteen: 14}

# Other spellings of a dose's unit.
dose_units: {tab: tablet, tbl: tablet, "{tbl}": tablet, "{tablet}": tablet, 정: tablet, cap: capsule, 캡슐: capsule, pill: tablet, 알: tablet,
  milligram: mg, microgram: mcg, gram: g, 방울: drop, 단위: unit, unt: unit, iu: unit, u: unit, "[iu]": unit,
  actuation: puff, actuat: puff, inhalation: puff, spray: puff, "{puff}": puff, patche: patch, suppositorie: suppository, gtt: drop, "[drp]": drop,
  milliliter: ml, millilitre: ml, teaspoon: tsp, teaspoonful: tsp, "[tsp_us]": tsp, tablespoon: tbsp, tablespoonful: tbsp, "[tbs_us]": tbsp,
  밀리그램: mg, 마이크로그램: mcg, 그램: g, 밀리리터: ml, international unit: unit, hr: h, minute: min,
  # SNOMED CT's and the NCI Thesaurus's codes.
  "258682000": g, "258684004": mg, "258685003": mcg, "258773002": ml, c48155: g, c28253: mg, c48152: mcg, c28254: ml}

# How a dosage's text states what its fields also hold. <N> is a figure or a range, and <PERIOD> one of `time_units`.
written:
  # Rewritten first, in this order.
  spellings:
    ' and (a|1)[ -]half': ' 1/2'
    '\b(1[ -]|a )?half( of)?( an?\b)?|(?<![가-힣])반(?= ?[알정])': '1/2'
    '\b(1[ -]|a )quarter( of)?( an?\b)?': '1/4'
    '(?<![가-힣])한(?= ?[알정번캡])': '1'
    '(?<![가-힣])두(?= ?[알정번캡])': '2'
    '(?<![가-힣])세(?= ?[알정번캡])': '3'
    '(?<![가-힣])네(?= ?[알정번캡])': '4'
    '(\d) ?([알정]) 반(?![가-힣])': '\1.5\2'
    '\b(in|into|with) [\d./]+ ?(ml|t(ea|able)spoon\w*|tb?sp) of\b': 'with'
    '\bonce or twice\b': '1-2 times'
    '\bonce\b': '1 times'
    '\btwice\b': '2 times'
    '\bb\.?i\.?d\b|\bbd\b': '2 times a day'
    '\bt\.?i\.?d\b|\btds\b': '3 times a day'
    '\bq\.?i\.?d\b|\bqds\b': '4 times a day'
    '\bqod\b|\b(on )?alternate days': 'every 2 days'
    '\bevery (other|second)\b': 'every 2'
    '\bfortnightly\b': 'every 2 weeks'
    '\b(daily|nightly|qd|qhs|qam|qpm)\b': 'per day'
    '\b(week|month|year)ly\b': 'per \1'
    '\b(?:every|each|a) (morning|evening|night)': 'per day \1'
    '\bq ?(?=\d|(?:week|wk|month|mo|day|hour|hr)\b)': 'every '
    '(?:(?<=\d)|(?<=every)|(?<=per)|(?<=\ba)|(?<=/)) ?wks?\b': ' week'
    '(?:(?<=\d)|(?<=every)|(?<=per)|(?<=\ba)|(?<=/)) ?mos?\b': ' month'
    '(?<=\d) ?d\b': ' days'
    '(?<=\d) ?(hrs?|h)\b': ' hours'
    '하루|매일': '1일'
    '일주일|매주|(?<![\d가-힣])주(?= ?\d)': '1주'
    '한 ?달|매[월달]': '1개월'
    '격일': '2일마다'
  amount:
    - '<N> ?(?:x ?)?(?:\(?[\d.]+ ?(?:mg|mcg)\)? )?(?P<unit>(?:tablet|tab|capsule|cap|pill|puff|drop|spray|unit|actuation|inhalation|patch)(?=(?:e?s)?\b)|정|알|캡슐|방울|단위)'
    - '<N> ?(?P<unit>mg|mcg|μg|g|ml|cc|iu|meq|mmol|tb?sp|t(?:ea|able)spoon(?:ful)?|millilit(?:er|re)|(?:milli|micro)?gram)s?(?![a-z]| ?/)'
    - '(?:^|take )<N>(?= (?:per|a|each|every|at|in|with|by|\d+ times)\b)'
  weekdays: {mon: '\bmon(days?)?\b|월요일', tue: '\btues?(days?)?\b|화요일', wed: '\bwed(nesdays?)?\b|수요일', thu: '\bthu(rs?)?(days?)?\b|목요일',
    fri: '\bfri(days?)?\b|금요일', sat: '\bsat(urdays?)?\b|토요일', sun: '\bsundays?\b|일요일'}
  both_sides: ['(?:each|both|per) (?:nostril|eye|ear)', '양쪽']
  times:
    - '<N> ?(?:times?|x) ?(?:an? |per |each |every |in |/ ?)(?:(?P<each>\d+) )?<PERIOD>'
    - '(?P<each>\d+) ?<PERIOD>일?에? ?(?:[가-힣]+ )?<N> ?[회번](?! ?\d+ ?(?:정|알|캡슐))'
  interval: ['every <N> ?<PERIOD>', '<N> ?<PERIOD> ?(?:마다|간격)']
  period: ['(?<!for )(?<!after )(?<!within )\b(?:a|per|each|every) <PERIOD>\b', '(?<!\d)1 ?(?P<period>일|주|개월)에?(?= )(?! 동안)']
  length: ['for <N> <PERIOD>', '<N> ?<PERIOD> ?(?:간(?!격)|동안)']

# An order's category, by its codes and names in lower case with no spaces. FHIR's own are joined by HL7's for encounters.
categories:
  home: [community, discharge, 원외, 원외처방, 퇴원, 퇴원약, 퇴원처방]
  outpatient: [outpatient, amb, ambulatory, 외래, 외래처방]
  inpatient: [inpatient, inpatientencounter, imp, acute, nonac, 입원, 입원약, 입원처방]
  reported: [patientspecified]

# The classes of an encounter from which the patient takes a prescription home, spelled as the categories are.
visits: [amb, ambulatory, outpatient, wellness, urgentcare, hh, homehealth, home, vr, virtual, fld, field, prenc, preadmission, 외래]

# A `courseOfTherapyType` that has no end, and a `performerType` that is not staff, spelled in the same way.
long_term: [continuous, continuouslongtermtherapy, chronic, longterm]
at_home: [patient, self, oneself, caregiver, carer, parent, 환자, 본인, 보호자]

# Routes that need no staff, in SNOMED CT and HL7's codes, with the name to show when the record gives none.
home_routes: {"26643006": oral, "37839007": sublingual, "54471007": buccal, "6064005": topical, "45890007": transdermal, "447694001": inhaled,
  "18679011000001101": inhaled, "46713006": nasal, "54485002": eye, "10547007": ear, "37161004": rectal, "16857009": vaginal,
  PO: oral, SL: sublingual, TOPICAL: topical, TRNSDERM: transdermal, IPINHL: inhaled, NASINHL: nasal, PR: rectal}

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
  home_route: >-
    oral\w*, by mouth, po, sublingual\w*, buccal\w*, topical\w*, transdermal\w*, cutaneous, inhal\w+, respiratory, (intra)?nasal\w*,
    ophthalmic, otic, eyes?, ears?, rectal\w*, vaginal\w*, 경구, 내복, 설하, 외용, 흡입, 점안, 비강
  # A phrase of the directions that says the order has ended or is paused, or forbids the medicine with no limit to that.
  halted: >-
    discontinued, d/?c['’]?e?d, stopped, cancell?ed, suspended, withheld, held, paused, ceased, revoked, on[- ]hold, no longer (tak|us)\w+,
    (hold|withhold|stop|discontinue|suspend|pause|cease|(do not|don['’]t|never|not to be) (take|use|give|dispense|fill|refill)[nd]?)( (taking|using|this|it|the|medicine|medication|drug|doses?))*(?=$| (until|pending|per|now|any ?more|as of|from|prior|due|because|for (now|surgery|\d+ (day|week|month)))),
    (?<!임의로\s)(중단|중지|보류|취소)(됨|함|$|\s?(하세요|하십시오|되었|합니다)), 휴약, ^(복용|투약|투여|사용) (금지|하지 마), ^(드시|먹)지 마
  on_condition: >-
    if, when, then, unless, once(?! (a|daily|every|per)), (not|never) (be )?(stop|discontinu)\w*, [가-힣]면\s, 경우, \s시\s
  # Signs that staff give a medicine.
  by_staff: >-
    intra(?!nasal)[a-z-]+, i\.?[vm], subcut\w*, epidural, infus\w+, inject\w*, implant\w*, (in|at) (the )?(clinic|office|hospital), by (a |the )?(nurse|staff),
    정맥, 수액, 주사, 근주, 정주, 원내
  # After a preposition, "a week" is a length and not a rate.
  one_period: >-
    (for|over|within|after) an?(?= (hour|day|night|week|month|year))
  # What a dosage's text says of how much and how often. Any figure that these leave over may be the length of a course.
  counted_rate: >-
    (?<!\d)(1 ?일|하루에?|1 ?주일?에?|\d+ ?일에) (최대 )?\d+([-~]\d+)? ?[회번정알], \d+([-~]\d+)? ?(시간|일|주) ?(마다|간격), (식[전후]|취침) \d+ ?분, \d+ ?분 [전후], 1 ?회(?= ?\d),
    (?<!for )\d+( ?(-|to|or) ?\d+)? ?(minutes?|mins?|hours?) (before|after|apart), (in|per|within) 24 ?(hours|hrs?|h)
  rate: >-
    ((once|twice|(?<![\d.])[\d./]+( ?(-|to|or) ?\d+)?( ?(times?|x))?) )?((an?|per|each|every( other)?) (day|night|morning|evening|week|month|hour)|daily|nightly|weekly|monthly|[bqt]id|qd),
    (once )?(every|q) ?\d+( ?(-|to|or) ?\d+)? ?(hours?|hrs?|h|days?|weeks?|months?), \d\d?(:\d\d)? ?[ap]\.?m, \d\d?:\d\d, 매일
  dose: >-
    [\d./]+( ?(-|~|to|or) ?[\d./]+)? ?(tab\w*|cap\w*|pills?|puffs?|drops?|sprays?|patch\w*|sachets?|units?|iu|mg|mcg|g|ml|정|알|캡슐|포|방울|단위),
    (take|use|inhale|apply) [\d./]+( ?(-|to|or) ?\d+)?(?!\d)
  # Limits, warnings and what a dose is taken with.
  not_the_dose: >-
    (not|never|don't|no more than|max\w*|up to|at most)\b([^.;,()]|\.(?=\d))*, [\d.]+ ?ml (of )?(water|juice|milk|fluid), 물 [\d.]+ ml,
    (1일 )?최대([^.,()]|\.(?=\d))*, ([^.,()]|\.(?=\d))*(넘기지|넘지|초과|이상)
  steps: >-
    then, followed by, thereafter, 이후, 그 후, 다음
  divided: >-
    divided, split, 나누어, 나눠, 분복, 분할
  morning: >-
    mornings?, breakfast, waking, 아침, 오전, 기상
  midday: >-
    noon, midday, lunch\w*, afternoons?, 점심, 오후
  evening: >-
    evenings?, nights?, bed\w*, dinner, supper, 저녁, 밤, 취침, 자기 전
  meals: >-
    meals, (each|every) meal, 매 식, 끼니
  clock: >-
    \d\d?(:\d\d)? ?[ap]\.?m, \d\d?:\d\d, \d\d?시(?!간)
  weekday: >-
    (mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(days?)?, week(day|end)s?, days (a|per|each) week, 요일
  on_weekdays: >-
    (every|each|q) (mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?, (?<!except )(?<!except on )(mon|tues|wednes|thurs|fri|satur|sun)days, 요일마다, 요일에만,
    (?<!except )(?<!starting )on (mon|tues|wednes|thurs|fri|satur|sun)day,
    (mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\W+(and\W)?(tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?, [월화수목금](요일)?\W*[수목금토](요일)?\W*([금토]|요일|에)
  # In a reason for a medicine, the words that name what brought the condition on.
  cause: >-
    (on|taking|receiving|from|after|during|following|against|due to|secondary to|(caused|induced) by|(associated|treated) with|(use|effects?|reaction) (of|to)) [^;]*,
    \w+[- ](induced|associated|related|users?|use|therapy|treatment|toxicity|allergy|side effects?|cover), \w+로 인한, \w+에 (의한|따른), \w+ (유발|복용|사용|투여|요법|치료|부작용)
  an_end: >-
    once, single, stat, now, today, tonight, tomorrow, only, until, till, through, then, stop, finish\w*, complete\w*, course, taper\w*,
    (day|week|month|fortnight)s?, (before|prior to) (the |your )?(procedure|surgery|operation|scan), 단회, 한 번만, 까지, 동안, 일주일, 열흘, 보름, 이틀, 사흘, 한 달, 중단
  another_medicine: >-
    (my|the) other (?!days?\b|nights?\b|week|hand|time|side)\w+, (other|another|different) (\w+ )?(\w+ )?(one|pills?|tablets?|med\w*|drugs?|prescriptions?|scripts?), 다른 \w*(약(?!국)|처방|거|것)
  every_medicine: >-
    all, each, every, 전부, 모든, 모두, 전체
  one_of_several: >-
    ones?, all, both, each, everything, 다른, 전부, 모두, 둘, 번째, 최근
  # Asking leave to do something. What follows it decides whether directions can answer.
  permission: >-
    (?<!how )(?<!when )(?<!often )(?<!many )(?<!much )(?<!long )((can|could|may) i|(ok|okay|alright|all right|fine|allowed) (to|if i))(?! (please |just )?(get|have|see|ask|check|know|hear|confirm)\b),
    도 (돼|되|괜찮)
  # Directions say how to take a medicine, so leave to do anything else with it is not in them.
  other_handling: >-
    (?<!how )(?<!when )((can|could|may|should) i|(ok|okay|alright|all right|fine|allowed) (to|if i)) (?!((please|just|still|also|be) )*(tak(e|ing)|us(e|ing)|apply|get|have|see|ask|check|know|hear|confirm|start|finish|keep|continue)\b)[a-z]+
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
