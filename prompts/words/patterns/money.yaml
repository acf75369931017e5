_foreign_unit: '(?:{numbers.foreign}|{numbers.foreign_signs}|{numbers.foreign_after_number}{word_end})'
_counts: '{numbers.counters + numbers.weak_counters + numbers.sino_counters + numbers.units}'
_won: (?:{numbers.won}(?!'t|장)|₩)

foreign: '{numbers.foreign_signs} ?\d|\d ?{foreign_unit}|\b(?:dollars?|euros?|usd)\b|달러'
# "3만" and "2만 5천" are money without the word for it, unless they count something.
implied: '\d ?만(?: ?\d천)?(?! ?(?:\d|[일이삼사오육칠팔구]?[천백]|{won}|{foreign_unit}|{counts}{word_end})){word_end}'
band: '[만천] ?원? ?대(?!신|략|로는? ?안)'
range: '({number}) ?(?:~|-|에서|to) ?({number})(?= ?([십백천]?만|천|k\b))'
amount: |-
  (?P<budget>{numbers.budget}:? ?)?(?P<minus>{sign})?(?P<sign>{numbers.won_signs} ?(?P<inner>-)?)?
  (?<!\d,)(?P<number>{number})(?!,\d)(?P<won> ?{won})?(?P<other> ?(?:{foreign_unit}|{counts}{word_end}))?
