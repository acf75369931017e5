# Regular expressions for the readers, with a file for each. They see lower-case text with single spaces.
#
# {name} stands for another entry of the same file or of this one, or for one that the reader supplies.
# {file.list} stands for any word of that list in the folder above, and {file.one + file.other} for any of both.
# An entry whose name starts with _ is only a piece of others. Line breaks are dropped.

_hangul: '[가-힣]'
_particle: '{grammar.after_consonant + grammar.after_vowel + grammar.particles}'
# Korean words have no clear end, so one counts as ended only before something known to follow words.
_word_end: '(?=(?!{hangul})|{particle}|{grammar.followers})'

_number: '(?<![\d.])\d{1,15}(?:\.\d{1,6})?(?!\.?\d)'
_sign: '(?<![^ (:=가-힣])(?<![\d원] )(?<!원)(?:-|minus |negative |마이너스 ?|영하 ?)'
# Marks an ordinal that was typed as a word: "first" is far less often a date than "1st" is.
_ordinal: º
# A bare number is a day or an hour only when no noun follows for it to count.
_counts_nothing: '(?=$|[,.!?;)](?!\d)| ?[^\w .,:/%-]| [가-힣]| (?:{calendar.then + calendar.weekdays}))'
