_count: '(?<![\d.:/-])(\d{1,4})(?![.:/]?\d)'
_who: '(?:{numbers.people.totals}|guest|friends?)'

group: |-
  {korean_group}[은는이가]? ?{count}(?: ?명|(?! ?(?:살|세|학년|개|원|인|시)){word_end})
  |(?:{count} ?|\ban? ){english_group}
any_group: '{english_group}|{korean_group}{word_end}'
total: |-
  {count} ?{numbers.people.totals}(?! ?당(?![가-힣])|당){word_end}|{count} ?분이(?:서|세요| 드)
  |{numbers.people.before} {count}(?=$|[,.!?;)]| {numbers.people.then}| ₩| \d{4})
# 둘이 and 넷이서 count people with no counter; 둘이랑 is only "two and".
together: '(둘|셋|넷|다섯|여섯|일곱|여덟|아홉)이(?![랑나])서?'
range: '(?<![\d-])\d{1,2} ?(?:~|-|or|to|에서) ?\d{1,2} ?(?:{numbers.people.totals}|{english_group})'
joining: |-
  {count} ?(?:(?:more|extra) (?:{who}|(?:is |are )?(?:coming|joining))
  |{who}[이가만]? ?(?:{numbers.people.join}|(?:더|more)(?=$|[,.!])))[가-힣]{0,3}
leaving: |-
  {count} ?(?:(?:fewer|less) {who}
  |{who}[이가은]? ?{numbers.people.leave}(?! than| \w*(?:spic|salt|sod)))[가-힣]{0,3}
  |{count} {who} (?:ha(?:s|ve) |just )?[a-z]+ed out\b(?! of)
  |\b(?:take|remove|drop|minus) (?:off |out )?{count} {who}(?: off| out)?|{count} ?{who}[은만]? ?빼(?!고)[가-힣]{0,3}
alone: '{numbers.people.alone}(?!,? (?:and|plus|with|&) (?:my|our|an?|the|\d+) )'
speaker: "{numbers.people.speaker}(?! (?:want|need|have|would|am)|')"
companion: '{numbers.people.companions}[이가]? ?$'
# One more person, as an item of a list.
partner: '\b(?:my|our) {numbers.people.partners}(?=,| and| plus| &| ?$)'
listed_speaker: '\b(?:me|myself)(?:,| and| plus)|(?:,| and| plus) (?:me|myself)\b'
