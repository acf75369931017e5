# A question's main verb, in Korean or in English.
main_verb: |-
  ([가-힣]{2,8}?) ?{answers.asks_after}
  |^(?:{answers.asks_before} )?([a-z]{3,}) (?:this|that|these|the|your|an?|it)\b
# A question that was typed without its mark, or a wish to be told more.
inverted: |-
  (?:^|[,.!] ?|\b(?:ok|okay|yes|yeah|so|and) )(?:(?:is|was|would|will|does|should|can|could) (?:it|that|this|everything)|(?:are|can|could|would|will|do) (?:you|i|we|they))\b
  |(?:^|[,.!] ?|\b(?:ok|okay|yes|yeah|so|and) )(?:(?:is|are|was|does|will) (?:the|there|my|they|these|those)|what(?! i\b| we\b))\b
  |\b(?:need|want|like|get|have) (?:the |your )?(?:details?|info|information|terms|help)\b
# "Work" and "go" agree when the plan does them, and not when the speaker does.
speaker_acts: |-
  \b(?:i|we|me)(?:'ll|'d|'ve|'m)?(?: (?:will|would|can|should|have|got|need|want|like|to|just|do|really))* (?:work|go)\b(?! (?:ahead|for it|with|on)\b)|\b(?:my|our) work\b
# Where something is to be cancelled, these speak well of the thing, or ask to have it left.
of_the_thing: '^(?:(?:oh|well|ok|okay),? )?(?:it|its|(?:the|my|our) [a-z]+)\b'
keeping: '\b(?:keep|leave) (?:the|my|our|that|this)(?: [a-z]+)?'
# "I'm fine" turns an offer down, but not with a word for what is fine.
content: '\b(?:i''?m|i am|we''?re|we are) (?:good|fine|ok|okay) with (?:that|this|it|these|those)(?= ?(?:$|[,.!]))'
about_it: '(?:(?:yes|yeah|yep|yup|ok|okay|sure) )?(?:that|this|it|everything|these|those|sounds|looks|seems)(?:s|''s|''ll|''d)?\b'
decoration: '[:;]-?\)|''(?![a-z])|"|[ ;,.!~^\-\ufe0f\U0001f3fb-\U0001f3ff]+'
drawn_out_letter: '([a-z])\1{2,}'
drawn_out_jamo: '([ㅇㄴㄱ])\1{2,}'
opens_with_no: '(?:no|nope|nah)[,.!]|no thank|아니[요오]'
greeting: '{answers.greetings}(?: there)?\W*'
