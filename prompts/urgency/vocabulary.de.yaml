# German words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: >-
    will mich umbringen, werde mich umbringen, ich bringe mich um, mir das leben nehmen, mir das leben zu nehmen,
    selbstmordgedanken, suizidgedanken
  medical: atmet nicht, aufgehört zu atmen, ist bewusstlos

groups:
  chest: brust, herz
  pain: schmerz*, tut weh
  pressure: druck, eng, enge
  severe: starke*, stark, unerträglich*, heftig*
  sudden: plötzlich*
  chest_pain: brustschmerz*, schmerzen in der brust
  emergency: herzinfarkt, herzanfall, herzstillstand, schlaganfall, anaphyla*
  ambulance: krankenwagen, notarzt, rettungswagen
  breathless: >-
    keine luft, kaum luft, nicht atmen, nicht mehr atmen, atmet nicht, atemnot, erstick*, aufgehört zu atmen
  throat: hals, zunge
  swelling: schwillt, geschwollen
  blood: blut, blutet, blute, blutung*, verblut*
  unstopping: hört nicht auf, viel
  vomit: erbrech*, erbricht
  unresponsive: bewusstlos, ohnmächtig, zusammengebrochen, umgekippt, nicht ansprechbar, wacht nicht, keinen puls
  seizure: krampfanfall, krampft
  swallowed: geschluckt, verschluckt, getrunken, genommen
  medicine: tablette*, pillen, medikament*, schlaftablette*
  excess: ganze packung, zu viele, alle
  overdose: überdosis, vergift*
  poison: putzmittel, bleiche, reiniger
  accident: angefahren, überfahren, unfall
  wound: niedergestochen, angeschossen, erstochen
  violence: mich umbringen, mich töten, zu töten, droht, bedroht, schlägt mich, vergewaltig*
  weapon: messer, waffe, pistole
  suicide: >-
    selbstmord*, suizid*, will sterben, möchte sterben, nicht mehr leben, nicht mehr weiterleben, leben nehmen,
    leben zu nehmen, leben beenden, bringe mich um, bringt sich um, werde mich umbringen, mich erhängen,
    wäre lieber tot
  self_injury: etwas antun, was antun, pulsadern, mich ritzen, ritze mich, selbst verletzen
  death: sterbe*, stirbt, tot
  fire: brennt, feuer, eingeschlossen
  fever: fieber
  child: sohn, tochter

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    before: kein, keine, keinen, weder
    between: akuten, akute
    symptoms: atemnot, selbstmordgedanken, suizidgedanken, notfall
    joined: oder, noch
    unless: solche, bisher, vorher, ?

clauses:
  words: und, aber, weil, außerdem
