# A question's main verb, in Korean or in English.
main_verb: |-
  ([가-힣]{2,8}?) ?{answers.asks_after}
  |^(?:{answers.asks_before} )?([a-z]{3,}) (?:this|that|these|the|your|an?|it)\b
# A question that was typed without its mark, or a wish to be told more.
inverted: |-
  (?:^|[,.!] ?|\b(?:ok|okay|yes|yeah|so|and) )(?:(?:is|was|would|will|does|should|can|could) (?:it|that|this|everything)|(?:are|can|could|would|will|do) (?:you|i|we|they))\b
  |(?:^|[,.!] ?|\b(?:ok|okay|yes|yeah|so|and) )(?:(?:is|are|was|does|will) (?:the|there|my|they|these|those)|what(?! i\b| we\b))\b
  |\b(?:need|want|like|get|have) (?:the |your )?(?:details?|info|information|terms|help)\b
decoration: '[:;]-?\)|''(?![a-z])|"|[ ;,.!~^\-\ufe0f\U0001f3fb-\U0001f3ff]+'
drawn_out_letter: '([a-z])\1{2,}'
drawn_out_jamo: '([ㅇㄴㄱ])\1{2,}'
opens_with_no: '(?:no|nope|nah)[,.!]|no thank|아니[요오]'
greeting: '{answers.greetings}(?: there)?\W*'
