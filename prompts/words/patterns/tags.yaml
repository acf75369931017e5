word: '[가-힣]+|\[[a-z]+-[a-z0-9]+\]|(?<=[a-z])(?:n''t|''[a-z]{1,2})\b|[^\W\d_가-힣]+?(?=n''t\b)|[^\W\d_가-힣]+|\d+(?:[.:]\d+)*|\S'
unit: '[가-힣]|[^\W\d_가-힣]+|\d+|\S'
sentence_end: '[.!?;\n]'

email: '\[email-[0-9a-f]+\]'
phone: '(?<![\w#-])\+?\(?\d[\d ().-]{6,18}\d(?![\d:])'
_free: '(?<![a-z#\d])(?<![a-z]-)'
_currency: '{numbers.currencies}'
amount: |-
  (?P<minus>{sign})?(?:(?P<sign>{currency}) ?(?P<number>{number})(?: ?{currency})?
  |{free}(?P<figure>{number})(?! {numbers.foreign_after_number}(?!{word_end})) ?(?P<word>{currency})(?!'t|장))(?:,?(?: and)? (?P<cents>\d\d?) cents?\b)?(?P<band> ?대(?!신|략))?
length: |-
  (?:{free}(?P<number>{number})|(?P<half>\bhalf an?)|\ban?(?= ))[ -]?(?:(?:more|extra|whole|full) )?(?P<unit>{numbers.lengths})(?:(?<=[a-z])|{word_end}|(?<=시간)(?=반))(?: ?\d일)?
  |{free}(?<![$€£₩.,])(?P<short>\d{1,2}[05])m\b(?= ?(?:$|[,.!?])| (?:please|long|later|earlier|at|on|from)\b)
  |(?P<span>하루|이틀|사흘|나흘|닷새|열흘|보름|일주일)
# What goes on with a length: a part of its unit, a number of minutes, or something that cannot be read.
length_fraction: ',? and (?:an? |1 )?(?:half|(?P<quarter>quarter))\b(?![ -](?:of|an?|price|board)\b)(?P<own> {numbers.lengths})?| ?반{word_end}'
_ends_length: '(?=$|[,.!?;)](?!\d)| ?§| (?:please|thanks|long|later|earlier|at|on|in|for|from|with|and)\b|이?요)'
length_minutes: '(?:,? and |,? )?(?:(?P<marked>\d\d?(?=m|분)|\d\d )(?:m(?:ins?)?\b|분)|(?P<bare>[0-5]\d){ends_length})'
length_joint: ',? ?(?:and |하고 )?'
length_remnant: '(?: and)? ?\d+(?:[./]\d+)?(?: ?(?:s|secs?|seconds?)\b| ?[초분](?<! 분)|{ends_length})| and (?:a bit|a little|a third|\d quarters)\b'
# A share of a length, before it.
length_share: '(?:\b(?:(?P<quarters>[13])|a)[ -])?\b(?P<quarter>quarters?) (?:of )?$|(?:\d+ )?\d+[/⁄]$|\b(?:thirds?|half) of $'
position: '{free}(?P<number>\d{1,3})(?:(?:st|nd|rd|th)\b|{ordinal}| ?번째)|(?:\b(?:number|option|choice) |#)(?P<numbered>\d\d?)\b|(?P<first>첫 ?번째)'
count: '(?P<minus>{sign})?{free}(?P<number>{number})(?![a-z]+\d|-[a-z]*\d)|\b(?P<word>{numbers.counts})(?=[ -][a-z])'
party: |-
  (?:\b(?:me|myself),? (?:and|plus) (?P<after>{companion})|(?P<before>{companion}) (?:and|plus) (?:i|me|myself)\b(?! (?:want|need|have|would|am)\b|'))
  (?!,? and (?:my|our|\d))
_companion: '(?:(?:my|an?) {numbers.people.partners}|(?:my )?\d\d? (?:other |of my )?(?:others?|friends?|people|kids?|children|colleagues?|adults?|guests?|more))'
alone: '{numbers.people.alone}(?!,? (?:and|plus|with|&) (?:my|our|an?|the|\d+) )'

# What stands before or after a value, by the relation that it gives it. The group holds the words that say nothing else.
before/after: '\b((?<!no )later than|after|no earlier than) (?:the )?$'
before/by: '\b(no later than|by) (?:the )?$'
before/before: '\b(before|earlier than) (?:the )?$'
before/most: '\b(under|below|less than|fewer than|cheaper than|at most|up to|not? more than|max|maximum(?: of)?|within) $'
before/least: '\b(over|above|more than|at least|min|minimum(?: of)?) $'
before/from: '\b(from|between|starting(?: on| from| at)?|since) (?:the )?$'
before/onto: '{calendar.moves}(?:(?! from )[^.,;]){0,40} (to|for) (?:the )?$'
before/to: '(?:\b(to|until+|till?|through|thru) |[-~] ?|\bbetween .{1,24} and )(?:the )?$'
before/shift: '\b(back|forward)(?: by)? $'
after/after: ' ?(이후|넘어서?|지나서?|후에|or later)'
after/before: ' ?(이전|전에|전까지|전으로|or earlier)'
after/most: ' ?(이하|이내|미만|(?:밑|아래)(?:으?로)?|안쪽|안으로|안에|or (?:less|under|fewer|below))'
after/least: '(?: [a-z]+)? ?(이상|넘는(?: ?[건거것])?|초과|\+|(?:or|and) (?:more|above|higher|better|over|up))'
after/from: ' ?(부터|에서)'
after/to: ' ?(까지|사이)'
after/onto: '(으?로)'
after/more: '(?: ?[가-힣]{1,2})? ?(more\b|extra\b|additional\b|더)'
after/shift: '만? ?((?:later|earlier|sooner|before|after)\b|늦|뒤|앞|당|일찍|미[뤄루])'
# The first of two hours that share their "pm", as in "between 2 and 4pm".
shared_clock: '(?<![\d:.])\d\d?(?::\d\d)?(?=(?: (?:and|to|or|until) | ?[-~] ?)$)'

# A date in another calendar, or a time in another zone, is not the one that it looks like.
other_calendar: '(?:음력|lunar) ?$'
other_zone: '(?<=\d)(?:z\b|\+\d\d:?\d\d)| ?\(?(?:[ecmp][sd]?t|utc|gmt|cet|cest|bst|jst|ist|aest|(?:eastern|pacific|central|mountain)(?: time)?|(?!(?:in|on|that|this|the|is|any|what|good|appointment|pickup|start|departure) )(?:(?:new|los|san|hong|sao|south|east|west) )?[a-z]+ time)\b(?! (?:is|works|would|slot))'

# In a glossed text, a number that counts nothing beside a value. § marks the values.
_stray: '(?:(?<![\w#.:-])\d+(?:\.\d+)?|\bhalf|\bquarter)'
stray_before: '{stray}(?: ?| ?'' ?| (?:to|for) the )$'
stray_after: ' ?(?:(?:and|with|in|except) (?:an? )?)?{stray}(?=$| ?[,.!?;§](?!\d)| (?:at|please|thanks)\b)'

# Around a day or week that is counted from another day.
following: '(?:\bfollowing |(?<![가-힣])그 (?:다음 ?)?)$'
followed: ' after(?: that)?(?= ?(?:[,.?!]|$|please|instead|at ))'
