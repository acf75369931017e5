# The everyday words of a request about a medicine, by the role that they play in it. A word that is not here may
# describe the medicine, so never add a condition, a part of the body, a colour, a form or a brand.
# Entries are regular expressions, separated by a comma and a space. Each may be followed by an `ending`.

ending: >-
  (?:'s|(?<=[a-z]{3})s|들?(?:이랑|이나|이에요|이요|인데|으로|에서|에게|한테|까지|부터|하고|이라는|라는|예요|[이가은는을를과와랑로나도만에의요씩용])(?:[는도만요])?)(?![a-z가-힣])
# Korean runs these together with their neighbours, so they are first set apart.
joined: >-
  처방전|(?<![안물가루한])(?:알약|(?<![예요만계복투])약(?![국사속물]))|처방|복용법|어떻게|언제(?:까지|부터)?|몇|다시|재(?:전송|발송|발급)|말고|때문에
# Korean joins the things of a list with an ending.
listed: >-
  ([가-힣]+?)(?:이랑|랑|하고|와|과)(?= )
# A letter after a name is part of it, as in "vitamin A".
letter: >-
  (?!i|e-|a (?:day|week|month|bit|little|lot|second))[a-z](?![a-z'])
# A word of time beside a verb of receiving says how old the medicine is. Each has the ages, in days, that fit it.
received: >-
  \b(?:got|given|gave|prescribed|received|issued|collected|picked up)\b|받[은았아]|타 ?[온왔]|\b탄\b|지어|지은|주신|처방된
ages:
  today|tonight|this (?:morning|afternoon|evening)|just now|오늘|아까|방금: [0, 0]
  (?<!before )yesterday|last night|어제|어젯밤: [1, 1]
  day before yesterday|그제|그저께: [2, 3]
  newly|새로: [0, 3]
  this week|이번 ?주: [0, 7]
  last week|(?:지난|저번) ?주: [1, 14]
article: my|the|our
speaker: i
units:
  mcg: mcg|ug|μg|micrograms?|마이크로(?:그[램람])?
  ml: ml|cc|millilit(?:er|re)s?|밀리리터
  mg: mgs?|milligrams?|[밀미]리(?:그[램람])?
  g: g|grams?|그[램람]
  unit: units?|unt|iu|단위
  percent: '%|percent|퍼센트'

roles:
  # A number is taken for a strength, unless it is plainly a count, a time, a date or a phone number.
  count: >-
    (?:\d[\d.]*|two|three|four)(?: ?(?:-|~|or|to) ?(?:\d+|two|three|four))? ?(?:x|times?|(?:hour|hr|minute|min|day|week|month|year)s?|[ap]\.?m|o'clock),
    \d[\d.]*(?:[-~]\d+)?(?= ?(?:[번회시분일주달월년알개])), [1-4](?= ?정), (?<=take )(?:[1-4]|two|three|four|1/2)(?: or (?:[2-4]|two|three|four))?(?![\d._/]),
    (?<=one or )two, (?<=the )two(?= of), \d\d?:\d\d(?: ?[ap]m)?, (?<=\bat )(?:1[0-2]|\d)(?![\d._/]), \d+(?:st|nd|rd|th),
    (?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ember|ober)? \d\d?(?:st|nd|rd|th)?(?:\x2c? 20\d\d)?(?![\d_]),
    \d\d? (?:jan|feb|mar|apr|june?|july?|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|ust|ember|ober)?,
    20\d\d[-./]\d\d?[-./]\d\d?, (?:(?<=from )|(?<=in ))20\d\d(?!_), (?:(?<=from )|(?<=dated ))\d\d?/\d\d?, (?:\d[-. ]?){9}\d*
  # Everyday words that together name a medicine.
  idiom: >-
    the pill(?!s| (?:for|that|which|i|you|dr|doctor|the|my)\b)
  # The medicine itself.
  noun: >-
    pill, tablet, tab, capsule, medicine, medication, med, drug, prescription, presc\w+, persc\w+, medic(?!al)\w+, script, rx, treatment,
    stuff, 처방전, 처방, 약, 알약, 약물, 캡슐, 복용약
  # Other words that follow the medicine's name.
  head: >-
    one, thing, dose, dosage, dosing, direction, instruction, taken, 거, 것, 걸, 건, 게, 거요, 복용법, 복용, 복약\w*, 용량, 용법, 사용법, 어떻게,
    어떡\w+, 언제\w*, 몇, 얼마\w*, 며칠\w*, 다시\w*, 재전송\w*, 재발송\w*, 재발급\w*, 먹고, 먹어\w*, 먹나\w*, 먹으면, 보내\w*
  # Verbs and phrases whose object is the medicine.
  verb: >-
    take, taking, use, using, apply, re-?send, send, sending, reissue, how (?:much|many)(?: of)?, called, named, prescribed, meant?,
    (?:dose|dosage|directions?|instructions?) (?:of|for|on)
  # After the medicine, these begin what it is for.
  link: >-
    for, to, that, which, that's, against, because of, in(?= my), into, on(?= my), with(?= the)
  # What follows these may be the medicine.
  source: >-
    about, (?:diagnosed|suffer\w*|struggl\w+|living) (?:with|from), i (?:have|suffer), given, gave me, started(?: on)?, (?:am|i'm|im|me|been) on, (?:dr|doctor)\.?(?= [a-z]), it's, it is, from
  ruled_out_before: >-
    not, except, apart from, other than, instead of, rather than, don't (?:re-?)?send, all but, everything but
  ruled_out_after: >-
    말고, 말구, 빼고, 제외\w*, 대신, 아니고, 아니라
  determiner: >-
    my, the, a, an, this, these, those, some, any, our, your, his, her, me, us, all, both, each, of, over, out
  # These say nothing of which medicine it is, and do not part a description from it.
  neutral: >-
    new, old, older, usual, regular(?! insulin), normal, current, active, latest, last, newest, recent, most, first, second, third, only, same, other,
    another, own, next, previous, past, stopped, existing, original, daily, whole, full, right, correct, proper, exact, recommended,
    electronic, digital, e, paper, lost, missing, missed, damn, bloody, stupid, doctor, doc, gp, clinic, hospital, today, yesterday, week, month,
    (?:mon|tues|wednes|thurs|fri|satur|sun)day, (?:morning|night|afternoon|evening)'s, just, again, please, pl[sz], mg, mcg, ml, 짜리,
    (?:actual|exact|usual|normal|recent|current|proper|correct|quick|urgent|accidental|kind|safe|ideal|immediate|honest|basical|general|typical)ly,
    (?:previous|possib|probab|original|total|complete|unfortunate|apparent|definite|specifical|precise|rough|regular|final|mistaken|stupid)ly,
    제, 내, 저, 저희, 나, 그, 이, 요, 좀, 또, 더, 다, 전부, 모든, 모두, 전체, 둘, 제가, 내가, 지금, 현재, 요즘, 오늘, 어제, 그제, 그저께, 엊그제, 아까, 방금, 최근, 제일,
    가장, 마지막, 최신, 이번, 저번, 지난\w*, 예전, 전, 새, 새로, 다른, 같은, 평소, 원래, 늘, 항상, 매일, 하루, 한, 두, 세, 첫, 번째, 번, 주, 달, 날, 때, 동안, 중, 중인,
    [월화수목금토일]요일, 월, 일, 일자, 날짜, 전자, 종이, 병원, 진료, 의사, 선생님?, 원장님?, 교수님?, 쌤, 께서, 선생님께서, 혹시, 그냥, 같이, 함께, 똑같이, 이제, 아직, 먼저, 어젯밤, 그동안, 일단, 계속, 보통, 대략, 먹은, 급하게, 빨리, 바로, 정확히, 꼭, 잘,
    먹는, 먹던, 먹을, 드는, 쓰는, 하는, 받은, 받았던, 받는, 탄, 타, 온, 간, 준, 주신, 해, 해준, 해주신, 써, 써준, 써주신, 지어, 지은, 나온, 된, 한번, 있는, 발급\w*,
    복용하는, 복용중인, 잃어버린, 유효한, 중단된, 만료된, 보내준, 보내주신, 때문에, 관련, 위한, 무슨, 어떤, 어느, 밀리\w*, [이가은는을를과와랑로도만에의]
  plain: >-
    i, i'm, im, i've, ive, i'd, i'll, we, you, u, he, she, they, their, it, them, mine, myself, there, here, who, what, when, where, why, how, whether,
    is, are, am, was, were, be, been, being, do, does, did, have, has, had, can, could, would, will, shall, should, may, might, must, cannot,
    \w+n't, dont, cant, didnt, wont, supposed, allowed, able, need, needed, want, wanted, like, get, got, getting, give, go, going, gone, went,
    come, came, make, tell, told, say, said, know, remember, recall, remind, forg[eo]t\w*, ask, asked, asking, think, wonder\w*, explain,
    show, see, list, check, look, read, find, found, open, try, let, help, keep, put, left, leave, lose, misplaced, deleted?, arrived?, received?,
    sent, re-?sent, issued?, wrote, written, write, start, stop, finish, continue, swallow, chew, eat, eating, pick(?:ed|ing)?, collect,
    fill(?:ed)?, work, bring, forward, share, text(?:ed)?, sms, message, push, notification, app, link, copy, code, label, box, bottle,
    leaflet, phone, mobile, cell, number, e-?mail, inbox, pharmacy, pharmacist, chemist, drugstore, nurse, record, file, history, name, date,
    detail, info, information, question, way, amount, total, schedule, timing, frequency, appointment, visit, home, trip, insurance,
    time, day, hour, minute, year, tomorrow, tonight, now, then, later, earlier, ago, soon, asap, once, twice, often, long, far, apart, every,
    per, many, much, more, less, few, half, lot, everything, anything, something, never, ever, always, still, yet, already,
    also, too, well, back, up, down, off, through, at, in, on, by, via, with, without, before, after, during, between, until, as, than,
    food, meal, breakfast, lunch, dinner, supper, empty stomach, (?<=with )(?:water|milk), (?:(?<=the )|(?<=every )|(?<=each ))(?:morning|evening|night)(?!.?time| pill| med| tab| one),
    (?<=this )(?:morning|afternoon|evening), (?<=at )(?:night|bedtime), (?<=last )night, (?<=before )bed\w*, (?<=or )(?:evening|night),
    threw, thrown, throw, away, saw, seen, took, picked, mention\w*, follow, understand, unsure, confus\w+, unclear, clear, clarify, confirm, repeat,
    advise, hope, mind, bother, wait, actual, course, space, spaced, crush, split, cut, sticker, bag, pack, package, packaging, note, quest\w+,
    guess, believe, seem, reckon, wish, prefer, ought, gonna, wanna, whats, hows, ur, thx, cheers, really, very, quite, bit, maybe, anymore, else,
    together, safe, alright, problem, happen, best, good, better, fine, sure, valid, possible, quick, no, jan(?:uary)?, feb(?:ruary)?, march, april, june, july, aug(?:ust)?, sept?(?:ember)?,
    oct(?:ober)?, nov(?:ember)?, dec(?:ember)?,
    그거, 그걸, 그것, 그건, 이거, 이걸, 이것, 이건, 저거, 뭐\w*, 뭔\w*, 왜, 누가, 어디\w*, 안, 못, 수, 알, 정, 개, 회, 시, 시간, 분, 부, 양, 간격, 정도, 일간, 가지, 총, 법, 방법, 적,
    내일, 문자, 메시지, 알림, 링크, 푸시, 앱, 폰, 휴대폰, 핸드폰, 번호, 사본, 약국, 약사님?, 봉투, 설명, 안내, 내역, 목록, 리스트, 기록, 이력, 이름, 종류, 정보, 내용, 조회, 확인, 전송,
    발송, 요청, 부탁, 문의, 질문, 필요, 설명서, 라벨, 기억, 생각, 주의사항, 기간, 횟수, 시기, 분실, 삭제, 실수, 예약, 집, 앞, 밥, 물, 음식, 식사, 후, 자기, 그만,
    (?:식전|식후|식간|공복|빈속|아침|점심|저녁|밤|취침)\w*(?! 먹는 +(?:약 +(?!이에요|인가)|거 )| +약)
  boundary: >-
    [\x2c.;:?!()], and, or, but, so, because, since, if, though, hi, hello, hey, thanks, thank, sorry, ok, okay, yes, yeah, oh, um, good (?:morning|afternoon|evening),
    네, 예, 응, 아, 아니, 아뇨, 저기, 음, 그럼, 그리고, 근데, 줘, 줄래, 돼, 되나, 와, 봐,
    [가-힣]*(?:[어아여해세나까래네게돼려져워가데와봐줘고서지라군걸든예에대떠써쳐셔켜]요|[어아여해셔쳐]도|[으하]라고|죠|니다|니까|[는은한인던]데|는지|인지|을지|더라|거든|지만|려고|[가-힣]면|줘|줄래|주라|주삼|할래|을래|[야냐까]|[었았했렸졌왔갔났있없][어다고나음지]|싶\w+),
    [가-힣]*(?:[어아여해려져워와돼파라꿔나가써]서|[하되두받가먹있없알]고)(?! +(?:먹는|먹던|받은|받았던|탄|쓰는|처방 +받은))
