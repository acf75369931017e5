# How to read a message in French. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: text2num
dictionary: simplemma

answers:
  'yes': [oui, ouais, bien sûr, tout à fait, absolument, exact, exactement, c'est ça, c'est bien ça, c'est exact, volontiers]
  go ahead: [allez-y, vas-y, faites-le, fais-le, je confirme, confirmer, confirmé, je valide, j'accepte, d'accord, ça marche, ça me va]
  perfect: [parfait, c'est parfait, très bien, super, génial]
  ok: [entendu, c'est bon, ok d'accord]
  'no': [non, nan, pas du tout, surtout pas, pas maintenant, pas encore, laissez tomber, laisse tomber, je ne veux pas, bien sûr que non]
  don't: [ne le faites pas, ne le fais pas, ne faites rien]
  wait: [attendez, attends, un instant, un moment, pardon, désolé, désolée, plus tard, ça ira, si]
  please: [s'il vous plaît, s'il te plaît, svp, stp]
  thanks: [merci, merci beaucoup, merci bien, mille mercis, je vous remercie, merci pour votre aide, merci pour ton aide]
  bye: [au revoir, bonne journée, bonne soirée, à bientôt]
  that's all: [c'est tout, ce sera tout, rien d'autre]
  cancel: [annuler, annule, annulez, annulez-le, annulez-la, annule-le, annule-la, résilier, résiliez]
  send: [envoyer, envoie, envoyez, envoyez-le]
  book: [réserver, réserve, réservez, réservez-le]
  change: [modifier, modifiez, changer, changez]

forms:
  \bune heure\b: 1 heure
  \b(\d\d?) ?(?:heures?|h) moins (?:le )?quart\b: QUARTER TO \1
  \b(\d\d?) ?(?:heures?|h) moins (\d\d?)\b: \2 MINUTES TO \1
  \b(pendant|dans|durant|pour) (\d\d?) ?(?:heures?|h)\b(?! ?\d| et): \1 \2 HOURS
  \b(\d\d?) ?(?:heures?|h) et demie\b: \1:30
  \b(\d\d?) ?(?:heures?|h) et quart\b: \1:15
  \bmidi et demie?\b: '12:30'
  \b(\d\d?) ?(?:heures?|h) ?([0-5]\d)\b(?! (?:personnes|euros)): \1:\2
  \b(\d\d?) ?(?:heures?|h)\b: \1 O'CLOCK
  \b(?:à|a|vers) +(?=\d\d?(?::| O)|QUARTER|\d+ MINUTES|midi): AT
  '((?:O''CLOCK|:\d\d)(?: +du (?:matin|soir))?)[ ,(]+(?:à l'')?heure (?:d[eu] |d'')?[^\W\d]+\)?': \1 ZONE TIME
  \bil y a (\d+|un|une) (jours?|semaines?)\b: \1 \2 AGO
  \b1 ?er\b: 1º
  \bdu (\d\d?)º? au (\d\d?)\b: FROM THE \1TH TO THE \2TH
  \ble (\d\d?)(?= *(?:$|[,?!]|\.(?!\d)|AT)): THE \1TH
  \b(lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche) (\d\d?)(?= *(?:$|[,?!]|AT)): \1 THE \2TH
  \b(?:ne |n')((?:(?:le|la|les|me) )?(?!sais|va |me convient)[^\W\d]+) (?:pas|plus)\b: NOT \1

words:
  today: [aujourd'hui]
  tomorrow: [demain]
  day after tomorrow: [après-demain, après demain]
  yesterday: [hier]
  day before yesterday: [avant-hier, avant hier]
  tonight: [ce soir]
  this morning: [ce matin]
  this afternoon: [cet après-midi]
  in the morning: [du matin, le matin, matin]
  in the afternoon: [de l'après-midi, l'après-midi, après-midi]
  in the evening: [du soir, le soir, soir]
  noon: [midi]
  midnight: [minuit]
  holiday: [noël, pâques, férié, fin du mois]
  this week: [cette semaine]
  next week: [la semaine prochaine, semaine prochaine]
  last week: [la semaine dernière]
  weekend: [week-end, weekend]
  this month: [ce mois-ci]
  next month: [le mois prochain, mois prochain]
  last month: [le mois dernier]
  next year: [l'année prochaine, l'an prochain]
  last year: [l'année dernière, l'an dernier]
  coming_: [prochain, prochaine]
  last_: [dernier, dernière]
  every: [chaque, tous les, toutes les]
  nights: [nuit, nuits]
  half an hour: [une demi-heure]
  people: [personnes]
  1 people: [une personne]
  million: [million, millions]
  '500000': [un demi-million, demi-million]
  '6': [une demi-douzaine]
  the 2º: [le second, la seconde]
  half: [demi, demie, moitié]
  euros: [euro, euros, d'euros]
  1 euros: [un euro]
  dollars: [dollar, dollars]
  pesos: [pesos]
  gbp: [livres sterling]
  chf: [francs]
  yen: [yens]
  yuan: [yuans]
  won: [wons]
  cents: [centimes]
  not: [pas, aucun, aucune]
  'no': [non]
  nor: [ni, ne, n', rien]
  never: [jamais]
  doesn't work: [ne me convient pas, ne va pas]
  without: [sans]
  except: [sauf, excepté, hormis]
  instead of: [au lieu de, au lieu du, plutôt que]
  if: [si, s'il, s'ils, à condition, au cas où, pourvu que, tant que]
  unless: [à moins que, à moins de]
  if possible: [si possible, si c'est possible]
  only: [seulement, uniquement]
  but: [mais]
  or: [ou]
  and: [et]
  why: [pourquoi]
  after: [après]
  before: [avant]
  from: [depuis, à partir de, à partir du, dès]
  until: [jusqu'à, jusqu'au]
  between: [entre]
  less than: [moins de]
  more than: [plus de]
  at most: [au maximum, au plus, pas plus de]
  at least: [au moins, au minimum]
  more: [plus]
  all: [tout, tous, toutes]
  both: [les deux]
  other: [autre, autres]
  cheapest: [moins cher, moins chère]
  cancel: [annuler, annule, annulez]
  send: [envoyer, envoie, envoyez]
  book: [réserver, réserve, réservez]
  change: [modifier, modifiez, changer, changez, déplacer]
  want: [veux, voudrais, aimerais, souhaite, voudrions]
  need: [ai besoin de, besoin]
  can: [peux, pouvez, pourriez, puis]
  please: [s'il vous plaît, s'il te plaît, svp, stp]
  hello: [bonjour, bonsoir, salut]
  thanks: [merci, merci beaucoup]
  sorry: [pardon, désolé, désolée]
  actually: [plutôt, en fait, finalement]
  'yes': [oui]
  ok: [d'accord]
  wait: [attendez, attends, un instant, un moment, une seconde]
  not sure: [je ne sais pas]
  doesn't matter: [peu importe, n'importe]
  what: [quel, quelle, quels, quelles, quoi]
  where: [où]
  when: [quand]
  how much: [combien]
  how: [comment]
  i: [je, j', moi, me, m', nous]
  you: [vous, tu]
  my: [mon, ma, mes, notre]
  the: [le, la, les, l']
  a: [un, une, des]
  this: [ce, cet, cette, ça, cela]
  is: [est, sont, c'est]
  of: [de, d']
  of the: [du]
  to: [à]
  to the: [au, aux]
  for: [pour]
  in: [en, dans]
  with: [avec]
  also: [aussi]

small_talk:
  - Comment ça va aujourd'hui ?
  - Il fait très chaud
  - Ça me fait bien rire
  - Mon équipe a gagné hier
  - Je suis épuisé
  - Raconte-moi une blague
  - Ma sœur se marie en juin
  - Je n'en reviens pas
  - Eh bien, dis donc
  - Laissez-moi réfléchir
  - Tout est hors de prix
  - J'adore la pluie
  - Qui a peint la Joconde ?
  - Bof
  - Le chien du voisin aboie sans arrêt
  - Quel ennui
