# How to read a message in Portuguese. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: text2num
dictionary: simplemma

answers:
  'yes': [sim, claro, claro que sim, com certeza, isso, isso mesmo, é isso, é isso mesmo, exato, correto, está correto]
  go ahead: [pode, pode ser, pode sim, pode fazer, pode seguir, prossiga, confirmo, confirmar, confirmado, aceito, concordo, de acordo, faça isso]
  perfect: [perfeito, ótimo, muito bem, combinado]
  ok: [tá, tá bom, está bem, tudo bem, certo, beleza]
  'no': [não, claro que não, melhor não, de jeito nenhum, agora não, ainda não, deixa pra lá, esquece, não quero, pois sim]
  don't: [não faça, não faça isso]
  wait: [espera, espere, um momento, desculpe, depois, mais tarde, pois não, pode ser que, pode deixar]
  please: [por favor, por gentileza]
  thanks: [obrigado, obrigada, muito obrigado, muito obrigada, valeu, agradeço, obrigado pela ajuda, obrigada pela ajuda]
  bye: [tchau, adeus, até logo, até mais]
  that's all: [é só isso, só isso, é tudo, mais nada]
  cancel: [cancelar, cancela, cancele, cancelo]
  send: [enviar, envia, envie]
  book: [reservar, reserve, agendar, agende]
  change: [alterar, altere, mudar, mude]

forms:
  \bà uma\b: às 1
  \bmeio[- ]dia e meia\b: '12:30'
  \b(?:[aà]s )?(\d\d?) (?:para [aà]s|pras|pra) (\d\d?)\b(?= *(?:$|[,.?!]|da )): \1 MINUTES TO \2
  '\b([aà]s|das) (\d\d?)(?: ?h| horas?)? e meia\b': \1 \2:30
  '\b([aà]s|das) (\d\d?)(?: ?h| horas?)? e ([0-5]\d)\b': \1 \2:\3
  \b(\d\d?)h([0-5]\d)\b: \1:\2
  '\b(depois|antes) das +(\d\d?)\b(?!:)(?: ?h\b| horas?\b)?': \1 de \2 O'CLOCK
  \b[aà]s +(\d\d?:\d\d): AT \1
  '\b(?:às +(\d\d?)\b(?: ?h\b| horas?\b)?)': AT \1 O'CLOCK
  '\b(?:as +)(\d\d?)(?: ?h\b| horas?\b|(?= *(?:$|[,.?!]|da )))': AT \1 O'CLOCK
  (?:\bàs +)?\b(\d\d?)h\b: AT \1 O'CLOCK
  '((?:O''CLOCK|:\d\d)(?: +da \w+)?)[ ,(]+(?:no )?(?:horário|horario|hora) (?:d[eoa] )?[^\W\d]+\)?': \1 ZONE TIME
  \bh[aá] (\d+|um|uma) (dias?|semanas?)\b: \1 \2 AGO
  \b(\d+) (dias?|semanas?) atr[aá]s\b: \1 \2 AGO
  \b(?:no |o )?dia (\d\d?)(?:º|TH|\b): THE \1TH

words:
  today: [hoje]
  tomorrow: [amanhã]
  day after tomorrow: [depois de amanhã]
  yesterday: [ontem]
  day before yesterday: [anteontem]
  tonight: [hoje à noite, esta noite]
  this morning: [esta manhã]
  this afternoon: [esta tarde]
  in the morning: [de manhã, da manhã, pela manhã, da madrugada]
  in the afternoon: [à tarde, da tarde, de tarde]
  in the evening: [à noite, da noite, de noite]
  noon: [meio-dia, meio dia]
  midnight: [meia-noite]
  holiday: [natal, páscoa, feriado, fim do mês]
  monday: [segunda, segunda feira, 2ª feira, 2a feira, 2ª-feira, 2a-feira]
  tuesday: [terça, terça feira, 3ª feira, 3a feira, 3ª-feira, 3a-feira]
  wednesday: [quarta, quarta feira, 4ª feira, 4a feira, 4ª-feira, 4a-feira]
  thursday: [quinta, quinta feira, 5ª feira, 5a feira, 5ª-feira, 5a-feira]
  friday: [sexta, sexta feira, 6ª feira, 6a feira, 6ª-feira, 6a-feira]
  this week: [esta semana, nesta semana, desta semana]
  next week: [próxima semana, na próxima semana, semana que vem, na semana que vem]
  last week: [semana passada, na semana passada]
  weekend: [fim de semana]
  this month: [este mês]
  next month: [mês que vem, próximo mês]
  last month: [mês passado]
  next year: [ano que vem, próximo ano]
  last year: [ano passado]
  coming: [próximo, próxima]
  coming_: [que vem]
  last_: [passado, passada]
  last: [último, última]
  every: [cada, todos os, todas as, toda]
  nights: [noite, noites]
  half an hour: [meia hora]
  people: [pessoas]
  1 people: [uma pessoa]
  million: [milhão, milhões]
  '500000': [meio milhão]
  '6': [meia dúzia]
  the 2º: [o segundo, a segunda opção]
  half: [meio, meia, metade]
  euros: [euro, euros]
  1 euros: [um euro]
  dollars: [dólar, dólares]
  pesos: [pesos]
  gbp: [libras]
  chf: [francos]
  brl: [reais, r$]
  yen: [ienes]
  yuan: [yuans]
  won: [wons]
  cents: [centavos, cêntimos]
  not: [não, nenhum, nenhuma]
  nor: [nem, nada]
  never: [nunca, jamais]
  doesn't work: [não dá, não posso]
  without: [sem]
  except: [exceto, menos, salvo]
  instead of: [em vez de, em vez do, em vez da, ao invés de]
  if: [se, caso, desde que, contanto que, só quando]
  unless: [a menos que, a não ser que]
  if possible: [se possível, se for possível]
  only: [só, somente, apenas]
  but: [mas, porém]
  or: [ou]
  and: [e]
  why: [por que]
  after: [depois de, depois do, depois da]
  before: [antes de, antes do, antes da]
  from: [desde, a partir de]
  until: [até]
  between: [entre]
  less than: [menos de]
  more than: [mais de]
  at most: [no máximo]
  at least: [pelo menos, no mínimo]
  more: [mais]
  all: [tudo, todos, todas]
  both: [ambos, ambas, os dois]
  other: [outro, outra, outros, outras]
  cheapest: [mais barato, mais barata]
  cancel: [cancelar, cancela, cancele]
  send: [enviar, envia, envie, mandar, mande]
  book: [reservar, reserve, agendar, agende]
  change: [alterar, altere, mudar, mude]
  want: [quero, queria, gostaria, gostaria de, desejo, queremos]
  need: [preciso, preciso de]
  can: [posso, pode, poderia]
  please: [por favor, por gentileza]
  hello: [olá, oi, bom dia, boa tarde, boa noite]
  thanks: [obrigado, obrigada]
  sorry: [desculpe, desculpa, perdão]
  actually: [melhor, na verdade]
  'yes': [sim]
  ok: [tá bom]
  wait: [espera, espere, um momento, um segundo]
  not sure: [não sei]
  doesn't matter: [tanto faz, qualquer]
  what: [qual, quais, o que]
  where: [onde, cadê]
  when: [quando]
  how much: [quanto]
  how: [como]
  i: [eu, me, nós]
  you: [você]
  my: [meu, minha, meus, minhas]
  the: [o, os, as]
  a: [um, uma]
  this: [este, esta, esse, essa, isso, isto, neste, nesta]
  is: [é, está, são, estão]
  of: [de]
  of the: [do, da, dos, das]
  to: [a, à]
  to the: [ao, aos]
  for: [para, pra, por]
  in: [em, daqui a, dentro de]
  on the: ['no', na, nos, nas]
  with: [com]
  also: [também]

small_talk:
  - Como vai o seu dia?
  - Hoje está muito calor
  - Que engraçado
  - Meu time ganhou ontem
  - Estou exausto
  - Conte uma piada
  - Minha irmã casa em junho
  - Não acredito nisso
  - Nossa, que coisa
  - Deixa eu pensar
  - Está tudo tão caro
  - Adoro chuva
  - Quem descobriu o Brasil?
  - Pois é
  - O cachorro do vizinho não para de latir
  - Que tédio
