run_together: '(?<=[a-z])(?:{day_name})'

before_day_limit: '{calendar.limits_before} (?:the )?$'
after_day_limit: ' ?{calendar.limits_after}'
before_time_limit: |-
  (?:{calendar.limits_before + calendar.time_limits_before} |between .{1,9} and |(?<![\d:§-])\d\d? ?(?:-|~|to|or) ?)$
after_time_limit: ' ?{calendar.limits_after + calendar.time_limits_after}| or (?:later|earlier)'
before_aside: "{calendar.asides_before}(?: [a-z']+){0,3} $"
after_aside: '[가-힣 ]{0,10}{calendar.asides_after}'
move: '{calendar.moves}'

# What stands between two values. § marks text that has been read already.
correction: '{particle}?(?:[ ,.!-]*{calendar.corrections}){1,3}[ ,.!§-]*(?:(?:on|at|the) ){0,2}'
retraction: '(?:[가-힣]{1,4}| [a-z]+)?(?: at)?[ §]*(?:[ ,.!-]*{calendar.corrections}){1,3}[ ,.!-]+(?:(?:on|at|the|for) ){0,2}'
late_retraction: '(?<![^ ,.!-])(?:{calendar.corrections}[ ,.!-]+){1,3}(?:(?:on|at|the|in) ){0,2}$'
from_to: '[ §]*(?:at §+ )?(?:(?:appointment )?to(?: the)?|에서|예약을?|[을를])[ §]*(?:at )?'
through: ' ?(?:to|through|until|till|-|~|부터|에서) ?(?:the )?'
beside: ',? ?(?:at |on |에 ?)?'

# Signs of a date or time in what no reader took.
unread: |-
  {calendar.vague}|{calendar.years}|{long_month}
  |\d:\d|\b(?:at|after|before|until|by) \d\d?(?:[.:]?\d\d)?(?!\d| ?(?:won|원|mg|people))
  |\bthe \d\d?(?:st|nd|rd|th)(?! (?:one|option|choice|time|floor))
  |\bon the \d|\d[-.]\d\d?[-.]\d{4}\b(?<!\d{3}-\d{4})
  |\bin \d+ (?:hour|minute|month|year)|\d (?:hour|minute|month|year)s? (?:ago|from)
  |(?:시간|분|달|개월|년) ?(?:후|뒤|전)
  |(?:오전|오후) ?\d|§한시|§ \d\d?$|§ ?(?:-|~|or|to) ?\d|[일이삼사오육칠팔구]?십[일이삼사오육칠팔구]?일
  |[한두세][두세네] ?시|\bwithin \d+ (?:day|week)|\d ?[일주] ?(?:이내|안에)
