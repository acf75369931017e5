# A question's main verb, in Korean or in English.
main_verb: |-
  ([가-힣]{2,8}?) ?{answers.asks_after}
  |^(?:{answers.asks_before} )?([a-z]{3,}) (?:this|that|these|the|your|an?|it)\b
decoration: '[:;]-?\)|[ ,.!~^\-\ufe0f\U0001f3fb-\U0001f3ff]+'
drawn_out_letter: '([a-z])\1{2,}'
drawn_out_jamo: '([ㅇㄴㄱ])\1{2,}'
