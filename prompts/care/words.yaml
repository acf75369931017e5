# What the declared plans look for in a message, as regular expressions separated by a comma and a space.

# Used only when the router is unsure. The first intent with a match wins.
intents:
  cancel: >-
    cancel\w*, cancle, call off, 취소, 캔슬
  move: >-
    re-?schedul\w*, move, postpone, push \w+( \w+)? back,
    change (my |the |it )?(appointment|booking|appt|date|time|to), 변경, 옮[겨기길], 미[뤄루룰], 앞당, 연기,
    (예약|시간|날짜).*바[꿔꾸꿀],
    can['’]?t (make|come), 못 (가|갈)
  callback: >-
    call(ing)? ?back, (call|ring|phone) me, 콜백, (전화|연락)[은는]? (좀 )?(해|주|줘|부탁|(?=하지|안 ))
  resend: >-
    re-?send\w*, send, text me, 재전송, 재발송, 재발급, 보내
  person: >-
    human, real person, agent, operator, (talk|speak) (to|with), refill\w*, 상담[원사], 직원, 사람이?[랑과]
  instructions: >-
    dos(e|es|age), instructions?, directions, (how|when) .*(take|use), side.?effects?, allergic to, 알레르기.*(약|항생제), 복용법, 복약, 용량, 부작용,
    (어떻게|언제|몇 [번알]) (먹|복용)
  appointments: >-
    (when|what time).*(my|next) (appointment|visit|appt), my (appointments|bookings), 예약.*(확인|조회|내역|보여),
    예약.*언제(였|야|예|죠|지)
  book: >-
    book, appointment, appt, see (a|the) \w+, slots?, openings?(?! (hours|times)), availab\w+, 예약(?! 말고), 진료 (받|보|볼), 빈 (시간|자리),
    (anything|something|time) (free|open|after|before|on), fit me, come in, 진료 (가능|돼|되), 자리 (있|나)
  symptoms: >-
    hurts?, hurting, \w*aches?, aching, pain\w*, sore, temperature, bleed\w*, tired, numb\w*, lump, throw(ing)? up, flu, a cold, 감기, 몸살, 저[려리], 피곤,
    fever\w*, cough\w*, rash, itch\w*, dizzy,
    nause\w+, vomit\w*, diarrh\w+, swollen, sick, unwell, symptoms?, 아[파프픈팠], 통증, 열이, 기침, 가[려렵], 어지[러럽],
    메스[꺼껍], 설사, 구토, 부었, 증상, 쑤[셔시]
  prescriptions: >-
    prescri\w+, meds, medications?, medicines?, 처방, (내|제|먹는) 약,
    when did i get, pills, what (am i|i['’]?m|i am) (\w+ )?(taking|on), 무슨 약
  small_talk: >-
    ^\W*(thanks?( you)?|thx|bye|hi|hello)\W*$, ^\W*(고[마맙]|감사|안녕|수고)[가-힣]*[\Wㄱ-ㅣ]*$
# The intents that act, which a patient may decline, each with the intent that only shows the same records.
acts: {cancel: appointments, move: appointments, book: appointments, resend: prescriptions, callback: ""}
misspelt: [appointment, appointments, prescription, prescriptions, reschedule, medication, medications]
# Their words also turn up in corrections to another request, which they must not interrupt.
weak: [prescriptions, book]
# What a cue is rewritten as before dates and times are read: "the Tuesday one" is not Tuesday at one.
plainer: {pronoun_one: appointment, any_but: except, hour: " at "}
# How a record may spell the length of a course, with UCUM's code for it.
time_units: {hour: h, day: d, week: wk, month: mo, year: a, 시간: h, 일: d, 주: wk, 개월: mo}

cues:
  all: >-
    all, both, everything, every one, 전부, 모두, 모든, 둘 다, 전체, (?<![가-힣])다 (보내|취소)
  except: >-
    except, but, apart from, other than, 빼고, 말고, 제외
  it: >-
    it, that, that one, this one, them, 그[거걸것], 이[거걸것], [그이] (약|처방), 방금
  latest: >-
    latest, most recent, newest, last (one|prescription|script|time), 최근, 마지막, 최신
  look: >-
    show, list, see, when, who, what, 보여, 목록, 조회, 언제, 누가
  send_again: >-
    re-?send, send .* again, 다시 (좀 )?(보내|전송|발송), 재전송, 재발송
  history: >-
    history, past, old, older, previous, stopped, ever, 예전, 지난 (처방|약), 과거, 이력, 기록, 내역, 중단
  issued_today: >-
    today['’]?s, (from|got|issued|prescribed|given) (\w+ )?(today|this morning), 오늘 (받은|처방|발급|진료|나온)
  # Questions that a prescription's directions cannot answer.
  advice: >-
    side.?effects?, allerg\w+, 알레르기, 알러지, alcohol, wine, beer, interact\w*, together, missed, forgot to, skip\w*, double,
    extra, instead of, stop taking, pregnan\w+, breastfeed\w*, safe, driv(e|ing),
    take \w+ with (?!food|meals?|water)\w+, 부작용, (?<![가-힣])술, 음주, 같이 (먹|복용), 함께 (먹|복용), 깜[빡박], 빼먹, 끊어,
    그만 먹, 임신, 수유, 운전, [알개] (더 )?먹어도, 더 먹어도
  # Drug names by their international stems, and a few common ones that have none.
  drug: >-
    [a-z]{2,}(pril|sartan|olol|dipine|statin|formin|gliptin|gliflozin|c[iy]ll?in|mycin|cycline|floxacin|prazole|conazole|azepam|azolam|pidem|oxetine|traline|lopram|profen|proxen|fenac|coxib|thiazide|semide|terol|sonide|[io]sone|olone|irizine|[aeo]dine|thyroxine|codone|xaban|pentin|gabalin|triptan|lukast)e?,
    morphine|codeine|xanax|adderall,
    (?<![가-힣])[가-힣]{1,5}?(프릴|사르탄|디핀|스타틴|포르민|실린|마이신|프라졸|제팜|졸람|피뎀|프로펜|프록센|코돈)
  appointment: >-
    appointments?, appts?, bookings?, reservation, visit, check-?up, (?<!at )(?<!to )one(?! ?[ap]\.?m| o.clock| thirty| week| day| hour), 예약, 진료
  pronoun_one: >-
    (?<!at )(?<!to )(?<!for )(?<!it )one(?! ?[ap]\.?m| o.clock| thirty| week| day| hour)
  pivot: >-
    to, for, until, till, is there, how about, what about, can (i|we) (come|do), 에서, 말고, 대신, [는은]데
  onto: >-
    to, instead, (?<=[일시분반전후침녁주말레과님])으?로, (?<=오늘)로
  unable: >-
    can['’]?t (make|do|come), cannot (make|do|come), 못 [가갈], 안 [돼되될]
  new_booking: >-
    new, another appointment, also book, 새로, 새 예약, 추가, 하나 더
  next_one: >-
    next (appointment|visit|one|booking), 다음 (예약|진료)
  shift: >-
    weeks?, days?, months?, later, earlier, 일주일, [한두\d] ?(주|달|시간), 하루, 이틀
  soonest: >-
    earliest, soonest, asap, as soon as, any ?(time|day), 빠른, 빨리, 아무 (때|날)
  after: >-
    after(?= (\d|noon|(mon|tues|wednes|thurs|fri|satur|sun)day|the \d)), later than, (?<=[시분반일]) ?이후,
    (?<=[시분반]) ?넘어서?
  before: >-
    before(?= (\d|noon|(mon|tues|wednes|thurs|fri|satur|sun)day|the \d)), earlier than,
    (?<=[시분반]) ?(이전|전에|전까지|전으로), (?<=요일) ?(이전|전에|전까지|전으로)
  doctor: >-
    dr\.? ?(?<![a-z])([a-z]{2,}), (?-i:[Dd]octor ([A-Z][a-z]+)),
    (?<![가-힣])([김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용](?:[가-힣]{2})?) (?:선생님|원장님?|교수님?|쌤)
  title: >-
    dr, doctor, prof, 선생님, 원장님?, 교수님?, 의사, 쌤
  pill: >-
    pills?, tablets?, tabs, capsules?, 알약, 캡슐, 몇 (알|정)
  not_a_pill: >-
    ^(?!.*(tab|cap|캡슐)).*(inhal|inject|spray|cream|ointment|gel|lotion|patch|drop|solution|suspension|syrup|suppositor)\w*,
    흡입, 주사, 연고, 크림, 패치, 점안, 시럽
  another_medicine: >-
    (other|another|different) (one|pills?|tablets?|med\w*|drugs?|prescriptions?|scripts?), 다른 (약(?!국)|처방|거|것)
  # SNOMED ends a name with its category, as in "Asthma (disorder)".
  snomed_tag: >-
    \((disorder|finding|situation|qualifier value)\)$
  not_a_name: >-
    today, tomorrow, next, this, on, at, in, for, to, please, appointment, \w+day, 이, 제, 여, 남, 주치의, 전문의,
    지난번, 오전에, 오후에
  for_pharmacist: >-
    side.?effects?, (since|after) (i )?(start|tak|took)\w*, new (pills|meds|medic\w+), 부작용,
    약.{0,6}(먹고|먹은|먹으면|복용)
  for_counsellor: >-
    anxi\w+, depress\w+, panic\w*, stress\w*, mood, lonely, 우울, 불안, 공황, 스트레스, 무기력
  someone_else: >-
    (wife|husband|partner|mother|father|mom|mum|dad|son|daughter|child|friend|someone else)['’]?s,
    (for|to) my (wife|husband|partner|mother|father|mom|mum|dad|son|daughter|child|friend|pharmacy), e-?mail, fax,
    아내, 남편, 엄마, 아빠, 어머니, 아버지, 아들, (?<![가-힣])딸, 친구, 이메일, 팩스, 약국으로
  for_another: >-
    (for|book|my) (my |our |a )?(wife|husband|partner|mother|father|mom|mum|dad|son|daughter|child|kid|baby|friend)(['’]?s)?,
    someone else, 아내, 남편, 엄마, 아빠, 어머니, 어머님, 아버지, 아버님, 부모님, 아들, (?<![가-힣])(딸|아이|아기|애기), 친구
  rather: >-
    book, (말고|대신|빼고).*로, 예약 (좀 )?(해|잡|할|하고|부탁)
  by_amount: >-
    (hours?|minutes?|days?|weeks?) (later|earlier), (back|forward|by) (an?|one|two|half an|\d+) (hours?|minutes?|days?|weeks?),
    (시간|분|하루|이틀|주일?)만? (늦|뒤|앞|당|일찍|미[뤄루])
  one_channel: >-
    (only|just) (by |via |as )?(a |an |the )?(sms|text|push)(?! me), (sms|text|push) only, (no|not|without) (by |the )?(sms|push),
    (문자|푸시|앱)으?로?만, (문자|푸시)[는은]? (말고|빼고), kakao\w*, whatsapp, 카톡, 카카오
  doctor_trait: >-
    (fe)?male, (wo)?man (doctor|gp), lady, speaks?, speaking, 여자, 남자, 여성, 남성, 여의사, 여 ?선생, 영어
  later: >-
    later(?! than), 더 늦[은게], 더 뒤
  earlier: >-
    earlier(?! than), sooner, 더 (이른|일찍|빠른)
  other_times: >-
    none of (those|these|them), neither, (other|different|more|another) (times?|days?|options?|slots?), 다른 (날|시간), 다 안 [돼되]
  record_id: >-
    [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}, [a-z]{2,}-\d{3,}
  any_but: >-
    (?<=day )but(?! i), (?<=anyone )but, (?<=anybody )but, (?<=doctor )but(?= dr), (?<=time )but(?! i)
  about: >-
    about, regarding, because, 때문, 관련, 문의, 대해
  other_number: >-
    (different|another|other|new|work|office) (number|phone), \d{3}[- .]?\d{3,}, (다른|새|바뀐) (번호|전화)
  thanks: >-
    thanks?, thx, bye, goodbye, nice day, 감사, 고[마맙], 수고, 안녕히

# Words that a record may use for a condition or a form, and what patients call such a medicine.
purposes:
  hypertension pressure 고혈압: >-
    (?<!low )(high )?blood pressure, (?<!low )(high )?bp, hypertension, (?<!저)고?혈압
  diabetes 당뇨: >-
    diabet\w+, (high )?(blood )?sugars?, 당뇨병?, 혈당
  hyperlipidemia cholesterol statin 고지혈: >-
    (high )?cholesterol, statins?, 콜레스테롤, 고지혈증?
  insomnia 불면: >-
    sleep\w*, insomnia, 수면제?, 불면증?, (?<![가-힣])잠(?![가-힣])
  asthma 천식: >-
    asthma, 천식
  inhalation inhaler 흡입: >-
    inhalers?, puff(s|ers?)?, 흡입[기제]?
  injection injectable injector 주사: >-
    injections?, inject, shots?, jabs?, 주사제?
  cream ointment topical 연고 크림: >-
    creams?, ointments?, 연고, 크림, 바르는
  thyroid levothyroxine 갑상: >-
    (underactive )?thyroid, 갑상[선샘]
  warfarin apixaban rivaroxaban clopidogrel: >-
    (blood )?thinners?, anticoagulants?, 항응고제
  amoxicillin penicillin azithromycin doxycycline ciprofloxacin cephalexin nitrofurantoin: >-
    antibiotics?, 항생제
  ibuprofen naproxen acetaminophen: >-
    pain( ?(killers?|relief))?, 진통제
