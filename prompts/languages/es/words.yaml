# How to read a message in Spanish. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: text2num
dictionary: simplemma

answers:
  'yes': [sí, si, sip, claro, claro que sí, por supuesto, desde luego, correcto, es correcto, exacto, así es, eso es]
  go ahead: [adelante, hazlo, hágalo, proceda, procede, confirmo, confirmar, confirmado, lo confirmo, acepto, de acuerdo, dale]
  perfect: [perfecto, genial, estupendo, muy bien, me parece bien]
  ok: [vale, está bien, bueno, okey, listo]
  'no': ['no', nop, mejor no, claro que no, para nada, de ninguna manera, ahora no, todavía no, aún no, déjalo, olvídalo, no quiero, no lo quiero]
  don't: [no lo hagas, no lo haga]
  wait: [espera, espere, un momento, perdón, lo siento, luego, más tarde, si es, si está, si eso, si me, si lo, si procede, si acepto, si confirmo, así
      está bien, estoy bien]
  please: [por favor, porfa]
  thanks: [gracias, muchas gracias, mil gracias, muchísimas gracias, muy amable, gracias por su ayuda, gracias por tu ayuda, gracias por la ayuda, gracias
      por todo]
  bye: [adiós, hasta luego, hasta pronto, chao, chau]
  that's all: [eso es todo, es todo, nada más]
  cancel: [cancelar, cancela, cancele, cancelo, cancelamos, cancélalo, cancélala, cancélelo, cancélela, anular, anula, anulo, anúlalo, dar de baja, dame de baja, deme de baja]
  send: [enviar, envía, envíe, envío, envíalo, envíelo]
  book: [reservar, reserve, reservo, resérvalo, resérvala]
  change: [cambiar, cambia, cambie, cámbialo]

forms:
  \bs[ií](?= ?(?:[,.!]|$)): 'YES'
  (\d+)'(\d\d)(?!\d): \1.\2
  \bla una\b: las 1
  (\d)[.h](\d\d)(?= ?(?:h\b|horas|de la|[ap]\.? ?m)): \1:\2
  \b(?:a |sobre )?las? (\d\d?) menos (?:cuarto|4º|15)\b: AT QUARTER TO \1
  \b(?:a |sobre )?las? (\d\d?) menos (\d\d?)\b: AT \2 MINUTES TO \1
  \blas? (\d\d?) y media\b: las \1:30
  \blas? (\d\d?) y (?:cuarto|4º): las \1:15
  \blas? (\d\d?) y ([0-5]\d)\b: las \1:\2
  \blas? (\d\d?) y (\d)\b: las \1:0\2
  '\b(?:a|sobre|para) +las? (\d\d?:\d\d)(?: ?(?:h|horas)\b)?': AT \1
  '\b(?:a|sobre|para) +las? (\d\d?)(?: ?(?:h|horas|en punto))?\b(?! ?[ap]\.? ?m\b)': AT \1 O'CLOCK
  \blas (\d\d?)(?= *(?:$|[,.?!]|de la |y las|a las|AT|no\b|sino\b)): \1 O'CLOCK
  \blas (?=\d\d?:): ''
  '((?:O''CLOCK|:\d\d)(?: +(?:de|por) la \w+)?)[ ,(]+(?:en )?hora(?:rio)? (?:del? )?[^\W\d]+\)?': \1 ZONE TIME
  \bhace (\d+|un|una) (d[ií]as?|semanas?)\b: \1 \2 AGO
  \bdel (\d\d?) al (\d\d?)\b: FROM THE \1TH TO THE \2TH
  \b(?:el )?d[ií]a (\d\d?)\b: THE \1TH
  \bel (\d\d?)(?= *(?:$|[,?!]|\.(?!\d)|AT|por la|no\b)): THE \1TH
  \b(lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo) (\d\d?)(?= *(?:$|[,?!]|AT)): \1 THE \2TH
  (\d+) grados bajo 0\b: -\1 grados

words:
  today: [hoy]
  tomorrow: [mañana]
  day after tomorrow: [pasado mañana]
  yesterday: [ayer]
  day before yesterday: [anteayer, antier, antes de ayer]
  tonight: [esta noche]
  last night: [anoche]
  this morning: [esta mañana]
  this afternoon: [esta tarde]
  in the morning: [por la mañana, de la mañana, en la mañana, de la madrugada]
  in the afternoon: [por la tarde, de la tarde, en la tarde]
  in the evening: [por la noche, de la noche, en la noche]
  noon: [mediodía]
  midnight: [medianoche]
  holiday: [navidad, festivo, semana santa, fin de mes, finales de, principios de]
  this week: [esta semana]
  next week: [la próxima semana, próxima semana, la semana que viene, la semana próxima]
  last week: [la semana pasada]
  weekend: [fin de semana]
  this month: [este mes]
  next month: [el mes que viene, el próximo mes]
  last month: [el mes pasado]
  next year: [el año que viene, el próximo año]
  last year: [el año pasado]
  coming: [próximo, próxima]
  coming_: [que viene]
  last_: [pasado]
  last: [último, última]
  every: [cada, todos los, todas las]
  nights: [noche, noches]
  half an hour: [media hora]
  people: [personas]
  1 people: [una persona]
  million: [millón, millones]
  '500000': [medio millón]
  '6': [media docena]
  the 2º: [el segundo, la segunda]
  half: [medio, media, mitad]
  euros: [euro, euros]
  1 euros: [un euro]
  dollars: [dólar, dólares]
  pesos: [peso, pesos]
  gbp: [libras]
  chf: [francos]
  brl: [reales]
  yen: [yenes]
  yuan: [yuanes]
  won: [wones]
  cents: [céntimos, centavos]
  not: ['no', ningún, ninguna, ninguno, tampoco]
  nor: [ni, nada]
  never: [nunca, jamás]
  doesn't work: [no puedo, no me va bien, no me viene bien]
  without: [sin]
  except: [excepto, salvo, menos]
  instead of: [en vez de, en lugar de, en vez del, en lugar del]
  if: [si, siempre que, siempre y cuando, en caso de, con tal de, a condición de, solo cuando, mientras]
  unless: [a menos que, a no ser que, salvo que]
  if possible: [si es posible, si puede ser, si se puede]
  only: [solo, sólo, solamente]
  but: [pero, sino]
  or: [o, u]
  and: [y, e]
  why: [por qué]
  after: [después de, después del, a partir de las]
  before: [antes de, antes del]
  from: [desde, a partir de, a partir del]
  until: [hasta]
  between: [entre]
  less than: [menos de]
  more than: [más de]
  at most: [como máximo, máximo, no más de]
  at least: [al menos, como mínimo, por lo menos]
  more: [más]
  all: [todo, todos, todas]
  both: [ambos, ambas, los dos, las dos cosas]
  other: [otro, otra, otros, otras]
  cheapest: [más barato, más barata]
  cancel: [cancelar, cancela, cancele, canceles, anular, anula, anule, anules]
  send: [enviar, envía, envíe, envíes, mandar, manda, mande, mandes]
  book: [reservar, reserve, reserves, resérvame]
  change: [cambiar, cambia, cambie, cambies]
  want: [quiero, quisiera, querría, me gustaría, deseo, queremos, quería]
  need: [necesito, necesitamos]
  can: [puedo, puede, puedes, podría, podrías]
  please: [por favor, porfa]
  hello: [hola, buenos días, buenas tardes, buenas noches, buenas]
  thanks: [gracias, muchas gracias, mil gracias]
  sorry: [perdón, lo siento, disculpe]
  actually: [mejor, en realidad]
  'yes': [sí]
  ok: [vale, de acuerdo]
  wait: [espera, espere, un momento, un segundo]
  not sure: [no sé, no lo sé]
  doesn't matter: [da igual, me da igual, no importa, cualquiera]
  what: [qué, cuál, cuáles]
  where: [dónde]
  when: [cuándo]
  how much: [cuánto, cuánta]
  how: [cómo]
  i: [yo, me, nos]
  you: [usted]
  my: [mi, mis, nuestro, nuestra]
  the: [el, la, los, las]
  a: [un, una, unos, unas]
  this: [este, esta, esto, ese, esa, eso]
  it: [lo]
  is: [es, está, son, están]
  of: [de]
  of the: [del]
  to: [a]
  to the: [al]
  for: [para, por]
  in: [en, dentro de]
  with: [con]
  also: [también]

small_talk:
  - ¿Qué tal el día?
  - Hoy hace mucho calor
  - Qué risa me da
  - Ayer ganó mi equipo
  - Estoy cansadísimo
  - Cuéntame un chiste
  - Mi hermana se casa en junio
  - No me lo puedo creer
  - Vaya, qué cosas
  - Déjame pensarlo
  - Qué caro está todo
  - Me encanta la lluvia
  - ¿Quién descubrió América?
  - Pues nada
  - El perro del vecino no para de ladrar
  - Qué aburrimiento
