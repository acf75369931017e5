# These see text in its own case.
sentence_end: '\n|(?<=[。!?])|(?<=[^\W\d]{4}\.) |(?<="),(?= ?")'
# Weekdays and months hold number words too: quinta-feira, 星期三, 20 sept.
kept: '({idioms}|\b(?:segunda|terça|quarta|quinta|sexta)s?\b(?:-feira)?|(?:星期|礼拜|(?<![\d一二两三四])周)[一二三四五六]|(?<=\d )(?:sept|dez|cents?)\b|百分之|y cuarto)'
korean: '(?:\d[\d.,]* ?)?[가-힣](?:[가-힣 ]*[가-힣]|(?<=[십백천만억]) ?\d[\d,]*)*'
han: '(?:\d[\d,.]*(?={han_scale})|(?<!\d))(?:{han_digit}|{han_scale}(?:\d+(?:,\d{3})?)?)+'
_han_digit: '{figures.han_digits}'
_han_scale: '{figures.han_scales}'
# "1.2 million" comes back from text2num as "1.2 1000000".
scaled: '(?<![\d.,])(\d+(?:[.,]\d\d?)?) (1(?:000)+)(?![\d]|[.,]\d)'
hyphened: '(?<=[a-z])-(?=(?:hour|day|night|week|month|year|minute|dollar|percent)\b)'
with_cents: '(\d+) ((?:dollar|euro|dólar|pound|rea)\w*) (?:and |con |et |und |e |y )?(\d\d?) (?:c[eéê]nt\w*|pence)'
