english: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
  thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40,
  fourty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
ordinals: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10, eleventh: 11,
  twelfth: 12, thirteenth: 13, fourteenth: 14, fifteenth: 15, sixteenth: 16, seventeenth: 17, eighteenth: 18, nineteenth: 19,
  twentieth: 20, thirtieth: 30}
scales: {dozen: 12, hundred: 100, thousand: 1000, k: 1000, million: 1000000, 십: 10, 백: 100, 천: 1000, 만: 10000, 억: 100000000}
# After these, "one" is a pronoun.
pointers: [the, that, this, which, other, another, last, next, any, no, each, every, same, new, old, good, different, earlier, later,
  earliest, latest, cheaper, cheapest, previous, right, wrong, big, small, a]

sino: {일: 1, 이: 2, 삼: 3, 사: 4, 오: 5, 육: 6, 칠: 7, 팔: 8, 구: 9}
# June and October drop a consonant.
sino_months: {유: 6, 시: 10}
native: {하나: 1, 둘: 2, 셋: 3, 넷: 4, 다섯: 5, 여섯: 6, 일곱: 7, 여덟: 8, 아홉: 9, 스물: 20, 서른: 30, 마흔: 40}
# These are numbers only before a counter: 네 is also "yes", 열 "fever".
native_counted: {한: 1, 두: 2, 세: 3, 네: 4, 열: 10, 스무: 20, 쉰: 50}
counters: [개, 명, 사람, 식구, 봉지, 봉, 팩, 병, 캔, 통, 모, 단, 근, 마리, 장, 알, 판, 포기, 박스, 상자, 묶음, 그릇, 잔, 끼, 가지, 살, 달, 주, 번째]
# 한 before one of these also ends many adjectives: 가능한 시간.
weak_counters: [시간, 시, 분]
before_hours: [오전, 오후, 새벽, 오늘, 내일, 모레, 요일]
sino_counters: [인분, 개월, 그램, 킬로]
# A lone syllable before one of these is usually another word: 사원, 이분, 구명.
long_sino_counters: [원, 명, 인, 분, 일, 년, 개]
units: [g, kg, mg, ml, l, kcal, cal, calories, 칼로리, steps, km, people, 보]

won: [원, won, krw]
won_signs: [₩, krw]
foreign_signs: [$, €, £, ¥, usd, eur, gbp, jpy, cny]
foreign: [dollar, dollars, bucks, cents, euro, euros, yen, yuan, quid, 달러, 유로, 위안, 엔화]
# These are money only straight after a number.
foreign_after_number: [불, 엔]
budget: [budget, budget is, budget of, under, up to, 예산, 예산은, 예산이]

people:
  totals: [people, persons, person, ppl, pax, guests, servings, serving, portions, of us, 명, 인분, 인용, 인, 사람, 식구]
  groups: [adults, adult, grown-ups, kids, kid, children, child, teens, teenagers, toddlers, toddler, babies, baby, 어른, 성인, 아이들, 아이, 애들, 애,
    어린이, 아기, 유아, 초등학생, 중학생, 고등학생]
  # People counted apart from the speaker, who may or may not be eating too.
  companions: [friends, friend, 친구, 손님]
  before: [for, family of, party of, group of, table for, serves, serve, feeds, feed, we are, we're]
  alone: [just me, only me, just myself, for myself, by myself, alone, 혼자]
  speaker: [me and, and me, and i, myself and, plus me, 저랑, 나랑, 저하고, 나하고, 저와]
  # After a count of people, these make it a change to the head count.
  join: [더 와, 더 오, 더 온, 더 올, 더 왔, 더 먹, 더 있, 더 해, 더 주, 더 줘, 더 추가, 더 늘, 더요, 추가, 늘었, 늘어, are joining, is joining, will join]
  leave: [빠졌, 빠져, 빠진, 빠질, 줄었, 줄어, 못 와, 못 온, 못 오, 안 와, 안 온, 안 오, cancelled, canceled, can't come, can't make it,
    aren't coming, isn't coming, are not coming, is not coming, less, fewer]
  # What may follow "for six" when six counts people.
  then: [please, pls, with, without, under, within, on, at, in, and, but, no, for, tonight, today, tomorrow, this, next, instead, now, thanks, budget,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, yesterday]
  # One more person each, beside the speaker.
  partners: [wife, husband, partner, spouse, girlfriend, boyfriend, friend, son, daughter, mother, father, mom, mum, dad, sister, brother, colleague, flatmate, roommate, housemate, neighbour, neighbor, cousin, coworker, fiance, fiancee]

  # The other words for those whom a speaker may bring along.
  relatives: [parent, grandma, grandpa, grandmother, grandfather, aunt, uncle, niece, nephew, 남편, 신랑, 아내, 와이프, 동생, 언니, 누나, 오빠, 조카, 아들, 엄마, 아빠, 어머니, 아버지, 부모님,
    할머니, 할아버지, 친구, 동료, 손님]
# Signs and words for money, by ISO code.
currencies: {₩: KRW, krw: KRW, won: KRW, 원: KRW, $: USD, usd: USD, dollar: USD, dollars: USD, buck: USD, bucks: USD, 달러: USD, 불: USD, €: EUR, eur: EUR, euro: EUR,
  euros: EUR, 유로: EUR, £: GBP, gbp: GBP, quid: GBP, ¥: JPY, jpy: JPY, yen: JPY, 엔: JPY, cny: CNY, yuan: CNY, 위안: CNY, peso: MXN, pesos: MXN, mxn: MXN,
  r$: BRL, brl: BRL, chf: CHF, cad: CAD, aud: AUD, ₹: INR, inr: INR, rupee: INR, rupees: INR}
# These mean an assistant's own currency, if it is one of those that share them.
shared_currencies:
  $: [CAD, AUD, NZD, SGD, HKD, TWD, MXN, ARS, CLP, COP, UYU, DOP, BRL]
  dollar: &dollars [CAD, AUD, NZD, SGD, HKD, TWD]
  dollars: *dollars
  bucks: *dollars
  peso: &pesos [ARS, CLP, COP, UYU, DOP, PHP]
  pesos: *pesos
  ¥: [CNY]
  yuan: [TWD, HKD]
# Minutes in each.
lengths: {minute: 1, minutes: 1, min: 1, mins: 1, hour: 60, hours: 60, hr: 60, hrs: 60, h: 60, day: 1440, days: 1440, night: 1440, nights: 1440, week: 10080, weeks: 10080,
  fortnight: 20160, month: 0, months: 0, year: 0, years: 0, 분간: 1, 분 동안: 1, 시간: 60, 일간: 1440, 일 동안: 1440, 일: 1440, 박: 1440, 주일: 10080, 주: 10080, 개월: 0, 달: 0, 년: 0}
# Words for a count that stand before a noun.
counts: {a one: 1, a single: 1, single: 1, a couple of: 2, a couple: 2, a pair of: 2}
