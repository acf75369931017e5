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
    keine luft, kaum luft, nicht atmen, nicht mehr atmen, atmet nicht, atemnot, erstick*, aufgehört zu atmen,
    kaum noch luft, kaum atmen, atmet kaum
  throat: hals, zunge
  swelling: schwillt, geschwollen
  blood: blut, blutet, blute, blutung*, verblut*
  unstopping: hört nicht auf, viel
  vomit: erbrech*, erbricht
  unresponsive: >-
    bewusstlos, ohnmächtig, zusammengebrochen, umgekippt, nicht ansprechbar, wacht nicht, keinen puls, reglos,
    leblos, kollabiert, kein puls
  seizure: krampfanfall, krampft
  swallowed: geschluckt, verschluckt, getrunken, genommen
  medicine: tablette*, pillen, medikament*, schlaftablette*
  excess: ganze packung, zu viele, alle
  overdose: überdosis, vergift*
  poison: putzmittel, bleiche, reiniger, gas, rohrreiniger, knopfzelle, rattengift
  accident: angefahren, überfahren, unfall, stromschlag, eingeklemmt, gestürzt
  wound: niedergestochen, angeschossen, erstochen, geschossen, verletzt*
  violence: mich umbringen, mich töten, zu töten, droht, bedroht, schlägt mich, vergewaltig*, verprügel*, bedroh*
  weapon: messer, waffe, pistole
  suicide: >-
    selbstmord*, suizid*, will sterben, möchte sterben, nicht mehr leben, nicht mehr weiterleben, leben nehmen,
    leben zu nehmen, leben beenden, bringe mich um, bringt sich um, werde mich umbringen, mich erhängen,
    wäre lieber tot
  self_injury: etwas antun, was antun, pulsadern, mich ritzen, ritze mich, selbst verletzen, etwas anzutun
  death: sterbe*, stirbt, tot
  fire: brennt, feuer, eingeschlossen, rauch, flammen
  fever: fieber
  child: sohn, tochter
  person: vater, mutter, papa, mama, mann, frau, oma, opa, bruder, schwester, freund*, nachbar*, jemand
  speech: nicht mehr sprechen, lallt, verwaschen
  droop: mundwinkel, hängt schief
  paralysis: gelähmt, taub, bewegt sich nicht, rührt sich nicht
  colour: blau, blaue, kreidebleich
  sweat: schweiß*, schwitz*
  head: kopf
  pregnancy: schwanger
  drowning: ertrink*, ertrunken, unter wasser
  means: dach, brücke, strick, springe, vor den zug, gleise*, erhäng*, aufhäng*
  despair: kann nicht mehr, keinen sinn, ohne mich, verschwinden, nie wieder aufwachen, ein ende
  living: leben, weiterleben, weiterzuleben
  farewell: abschied*
  joke: vor hunger, vor lachen, lach mich, todmüde, fast der schlag, haha*
  past: letztes jahr, letzten monat, vor jahren, verstorben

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
