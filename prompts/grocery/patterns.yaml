# Grammar for reading a message. Each key holds regular expressions, one a line, for lower-case text.
# `<_key>` stands for an earlier key, or for the list of that name in words.yaml. § stands for words already read.

# Names. Cutting or boiling a food leaves it the same thing to buy. Drying, smoking or pickling does not.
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

# Clauses.
_contrast: |
  \b(?:but|though|although|however|whereas|while)\b(?! also)|(?<=[는은한근]데)|(?<=지만)|(?<=반면)
clause_end: |
  (?<=[,.!?;])|(?= (?:but|though|although|however|whereas) )|(?<=[는은]데 )|(?<=지만 )|(?<=[없있찮하니먹]고 )
  (?= and (?:i|we|he|she|they|my|our|please|add|put|order|make|no|the kids)\b)|(?<=[없찮][어아] )|(?<=[없찮][어아]요 )
# What is said of a food does not carry past one of these to the next food.
turn: |
  <_contrast>|\b(?:need|want|buy|get|use|loves?|likes?|prefers?)\b|좋아|먹고 ?싶
sentence_end: |
  [.!?;](?!\d)|\d{4,} ?(?:원|won)
negation: |
  \b(?:no|not|never)\b(?! wait|,)|n't|(?<![가-힣])[안못][ ]
article: |
  \ban?\b
but: |
  but $
# Between a cue and a condition, this makes the condition part of another word.
prefix: |
  ,|non
# Between "add" and a food, this makes a number the new total.
total: |
  로| to[ ]
# These except a food from what was said of the one before it.
but_not: |
  (?:but )?not

# Allergies.
_allergy: |
  allerg|intoleran|알레르기|알러지|알레르지|불내증
allergy: |
  <_allergy>
# A condition that says one of these rules out the foods that it names. The first kind takes their families too.
unsafe: |
  <_allergy>|\b<_unsafe>
never_eats: |
  \b<_lasting>
ruling_out: |
  <_allergy>\w*|\b(?:<_unsafe>|<_lasting>|<_avoid>)(?![a-z])[가-힣]*
_denial: |
  (?:n't|\b(?:dont|doesnt|isnt|not|never|no longer|(?:have|has|got) no|out ?gr[eo]wn?))(?: (?:have|has|had|got|been|really|actually|even|an?|any|the|my|his|her))*
denied_before: |
  <_denial> $
denied_noun: |
  <_denial> (?:[^\s,.]+ )?$
denied_after: |
  [은는이가도]? ?(?:이제|이젠|사실|전혀|다)? ?(?:없(?![는이게지진])|아니|아냐|아닙|아녔|나았|사라)
# Before "have", these make it "have an allergy": "계란 알레르기는 없고 참깨는 있어요".
elided: |
  <_allergy>\S* ?없[^.]*[은는] ?$|<_allergy>[^.]*도 ?$
# Within a list of allergens: what joins two of them, what describes one, and what cannot be one.
joiner: |
  ^(?:,|/|&|and|or|nor|및|그리고|또는)$|(?<=..)(?:이랑|(?<!이)랑|하고|와|과|이나|도)$
particle: |
  (?<=..)(?:[은는을를도에]|에는|에도)$|(?<=[^\W§])(?:은|을)$
_qualifier: |
  the|all|any|some|most|raw|also|both|to|very|really|quite|bit|severe|bad|serious|slight|\w{4,}ly|badly|심한|심하게|심각한|약한|약간|조금|좀|살짝|절대|전혀|아예|잘|다|모든|생
qualifier: |
  <_qualifier>
not_food: |
  \d+.*|.+'\w+|.+(?:[다요니데로서게터면가는은]|[람생님구분들]이)
subject: |
  (?<![\w§'])[^\W\d_]+(?:'s|(?: (?:is|are|has|have|has got)(?: an?| also)?)|[이가는은]|께서|한테|에게)(?: <_qualifier>)* $
# These add a food to the allergy that was just stated.
likewise: |
  (?:but )?(?:too|as well|also|plus)

# Amounts.
_number: |
  (?<![\d.])(?P<number>-?\d{1,6}(?:\.\d+)?) ?(?P<counter><_counter>(?![a-z]))?
quantity_after: |
  [을를은는도만]? ?(?:to |x ?|×)?<_number>(?(counter)|(?=$|[,.!]| (?!\d|people|of us|won|serv|명|인|원)|로))
quantity_before: |
  (?<!for )(?<!under )<_number> ?(?:more |extra )?(?:<_counter> )?(?:of )?(?:the )?$
bare_count: |
  (?:(?:actually|no|wait|ok|sorry|아니|그럼)[, ]+)*(?:(?:make (?:it|that)|change (?:it )?to) \d{1,4}(?: please| instead)?|\d{1,4}으?로(?: 해 ?줘| 바꿔 ?줘)?)[.!]?
dish_with_servings: |
  §도? ?\d+ ?인분
opening: |
  \s*§+ ?(?:for )?(?:\d+ ?(?:인분|명|people)? )?
