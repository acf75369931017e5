_between: '(?:{grammar.negation.between} ){0,3}'
_item: (?!(?:please|but|just|with|for|thanks)\b)[\w']+
_items: '{between}(?:{item}(?: {item})?, ){0,4}{item}(?: {item})?'
_negator: '(?<!why )(?<!not )(?:{grammar.negation.before}|{grammar.negation.before_things})(?!(?<=no) (?:the|my|an?|this|it|in|on|at|for)\b)'

# Around a value or a thing.
before: '(?<!why )(?<!if )(?<!not ){grammar.negation.before} {between}(?:{item},? n?or {between})?$'
before_thing: '(?:{negator}|(?<!why ){grammar.negation.dont} (?!forget|mind|know|have|see|think|remember|(?<=never )get|got|had|saw|sent|took|[a-z]+[^e]ed )[a-z]+) (?:{items}(?:,? {grammar.negation.english_lists} |/))?{between}$'
inside_list: '{negator} {items}, $'
list_goes_on: '(?:, {item}){0,4},? {grammar.negation.english_lists} '
after: |-
  (?: ?{grammar.negation.korean_lists} ?[가-힣]{1,6}?){0,3}{particle}{0,2} ?(?:좀 |다 |전부 |너무 |정말 |진짜 )?
  (?!{grammar.negation.asking}|빼지|빼는 ?(?!걸로|게|거로|[ 걸게])|못 ?넘|(?:알레르기|알러지)[는가]? ?없){grammar.negation.after}|-free\b|[은는] (?:좀(?= ?(?:그렇|그래|그런|$|[.,…]))|됐(?:어|습))|[은는]? (?!빼)[가-힣]{1,4}지 ?[마말]

# Around an action.
dont: '(?<!why ){grammar.negation.dont} (?:{grammar.negation.dont_between} ){0,3}$'
need_not: ' ?안 ?[가-힣]{2,5}도 ?(?:돼|되|됩|괜찮)'
dont_after: '[은는]? ?(?:(?:아직|이제|지금|당장)은? ?)?(?:[하할줄낼]|해? ?주|시키)?시? ?{grammar.negation.dont_after}'
