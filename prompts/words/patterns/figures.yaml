# These see text in its own case, with numbers in digits.
_latin: '[a-zà-ÿ]'
_start: '(?<![a-z\d_])(?<!\d[.,])'
_end: '(?![a-z\d])'
_value: '(?:\d{1,3}(?:[ '']\d{3})+(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d+)*)'
_to: ' ?{through} ?'
_nth: '(?:st|nd|rd|th|er|\.?[ºª°])'
_day: '(?:3[01]|[12]\d|0?[1-9])(?!\d)'
_month: '(?:1[0-2]|0?[1-9])(?!\d)'
_year: '(?:19|20)\d\d(?!\d)'
_then_year: '(?:,? (?:del? |of )?(?P<year>{year})(?! ?{unit}))?'
_hour: '(?:2[0-4]|[01]?\d)(?!\d)'
_part: '(?:{am}|{pm})'
# German "am 20. Mai" is no morning.
_then_part: '(?: ?(?P<after>{part})(?!(?<=uhr am)|(?<=am) (?:\d\d?\.|{weekday_name})))?'
_before: '(?:(?P<before>(?!{latin}){part})の? ?)?'

# The forms of a figure. A stretch of text belongs to the first that matches it.
nothing/numbering: '^[ *#-]*\d\d?[.)](?= |$)(?! {month_name})|\b24/7\b|\b24 ?h(?:oras)? ?/ ?(?:24|7)\b|\b7 ?j ?/ ?7\b'
date/iso: '{start}(?P<year>{year})(?P<mark>[-/.]) ?(?P<month>{month})(?P=mark) ?(?P<day>{day})(?:T(?=\d))?'
date/unspaced: |-
  {start}(?:(?P<year>{year}) ?[년年] ?)?(?P<month>{month}) ?[월月]
  (?: ?(?P<day>{day})(?:[일日号號]?{to}(?P<last>{day}))? ?[일日号號])?
date/day_first: |-
  {start}(?<![:$€£])(?P<day>{day})(?:{nth}|\.)?(?:{to}(?:the )?(?P<last>{day})(?:{nth}|\.)?)?
  (?:[ -]?| of | de )(?P<name>{month_name})(?!(?-i:(?<=\d may)) {latin}| {day}(?![:.]\d| ?{part}|h)){then_year}
date/month_first: |-
  (?P<name>{month_name})\.? (?:the )?(?P<day>{day})(?![:.]\d| ?{unit}){nth}?
  (?:{to}(?P<last>{day})(?![:.]\d| ?{unit}| ?{part}| {month_name}| (?!{figures.after_prices}|at |are ){latin}){nth}?)?{then_year}
date/month: '(?P<name>{month_name}),? (?:de |of )?(?P<year>{year})'
date/numeric: '{start}(?P<day>{day})(?P<mark>[-/.])(?P<either>{day})(?P=mark)(?P<year>{year}|\d\d(?![\d-]))'
date/slashed: '{start}(?<!/)(?P<day>{day})(?:/|\.(?=\d\d\. (?-i:[a-z(])))(?P<either>{day})(?![\d/]| ?{unit})'
phone/any: '{start}(?:\(?\d{2,4}\)?[ .-]\d{3,4}[.-]\d{4}|\d{3}-\d{4}|\d{9,})(?![\d.,]?\d| ?{unit}){end}'
time/opening: '{start}(?<!:)(?P<hour>{hour})(?={to}{hour}(?::\d\d)? ?(?:uhr|시(?!간)|{part}))'
time/colon: |-
  {before}{start}(?P<hour>{hour}):(?P<minute>[0-5]\d)(?::\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?|Z)?(?!\d)
  (?: ?(?:{oclock}|{hours}))?{then_part}
time/past: '(?P<fraction>{minutes})(?<=past) (?P<hour>{hour}){then_part}'
time/marked: |-
  {before}{start}(?P<hour>{hour})(?:[. ](?=\d\d ?(?:uhr|{part}))(?P<dotted>[0-5]\d))?
  (?: ?(?:{oclock}(?![간間间]|の(?!便|ご?予約))|(?P<length>{hours})|h(?=\d))|(?=(?: {minutes})? ?(?={latin}){part}))
  (?: ?(?P<minute>[0-5]?\d)(?![\d.]\d)(?: ?[분分])?| ?(?P<fraction>{minutes}))?{then_part}{end}
time/led: '{at_hour} (?P<hour>{hour})(?![.,]\d| ?{unit})(?: (?P<fraction>{minutes})| y (?P<minute>[0-5]\d))?'
time/at: '(?<=\bat )(?P<hour>{hour})(?=[.,!?](?!\d)|$| on )'
time/named: '(?P<name>{hour_names})'
date/ordinal: '(?:(?<=on the )|(?<=for the )|(?<=el día )|(?<=\bdia ))(?P<day>{day})(?:{nth}(?! (?!at |and |or ){latin})|(?<!the \d)(?<!the \d\d){end})'
quantity/prefixed: '(?P<unit>{sign}|百分之) ?-?(?P<value>{value})(?P<scale>k{end}|m{end})?(?:[-~](?P<last>{value})(?! ?{unit}))?(?: ?{currency})?'
quantity/suffixed: |-
  {start}(?P<value>{value})(?:{to}(?P<last>{value}))?[ -]?(?:{qualifiers} ?)?(?P<unit>{unit}|[号號])(?!(?<={latin})\d)
code/any: |-
  (?<![a-z\d_])(?!\d+(?:{nth}|[xk]|e){end})(?:(?-i:[A-Z]+-)(?=\d)|(?=[a-z_]*\d)(?=[\d_]*[a-z]))[a-z\d_]+(?:-(?-i:[A-Z\d]+){end})*
capitals/any: '(?<![a-z\d_])(?!{shouted})(?-i:[A-Z]{6})(?![a-z\d_])'
quantity/bare: '(?P<counts>#)?(?<!\d)(?P<value>{value})(?P<scale>k{end})?(?:{nth}{end})?(?P<noun>(?=[ -]?(?!{figures.after_prices})[^\W\d]))?'

weekday_before: '(?P<name>{weekday_name})\.?,? ?\(?(?:the |le |den |dem |der |el |dia |día )?$'
weekday_after: '\.?,? ?\(?(?:(?:which |that )?is )?(?:an? |[은는は是] ?)?(?P<name>{weekday_name})'

# In a source, a field's name says what its number is.
counting_field: '(?<![a-z])({figures.counting_fields}"?: ?"?)(?=\d)'
unit_field: '(?<!per_)(?<!\d_)(?<![a-z])({figures.unit_fields})"?: ?"?(\d+(?:\.\d+)?)'
currency_field: '(?<=")[a-z]{3}(?=")'
one_unit: '\b(?:an?|per) (?={unit})'
