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
    asfixi*, de respirar, sin aire, entra el aire, cuesta respirar, apenas respira
  throat: garganta, lengua
  swelling: hincha*
  blocked: atragant*, cerrando, cierra
  blood: sangr*, hemorragia, desangr*
  unstopping: no para, mucha, mucho
  vomit: vomit*
  unresponsive: >-
    inconsciente, desmay*, desplom*, no despierta, no se despierta, no reacciona, el conocimiento, no tiene pulso,
    no responde, sin pulso, sin sentido, desvanec*, despertarl*, no vuelve en sí
  seizure: convuls*
  swallowed: tragó, tragado, tomó, tomé, tomado, bebió
  medicine: pastilla*, medicament*
  excess: frasco, todas las, demasiadas
  overdose: sobredosis, envenen*
  poison: lejía, veneno, cloro, gas, detergente, pila, raticida, insecticida
  accident: atropell*, accidente, electrocut*, chocamos, se cayó de, arroll*
  wound: apuñal*, dispar*, balazo, acuchill*, puñalada*, un tiro, herid*
  violence: >-
    matarme, me quiere matar, me va a matar, amenaza*, me está pegando, violar*, golpeando, me pega, secuestr*
  weapon: cuchillo, pistola, arma
  suicide: >-
    suicid*, quiero morir*, me quiero morir, no quiero vivir, quiero seguir viviendo, ganas de vivir,
    ganas de morir*, me voy a matar, quiero matarme, quitarme la vida, acabar con mi vida, acabar con todo,
    ahorcarme
  self_injury: hacerme daño, cortarme, las venas
  death: morir*, muero, muriendo, muert*, murió
  fire: incendio, quemando, en llamas, atrapad*, fuego, humo
  fever: fiebre
  child: hijo, hija, niño, niña
  infant: bebé
  person: >-
    padre, madre, papá, mamá, marido, esposo, esposa, mujer, abuel*, herman*, amigo, amiga, vecin*, alguien, hombre
  speech: no puede hablar, habla raro, balbuce*
  droop: torcid*, cara caída
  paralysis: paraliz*, no se mueve, sin moverse, no mueve, no puede mover, no siento
  colour: morad*, azul, azules, pálid*
  sweat: sudor*, sudando
  head: cabeza
  pregnancy: embarazada
  drowning: se hunde, bajo el agua
  means: azotea, puente, cuerda, soga, tirarme, lanzarme, saltar, vías
  despair: no aguanto más, no puedo más, sentido, mejor sin mí, desaparecer, no despertar
  living: vivir, viviendo, vivo, mi vida
  farewell: despedida, despedirme
  joke: de risa, de hambre, de ganas, de sueño, de calor, de frío, casi me da, jaja*
  past: año pasado, mes pasado, hace años, falleció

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
