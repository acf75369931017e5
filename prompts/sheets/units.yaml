# What may stand beside a number in an imported sheet.
# Korean Windows shows a backslash as the won sign, and Excel saves it that way in CP949.
won: [₩, '\', KRW, 원, won]
pieces: [개]
# A measure's unit, with its base unit and how many of those it holds.
measures:
  - {unit: g, times: 1, words: [g, 그램, gram, grams]}
  - {unit: g, times: 1000, words: [kg, 킬로, 킬로그램]}
  - {unit: ml, times: 1, words: [ml, cc, 밀리리터]}
  - {unit: ml, times: 1000, words: [l, 리터]}
  - {unit: ea, times: 1, words: [ea, 개, 개입, 구, 알, pc, pcs]}
