# What every glossed language shares. docs/languages.md explains a language's own file.

# These are applied first.
marks: {'、': ', ', '。': '. ', '[¿¡「」«»]': ' ', '…': '...', '〜': '~'}
# English answers that people use in any language.
borrowed: {'yes': ['yes'], ok: [ok, okay], thanks: [thanks, thank you]}

# A language that puts these after what they speak of glosses them with _ at the end.
value: '((?:[A-Z]+ ){0,1}\d[\d:.]*(?:TH)?(?: (?!\w+_)[A-Z'']+)?|(?:(?:NEXT|THIS|LAST) (?:WEEK )?)?[^ ,.]+)'
# These are applied last, in order, and put the words where English has them.
order:
  '\b((?:JANUARY|FEBRUARY|MARCH|APRIL|MAY|JUNE|JULY|AUGUST|SEPTEMBER|OCTOBER|NOVEMBER|DECEMBER) )OF (?=\d{4}\b)': '\1'
  '(?<=\d)º (?=(?:OF )?(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC))': 'TH '
  '(?:THE )?\b([A-Z]+DAY) (COMING|LAST)_': '\2 \1'
  '\b(COMING|LAST)_': '\1'
  '(?<=DAY) OF (?=(?:NEXT|THIS|LAST) WEEK)': ' '
  '(?<=\d) OF (?=(?:EUROS|DOLLARS|PESOS|BRL)\b)': ' '
  '(?<=MILLION) OF (?=(?:EUROS|DOLLARS|PESOS|BRL)\b)': ' '
  '(?<![\d.])(\d+) ?(EUROS|DOLLARS|PESOS|BRL|€) ?(?:WITH |AND )?(\d\d)(?: CENTS|(?= ?(?:$|[,.!?]| PLEASE)))': '\1.\3 \2'
  '{value} (FROM|UNTIL|AFTER|BEFORE|BY|WITHOUT|EXCEPT|UNDER|OVER)_': '\2 \1'
  '{value} NOT_': 'NOT \1, BUT'
  '\b(NOT (?:ON |THE )*[A-Z]+DAY) ?,(?! ?(?:BUT|OR|NOR)\b)': '\1, BUT'
  '((?:[^ ,.!?]+ ){0,12})IF_': ', IF \1,'
  '([^ ,.!?]+) DONT_': 'DO NOT \1'
  '\b(CANCEL|SEND|BOOK|CHANGE|WANT|NEED)((?: (?:IT|THE|I|YOU|ME|PLEASE))*) NOT\b': 'DO NOT \1\2'
  '(?<=[^,.!? ]) NOT(?= ?(?:[,.!;]|$))': " DOESN'T WORK"
  '(?<![^ ])(?<!DO )NOT(?: (?:IT|I|ME|THE))*? (?=CANCEL|SEND|BOOK|CHANGE|WANT|NEED|[^A-Z\d ,.!?])': 'DO NOT '
  '(?<![^ ])NOT(?= ?(?:[,.!;]|$))': 'NO'
  '(?<=[A-Z])_': ''
  '^ ?,': ''
