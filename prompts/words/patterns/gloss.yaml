# These see lower-case text of another language, in which capitals mark what is English already.
placeholder: '\[[a-z]+(?:-[a-z0-9]+)*\]'
_letter: '[^\W\d_A-Zºぁ-ヿ㐀-鿿々〇가-힣ㄱ-ㅣ]'
unspaced: '[ぁ-ヿ㐀-鿿々〇]'
# Japanese changes its script where a word ends. Letters beside a digit are part of a code or a unit.
word: '(?<![\w#])(?<!\d-){letter}+(?![\d_]|-\d|{letter})|[ァ-ヺー]+|[ぁ-ゖ]+|[㐀-鿿々〇]+'
token: '[^\W\d_]+(?:-[^\W\d_]+)*|\d+|\S'
figure: |-
  (?<![\d.,:/+-])(?<!\d )(?P<digits>[1-9]\d{0,2}(?:(?:[.,']\d{3})+|(?: \d{3}){1,2}(?=,\d| ?[^\W\d]| ?[€$£])| 000)(?:[.,]\d\d?)?|\d+,\d{1,3})(?![.,: ]?\d)
numeric_date: |-
  (?<![\d/.,-])(?P<one>\d\d?)(?:/|\.(?=\d\d?\.(?:\d{2,4}\b|(?!\d)))|-(?=\d\d?-\d{4}\b))(?P<other>\d\d?)
  (?:[/.-](?P<year>\d{4}|\d\d)|(?<=\.\d)\.|(?<=\.\d\d)\.)?(?![/.-]?\d| ?(?:kg|mg|l)\b)
money: '{numbers.currencies}'
spaces: '\s{2,}|[\n\t]'
loose_space: '^ | $| (?=[,.!?;](?!\d))'
opening_question: '¿([^?]*)$'
unanswered: '[^\W_A-Zㄱ-ㅣ가-힣]'
