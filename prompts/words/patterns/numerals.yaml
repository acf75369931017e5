stated: '({sign})?({number})(?![\d{ordinal}])'
thousands: '(?<![\d,.])\d{1,3}(?:,\d{3})+(?!,?\d)'
# "30 000원" and "30.000 won"
spaced_thousands: '(?<=\d)[ .](?=0\d\d ?(?:원|won))'

_under_100: '(?:{tens}(?:[ -]?{ones})?|{under_20})\b'
_under_1000: '(?:(?:{under_100}|a|{number}) hundred\b(?: (?:and )?{under_100})?|{under_100})'
english_ordinal: '\b(?:{tens}[ -]?)?{ordinals}\b'
english: |-
  (?<![a-z])(?:(?:{under_1000}|a|{number}) (?:dozen\b|(?:thousand|million)\b
  (?: (?:and )?(?:{under_1000}) thousand\b| (?:and )?{under_1000})?)|{under_1000}|{number}k(?![a-z]))
half_a: '\bhalf (?:of )?(?:an? )?(?=dozen\b|million\b|thousand\b)'
and_a_half: '(?<=\d) and a half\b'
# What makes the "one" after it a pronoun. In "make that one room" it is a number.
pointer: '(?:(?<!make ){numbers.pointers}|{ordinal}|\d(?:st|nd|rd|th)|[\d ][ap]m) $'

native: '(?:{native_tens}|{counted_tens})(?: ?{native_unit})?|{native_unit}'
_native_unit: '(?:{native_ones}|{counted_ones})'
counter: ' ?(?:(?P<weak>{numbers.weak_counters}반?)|{numbers.counters}){word_end}'
stands_alone: '(?:이서|째|{particle}){0,2}(?:(?!{hangul})|{grammar.followers})'
# 가능하나요 and 해야하나 are verbs.
verb_ending: '하나[요?]|(?<=[야능])하나'

_digit: '[일이삼사오육칠팔구]'
sino: |-
  (?:{number} ?(?=[십백천만억])|(?={digit}|[십백천만억]))
  (?:{digit}|[십백천만억](?: ?\d{1,4}(?=[십백천만]| ?원)| (?={digit}?[십백천]|{digit}?만 ?원|(?<=억 ){digit}만))?){1,16}
sino_counter: ' ?(?:{numbers.sino_counters}|(?P<long>{numbers.long_sino_counters}){word_end})'
sino_date: '(?<!{hangul})(십[일이]?|{digit}|유|시)월 ?(?:([이삼]?십{digit}?|{digit})일|(?=\d))'
