part: '{calendar.not_parts}|({calendar.parts})'
noon: '(?:\b(?P<offset>quarter|half(?= past)) (?:past|(?P<to>to)) |12 ?)?{calendar.noon}'

_before: '(?:(?P<before>{calendar.parts})(?:에는|에| at| around| about)? ?)?'
_hour: '(?<![\d:./])(?P<hour>\d{1,2})'
_meridiem: ' ?(?P<meridiem>[ap])(?:\.m\.?|\.? ?m)(?![a-z])'
_after: '(?:{meridiem})?(?: (?:in the |at |this )?(?P<after>{calendar.parts})(?! ?\d))?'
_oclock: ' ?o\W? ?clock'

# The forms of a time. A stretch of text belongs to the first that matches it.
time/korean: |-
  {before}{hour} ?시(?!간|리즈|즌)(?: ?(?:(?P<offset>반)(?!드시|찬|갑|가[워웠])
  |(?P<minute>\d{1,2})(?: ?분|(?! ?[\d가-힣])))(?P<to> ?전(?![에화]))?)?
time/past_or_to: |-
  {before}(?:\b(?P<offset>half|quarter|[12]?[05](?= past)|\d\d?(?= min))(?: minutes?| mins?)?
  [ ](?:past|after|(?P<to>to|till|before))) {hour}(?![\d:])(?:{oclock})?{after}
time/colon: '{before}{hour}:(?P<minute>\d\d)(?::00)?(?![\d:])(?:{oclock})?{after}'
time/marked: |-
  {before}{hour}(?:[:. ]?(?P<minute>[0-5]\d))?(?:{oclock}|(?= ?[ap]\.? ?m(?![a-z])
  | (?:in the|this) {calendar.parts}| at night| tonight)){after}
time/bare: |-
  (?:(?P<before>{english_part})(?: at| around| about)? |(?:\bat|\baround|@) ?)
  {hour}(?:[:. ](?P<minute>\d\d))?(?:ish)?{counts_nothing}
