# How to read a message in German. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: text2num
dictionary: simplemma
capital_nouns: 'true'

answers:
  'yes': [ja, jawohl, jo, jep, genau, richtig, stimmt, das stimmt, korrekt, natürlich, gern, gerne, auf jeden fall]
  go ahead: [einverstanden, ich bestätige, bestätigen, bestätigt, mach das, machen sie das, machen sie es, mach es]
  perfect: [perfekt, super, prima, sehr gut, passt, das passt]
  ok: [okay, in ordnung, gut, alles klar]
  'no': [nein, nee, nö, lieber nicht, doch nicht, auf keinen fall, jetzt nicht, noch nicht, natürlich nicht, vergiss es, abbrechen, bitte nicht]
  don't: [nicht, mach das nicht, machen sie das nicht]
  wait: [warte, warten sie, moment, einen moment, entschuldigung, später, schon gut, ja ja, na ja, passt schon]
  please: [bitte]
  thanks: [danke, danke schön, dankeschön, danke sehr, vielen dank, besten dank, herzlichen dank, danke für die hilfe, vielen dank für ihre hilfe]
  bye: [tschüss, tschüs, auf wiedersehen, schönen tag, schönen tag noch]
  that's all: [das ist alles, das war's, das wars, das war alles, sonst nichts]
  cancel: [stornieren, storniere, absagen, kündigen, kündige]
  send: [senden, sende, schicken]
  book: [buchen, buche, reservieren]
  change: [ändern, ändere, verschieben]

forms:
  \bein uhr\b: 1 uhr
  '\bhalb (\d\d?)\b(?: uhr)?': 30 MINUTES TO \1
  \b(?:3 ?|drei)viertel (\d\d?)\b: QUARTER TO \1
  '\bviertel vor (\d\d?)\b(?: uhr)?': QUARTER TO \1
  '\bviertel nach (\d\d?)\b(?: uhr)?': \1:15
  \b(\d\d?) (?:vor|nach) +30 MINUTES TO \d+: HALF PAST
  \b(\d\d?) vor (\d\d?)\b: \1 MINUTES TO \2
  \b(\d\d?) nach (\d\d?)\b: \1 MINUTES PAST \2
  \b(\d\d?)[.:](\d\d) ?uhr\b: \1:\2
  \b(\d\d?) ?uhr ([0-5]\d)\b(?! (?:personen|euro)): \1:\2
  \b(\d\d?) ?uhr\b: \1 O'CLOCK
  '(?<![\d:])([1-5](?: O''CLOCK|:\d\d)) +(?:nachts|in der nacht)\b': \1 IN THE MORNING
  '((?:O''CLOCK|:\d\d)(?: +(?:morgens|abends|(?:vor|nach)mittags))?)[ ,(]+(?:[^\W\d]+ )?(?:[^\W\d]+er zeit|ortszeit|mes?z)\b\)?': \1 ZONE TIME
  \b(?:\w+einhalb|anderthalb)\b: HALF
  \b(?:ü|ue)bernächste[nr]? (?=\w+tag\b|mittwoch|sonnabend): WEEK AFTER NEXT
  \b(?:um|gegen) +(?=\d|QUARTER): AT
  \bnach +(?=\d|(?:dem )?(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch): AFTER
  \bvor (\d+|einem|einer) (tag|tagen|woche|wochen)\b: \1 \2 AGO
  \b(\d\d?)\.(?= ?(?:jan|feb|m[aä]r|apr|mai|ju[nl]|aug|sep|okt|nov|dez)): \1TH
  \b(am|den|zum|vom) (\d\d?)[.º](?!\d): \1 \2TH
  \b((?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|gestern) ?morgen\b: \1 MORNING
  \b((?:mon|diens|donners|frei|sams|sonn)tag|mittwoch)(vormittag|nachmittag|abend)\b: \1 \2

words:
  today: [heute]
  tomorrow: [morgen]
  day after tomorrow: [übermorgen]
  3 days ago: [vorvorgestern]
  yesterday: [gestern]
  day before yesterday: [vorgestern]
  tonight: [heute abend]
  this morning: [heute morgen, heute früh]
  tomorrow morning: [morgen früh]
  in the morning: [morgens, vormittags, vormittag, am morgen, am vormittag, früh]
  in the afternoon: [nachmittags, nachmittag, am nachmittag]
  in the evening: [abends, abend, am abend, nachts, in der nacht]
  noon: [mittag, mittags]
  midnight: [mitternacht]
  holiday: [weihnachten, ostern, feiertag, monatsende]
  monday: [montags]
  tuesday: [dienstags]
  wednesday: [mittwochs]
  thursday: [donnerstags]
  friday: [freitags]
  saturday: [samstags, sonnabend]
  sunday: [sonntags]
  this week: [diese woche, dieser woche]
  next week: [nächste woche, nächster woche, kommende woche]
  week after next: [übernächste woche, übernächster woche]
  last week: [letzte woche, letzter woche, vorige woche]
  weekend: [wochenende]
  this month: [diesen monat]
  next month: [nächsten monat, nächsten monats]
  last month: [letzten monat]
  next year: [nächstes jahr]
  last year: [letztes jahr]
  coming: [nächsten, nächster, nächste, kommenden]
  last: [letzten, letzte, letzter, vergangenen]
  every: [jeden, jede, jedes]
  days: [tagen]
  nights: [nacht, nächte]
  half an hour: [eine halbe stunde]
  people: [personen, leute]
  1 people: [eine person]
  2 people: [zu zweit]
  million: [million, millionen]
  '500000': [eine halbe million, halbe million]
  '6': [ein halbes dutzend]
  half: [halb, halbe, halben, hälfte]
  minus: [minus]
  euros: [euro, euros]
  1 euros: [ein euro, einen euro]
  dollars: [dollar]
  pesos: [pesos]
  gbp: [britische pfund]
  chf: [franken]
  yen: [yen]
  yuan: [yuan]
  won: [won]
  cents: [cent]
  not: [nicht, kein, keine, keinen, keinem, keiner]
  'no': [nein]
  nor: [weder, nichts]
  never: [nie, niemals]
  doesn't work: [geht nicht, passt nicht, kann ich nicht]
  without: [ohne]
  except: [außer, ausser]
  instead of: [statt, anstatt, anstelle]
  if: [wenn, falls, sofern, solange, vorausgesetzt]
  unless: [es sei denn]
  if possible: [wenn möglich, falls möglich]
  only: [nur]
  but: [aber, sondern]
  or: [oder]
  and: [und]
  why: [warum, wieso]
  before: [vor]
  from: [von, vom, ab]
  until: [bis, bis zum]
  between: [zwischen]
  less than: [weniger als, unter]
  more than: [mehr als]
  at most: [höchstens, maximal, bis zu]
  at least: [mindestens]
  more: [mehr]
  all: [alle, alles]
  both: [beide]
  other: [andere, anderen, anderes]
  cheapest: [günstigste, günstigsten, billigste]
  cancel: [stornieren, storniere, absagen]
  send: [senden, sende, schicken, schicke]
  book: [buchen, buche, reservieren, reserviere]
  change: [ändern, ändere, verschieben]
  want: [möchte, möchten, will, hätte, würde]
  need: [brauche, brauchen, benötige]
  can: [kann, können, kannst, könnten]
  please: [bitte, gern, gerne, mal]
  hello: [hallo, guten tag, guten morgen, guten abend]
  thanks: [danke, vielen dank]
  sorry: [entschuldigung]
  actually: [lieber, eigentlich, doch]
  'yes': [ja]
  ok: [okay]
  wait: [warte, warten sie, moment, einen moment]
  not sure: [weiß nicht, keine ahnung]
  doesn't matter: [egal]
  what: [was, welche, welcher, welchen]
  where: [wo]
  when: [wann]
  how much: [wie viel, wieviel]
  how: [wie]
  i: [ich, mir, mich, wir, uns]
  you: [sie, du]
  my: [mein, meine, meinen, meinem, meiner, unsere]
  the: [der, die, das, den, dem]
  a: [ein, eine, einen, einem, einer]
  this: [diese, diesen, dieser, dieses]
  it: [es]
  is: [ist, sind]
  of the: [des]
  to: [zu, nach, an]
  to the: [zum, zur]
  for: [für]
  in: [in, im]
  on the: [am]
  with: [mit]
  also: [auch]

small_talk:
  - Wie geht's heute?
  - Es ist furchtbar heiß
  - Das ist ja lustig
  - Meine Mannschaft hat gestern gewonnen
  - Ich bin total müde
  - Erzähl mir einen Witz
  - Meine Schwester heiratet im Juni
  - Ich fasse es nicht
  - Ach so
  - Ich muss kurz überlegen
  - Alles ist so teuer geworden
  - Ich liebe Regen
  - Wer hat den Faust geschrieben?
  - Tja
  - Der Hund vom Nachbarn bellt ständig
  - Mir ist langweilig
