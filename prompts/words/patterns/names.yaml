token: '[가-힣]+|\d+(?:[.:]\d+)*|[^\W\d_가-힣]+'
# A name may start at any Korean syllable or Chinese character, but only at the start of a Latin word or a number.
unit: '{syllable}|{token}'
han: '[㐀-鿿]'
syllable: '[가-힣㐀-鿿]'
counted: '(?<!{hangul}){grammar.counted}|\d가지'
ends_word: '{word_end}'
starts_word: '(?:{particle}|말고|빼고|오늘|내일|그리고)$'
# 파 takes 가 and never 이, which tells "파가" from "파이".
_syllable_end: '(?:(?!{hangul})|(?={hangul}{2}){grammar.followers})'
ends_closed_syllable: '(?:{grammar.after_consonant + grammar.particles}[는도만요]?)?{syllable_end}'
ends_open_syllable: '(?:{grammar.after_vowel + grammar.particles}[는도만요]?)?{syllable_end}'
