polite: '{answers.choice.polite}'
pronoun: '(?<=^the )(.+?) one\b'
endings: '(?: ?{answers.choice.endings}){0,5}'
trailing: '(?<=.){endings}$'
# "No. 2", once its full stop has gone.
abbreviated: '^no (?=\d)'
position: |-
  (?:(?:네|그럼) )?(?:(?:{answers.choice.numbered} ?)?(?P<number>\d{1,3})(?P<kind> ?(?:번째|번|째|st|nd|rd|th|{ordinal}))?
  |(?P<first>{answers.choice.first})|{answers.choice.last})(?: option| choice)?{endings}
