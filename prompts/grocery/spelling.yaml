# How the tools tidy the name of a food, and find the foods in a condition. Each key holds regular expressions, one a line.
# `<_key>` stands for an earlier key, or for the list of that name in words.yaml or ../words/items.yaml.

# Cutting or boiling a food leaves it the same thing to buy. Drying, smoking or pickling does not.
prepared: |
  ^(?:다진|채\s?썬|송송\s?썬|썬|불린|삶은|데친|으깬|깐|손질한?|냉동|신선한|찐|(?:간|생)\s)\s*
  ^(?:chopped|minced|sliced|diced|grated|peeled|boiled|fresh|frozen|large|small|medium)\s+
  \s*(?:다진\s?것|간\s?것|썬\s?것|불린\s?것|삶은\s?것|슬라이스)$
filler: |
  <_stems>.*|<_words><_endings>{0,3}
ending: |
  (?<=..)<_endings>$
any_ending: |
  (?<=.)(?:<_endings>|와|과|이나)$

particle: |
  (?<=..)(?:이랑|랑|하고|와|과|이나|[은는을를도에])$
qualifier: |
  <_qualifiers>|\w{4,}ly|bad
clause_end: |
  [,.!?;]|\bbut\b|(?=\b<_avoid>(?![a-z]))|\band (?=(?:i|we|he|she|they|my|our|no|an?|remove|skip|leave|add)\b)|(?<=[는은]데 )|(?<=지만 )|(?<=[없있빼][고어] )|(?<=있어[요서] )|(?<=으니까 )

_allergic: |
  allerg|intoleran|알레르기|알러지|알레르지|불내증
# A condition that says one of these rules out the foods that it names. The first kind takes their families too.
unsafe: |
  <_allergic>|\b(?:<_allergy>|<_unsafe>)
never_eats: |
  \b<_never>
ruling_out: |
  <_allergic>\w*|\b(?:<_allergy>|<_unsafe>|<_never>|<_avoid>)(?![a-z])[가-힣]*
