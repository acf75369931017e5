length: '(?P<span>{calendar.spans})|(?:(?P<count>\d{1,3}) ?)?(?P<unit>{calendar.lengths})'
back: 'before|previous|전'
_length: '(?:{calendar.spans}|(?<![\d.])\d{1,3} ?{calendar.lengths})'
_step: '(?:\bthe day|{length}) (?:after|before)'
_korean_day: '(?:다음 ?날|담날|이튿날|전 ?날)'
_korean_step: '(?:{korean_day}|{length} ?(?:후|뒤|전)(?![가-힣])|{length} ?(?:후|뒤|전)(?=[에은는이으로]))'

# Before or after the day that it counts from.
leading: '{step} (?:the )?$'
trailing: '의? ?(?:그 ?)?{korean_step}'
# With no such day beside it. "The day after surgery" and "수술 다음 날" count from an event, and are not read.
alone: |-
  {step} that\b|\bthe day (?:after|before)(?= ?(?:$|[,.?!])| (?:instead|please|then|at|or|is|would|works|in the)\b)
  |\bthe (?:next|following|previous) day\b|(?<![가-힣])그 ?{korean_step}|(?:^|(?<=그럼 )|(?<=그러면 )){korean_day}
