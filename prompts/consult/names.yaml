# How the catalogue's names and concerns are written in a message.
area_endings: [역, 구, 동, 쪽, 근처, 입구]
anywhere: {name: anywhere, name_ko: 전체}
# Patterns: the part of a clinic's name that people leave off, and the title that they add to a doctor's.
clinic_kind: ' ?(?:Clinic|Dermatology|Plastic Surgery|Hospital|의원|피부과|성형외과|병원|클리닉)$'
doctor_title: '^(?:dr\b|doctor\b)|(?:원장|선생|의사)님?$'
# A pattern for what may follow a concern of one syllable.
particle: '[이가은는을를도에의만로쪽밑매요랑]|에서|이랑|하고|으로|가가|가에|가는|이요|매가|쪽이|밑이'
# Fair ways to speak of a doctor who is on record, by the first word or first syllable of the name.
short_names: ["Dr. {word}", "Dr {word}", "{syllable} 원장", "{syllable}원장"]
# What a budget with no unit counts in, by language: below ten, and from ten up.
budget_units: {en: [1000000, 1000], ko: [10000, 10000]}
# Patterns for the name or first sentence of a procedure that is done in this way.
methods:
  injection: 'inject|needl|주사|주입|바늘'
  surgery: '(?<!non-)(?<!non)(?<!no )(?<!not )(?<!without )surg(?:ery|ical)|(?<!비)수술(?! ?(?:없|하지|이 아))'
