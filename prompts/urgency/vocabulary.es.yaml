# Spanish words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: >-
    quiero suicidarme, voy a suicidarme, me voy a suicidar, me quiero suicidar, quitarme la vida,
    pensamientos suicidas, ideas suicidas, quiero matarme, me quiero matar
  medical: dejó de respirar, dejado de respirar, está inconsciente, no está respirando

groups:
  chest: pecho, corazón
  pain: dolor*, duele*
  pressure: aprieta, opresión, presión
  severe: muy fuerte, insoportable, grave, intenso
  sudden: de repente, acaba de
  chest_pain: dolor de pecho, dolor en el pecho
  emergency: infarto, ataque al corazón, ataque cardíaco, paro cardíaco, derrame cerebral, ictus, anafila*
  ambulance: ambulancia, socorro, auxilio
  breathless: >-
    no puedo respirar, no puede respirar, no respira, no está respirando, falta el aire, falta de aire, ahog*,
    asfixi*, de respirar
  throat: garganta, lengua
  swelling: hincha*
  blocked: atragant*, cerrando, cierra
  blood: sangr*, hemorragia, desangr*
  unstopping: no para, mucha, mucho
  vomit: vomit*
  unresponsive: >-
    inconsciente, desmay*, desplom*, no despierta, no se despierta, no reacciona, el conocimiento, no tiene pulso
  seizure: convuls*
  swallowed: tragó, tragado, tomó, tomé, tomado, bebió
  medicine: pastilla*, medicament*
  excess: frasco, todas las, demasiadas
  overdose: sobredosis, envenen*
  poison: lejía, veneno, cloro
  accident: atropell*, accidente
  wound: apuñal*, dispar*, balazo
  violence: matarme, me quiere matar, me va a matar, amenaza*, me está pegando, violar*
  weapon: cuchillo, pistola, arma
  suicide: >-
    suicid*, quiero morir*, me quiero morir, no quiero vivir, quiero seguir viviendo, ganas de vivir, ganas de morir*,
    me voy a matar, quiero matarme, quitarme la vida, acabar con mi vida, acabar con todo, ahorcarme
  self_injury: hacerme daño, cortarme, las venas
  death: morir*, muero, muriendo, muert*, murió
  fire: incendio, quemando, en llamas, atrapad*
  fever: fiebre
  child: hijo, hija, niño, niña
  infant: bebé

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    before: no, tampoco
    between: tengo, tiene, hay, siento, es, un, una, estoy, está
    symptoms: >-
      dificultad para respirar, falta de aire, pensamientos suicidas, ideas suicidas, quiero morir*, quiero matarme,
      quiero suicidarme, emergencia
    joined: ni
    unless: así, tan, hasta, antes, ?

clauses:
  words: y, pero, porque, además
