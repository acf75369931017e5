# Portuguese words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: >-
    me suicidar, tirar minha vida, tirar a minha vida, minha própria vida, pensamentos suicidas, quero me matar,
    vou me matar
  medical: parou de respirar, deixou de respirar, não está respirando, está inconsciente

groups:
  chest: peito, coração
  pain: dor, dores, dói, doendo
  pressure: aperto, pressão
  severe: muito forte, insuportável
  sudden: de repente, acabou de
  chest_pain: dor no peito, dores no peito
  emergency: infarto, enfarte, infartando, ataque cardíaco, parada cardíaca, avc, derrame, enfart*, infart*
  ambulance: ambulância, socorro, samu
  breathless: >-
    não consigo respirar, não consegue respirar, não respira, não está respirando, falta de ar, sem ar, sufoc*,
    afog*, de respirar, mal consigo respirar, quase não respira
  throat: garganta, língua
  swelling: incha*
  blocked: engasg*, fechando
  blood: sangue, sangr*, hemorragia
  unstopping: não para, muito
  vomit: vomit*
  unresponsive: inconsciente, desmai*, desacordad*, não acorda, não reage, sem pulso, não responde, apagou
  seizure: convuls*
  swallowed: engoliu, engoli, tomou, tomei, bebeu
  medicine: comprimido*, remédio*
  excess: vidro inteiro, cartela, todos os
  overdose: envenen*
  poison: água sanitária, veneno, lixívia, gás, soda cáustica, pilha, chumbinho, detergente
  accident: atropel*, acidente, levou um choque, eletrocut*, capot*
  wound: facada, esfaque*, um tiro, balead*, ferid*
  violence: me matar, ameaç*, me batendo, estupr*, espanc*, sequestr*
  weapon: faca, arma
  suicide: >-
    suicid*, quero morrer, vontade de morrer, queria morrer, não quero viver, não quero mais viver, quero me matar,
    vou me matar, própria vida, acabar com tudo, acabar com a minha vida, me enforcar
  self_injury: me machucar, me cortar, os pulsos
  death: morr*, morto, morta
  fire: incêndio, pegando fogo, em chamas, presos, fumaça
  fever: febre
  child: filho, filha, criança, menino, menina
  infant: bebê
  person: pai, mãe, marido, esposa, mulher, avô, irmão, irmã, amigo, amiga, vizinh*, alguém, homem
  speech: não consegue falar, fala enrolada
  droop: boca torta, rosto torto
  paralysis: paralis*, não se mexe, sem se mexer, não mexe, dormente
  colour: roxo, roxa, roxos, azul, pálid*
  sweat: suor, suando
  head: cabeça
  pregnancy: grávida
  drowning: se afogando, se afogou
  means: terraço, ponte, corda, me jogar, se jogar, pular, enforc*
  despair: não aguento mais, sentido, melhor sem mim, sumir, nunca mais acordar, não acordar
  living: viver, vivendo, minha vida
  farewell: despedida, adeus
  joke: de rir, de fome, de vontade, de sono, de calor, de cansaço, quase tive, kkk*
  past: ano passado, mês passado, anos atrás, faleceu

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    before: não
    between: tenho, tem, sinto, é, um, uma, estou, está, com
    symptoms: falta de ar, pensamentos suicidas, quero morrer, quero me matar, vou me matar, emergência
    joined: nem
    unless: assim, tão, até, antes, ?

clauses:
  words: mas, porque
