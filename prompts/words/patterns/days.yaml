_th: '(?:st|nd|rd|th|{ordinal})(?![a-z])'
_day: '(?<![\d:.])(?P<day>\d{1,2})'
_month: '(?P<name>{calendar.months})\.?'
_year: '(?:,? (?:(?P<year>(?:19|20)\d\d)(?!\d| ?won| ?원)|(?P<years>{calendar.years})))?'
_korean_year: '(?:(?P<year>\d{4}|\d\d) ?년 ?|(?P<years>{calendar.years}) ?)?'
_korean_day: '{day} ?일(?! ?(?:{calendar.durations}|\d회))'
_weekday: '(?P<weekday>{bare_weekday})'
_week: '(?P<week>{calendar.weeks})'
_shift: '(?P<shift>{calendar.month_shifts})'
_length: '(?:(?<![\d.])(?P<count>\d{1,3}) ?(?P<unit>{calendar.lengths})|(?P<span>{calendar.spans}))'
_no_unit: '(?!\d|:\d| ?(?:[ap]\.?m\b|o\W?clock|people|mg|won))'

# The forms of a date, each after the name of what reads it. A stretch of text belongs to the first that matches it.
date/year_first: '(?<![\w-])(?P<year>(?:19|20)\d\d)[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)(?!\d|-\d)'
date/korean: '(?<!\d){korean_year}(?P<month>\d\d?) ?월 ?{day} ?일'
date/korean_shifted: '{shift} ?{korean_day}'
# "The first Monday", "every Tuesday", "a week from tomorrow", "Tuesday next month"
uncertain/weekday: |-
  (?:(?:\d{ordinal}|every(?: other)?) |(?:째 ?주?|매주|{calendar.month_shifts}) ?){bare_weekday}
  |(?:week|day)s? (?:from|on) (?:tomorrow|{bare_weekday})
  |{bare_weekday} (?:after next|(?:of )?{calendar.month_shifts})
date/ordinal_first: '{day}{th} (?:day )?(?:of |in )?{month}(?! (?:be|work)\b){year}'
date/month_first: '{month} ?(?:the )?(?P<day>\d\d?)(?:{th}|{no_unit}){year}'
date/day_first: '(?<!at ){day} ?(?:of )?{month}(?! (?:be|work|i)\b){year}'
date/before_shift: '{day}{th} (?:day )?(?:of )?{shift}'
date/after_shift: '{shift},? (?:on )?(?:the )?{day}{th}'
slashed/date: |-
  (?<![\d/])(?<!\d\.)(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?
  (?![\d/]|\.\d| ?(?:개|컵|큰술|모|쪽|cup|tsp|tbsp|kg|mg|of ))
counted/from_now: '{length} ?(?:{calendar.forward}|(?P<back>{calendar.backward})){word_end}'
counted/in: '\bin {length}'
weekday/after_week: '{week}(?:,? on |,? |에 ?)?{weekday}'
weekday/initial: '{week} ?(?P<initial>[월화수목금토])(?=$| ?\d| ?오[전후])'
weekday/before_week: '{weekday},? (?:of )?{week}'
weekday/which: '(?P<which>{calendar.which}) ?{weekday}'
weekday/bare: '(?:(?<=on )|(?=(?:sat|sun),? (?:§|at \d|\d))|(?!sat\b|sun\b)){weekday}'
near/day: '(?!(?<={hangul})낼|낼[게까래]|낼 수|(?<=안)내일){calendar.days}'
date/bare: '(?:(?<=the )|(?<=on )|(?<=or )|(?<=§ )|^){day}(?:st|nd|rd|th){counts_nothing}'
date/bare_word: '(?:(?<=on the )|(?<=for the )|(?<=§ the )){day}{ordinal}{counts_nothing}'
date/bare_korean: '(?<!박)(?<!박 )(?<! 지 )(?<![한된진은친난]지 ){korean_day}(?:날|{word_end}|(?=오[전후]))'

period: |-
  (?:{week} ?)?(?P<weekend>{calendar.weekends})
  |(?:(?=[a-z])(?P<third>{calendar.thirds})[ -](?:in )?|\bin (?={calendar.months}))?
  (?:(?P<whole>{calendar.weeks})(?![문소사])|{shift}|(?<!\d)(?P<month>\d\d?) ?월|(?:(?<=in )|(?(third)|(?!))){month}|(?(third)the (?P<own>month)\b|(?!)))
  (?: ?(?![a-z]|말[고구씀일하했]|초[진음등과])(?P<third_after>{calendar.thirds}))?

# A bare weekday may share a neighbour's week, and a bare day its month.
bare_weekday: '{calendar.weekdays + calendar.weak_weekdays}'
shared_week: '{calendar.weeks}(?![문소사])'
bare_day: '\d\d?(?: ?일날?|{th})'
shared_month: '{calendar.month_shifts}|(?<!\d)\d\d? ?월|(?!may (?!\d)){calendar.months}'
next_in_list: ' (?:or|and|to) (?:{bare_weekday}|(?:the )?\d\d?{th}) (?:of )?'
# What may stand between a weekday and its date.
beside_weekday: '[, ]*(?:the|\()?[, ]*'
