# French words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: >-
    me suicider, mettre fin à mes jours, idées suicidaires, pensées suicidaires, suis suicidaire, veux me tuer,
    vais me tuer
  medical: ne respire plus, arrêté de respirer, perdu connaissance

groups:
  chest: poitrine, thorax, cœur, coeur
  pain: douleur*, mal à, mal au
  pressure: serre*, oppress*
  severe: très forte, insupportable, atroce, violente
  sudden: soudain*, tout à coup, vient de
  chest_pain: douleur à la poitrine, douleur dans la poitrine, douleur thoracique, mal à la poitrine
  emergency: crise cardiaque, infarctus, arrêt cardiaque, avc, anaphyla*
  ambulance: samu, au secours, les secours, pompiers
  breathless: >-
    plus à respirer, pas à respirer, plus respirer, pas respirer, mal à respirer, respire plus, respire pas,
    de respirer, étouff*, j'étouffe, s'étouffe, suffoqu*, respire à peine
  throat: gorge, langue
  swelling: gonfl*, enfl*
  blood: sang, saign*, hémorragie
  unstopping: s'arrête pas, beaucoup, énormément
  vomit: vomi*
  unresponsive: >-
    inconscient*, évanoui*, effondré*, perdu connaissance, réveille pas, réagit pas, réagit plus, ne répond plus,
    inerte, inanimé*, malaise, pas de pouls
  seizure: convuls*
  swallowed: avalé*, a bu
  medicine: cachet*, comprimé*, médicament*, somnifère*
  excess: toute une, toute la boîte, tous mes
  overdose: surdose, empoisonn*
  poison: javel, gaz, déboucheur, lessive, pile, mort aux rats
  accident: renversé*, électrocut*, percuté*
  wound: poignard*, tiré dessus, coup de couteau, tirer dessus, blessé*
  violence: me tuer, nous tuer, menace*, me frappe, m'agresse, violée, me bat, séquestr*, agress*
  weapon: couteau, arme, pistolet
  suicide: >-
    suicid*, veux mourir, envie de mourir, voudrais mourir, veux plus vivre, plus envie de vivre, fin à mes jours,
    fin à ma vie, en finir, veux me tuer, vais me tuer, me pendre
  self_injury: me faire du mal, les veines, me mutil*, me scarifi*
  death: mourir, meurs, mort, morte
  fire: incendie, en feu, le feu, coincé*, fumée, brûle
  fever: fièvre
  child: fils, fille, enfant
  infant: bébé
  person: père, mère, papa, maman, mari, femme, frère, sœur, ami, amie, voisin*, quelquun, homme
  speech: plus parler, plus à parler, bafouill*
  droop: de travers, affaiss*
  paralysis: paralys*, ne bouge plus, bouge pas, engourdi*
  colour: bleu, bleue, bleues, violet*, livide
  sweat: sueur*, transpir*
  head: tête
  pregnancy: enceinte
  drowning: se noie, se noyer, noyade, sous leau
  means: toit, pont, corde, me jeter, sauter, rails, se pendre
  despair: en peux plus, aucune raison, mieux sans moi, disparaître, jamais me réveiller
  living: vivre, ma vie
  farewell: adieu*
  joke: de rire, de faim, denvie, de chaud, de froid, failli, mdr
  past: an dernier, mois dernier, année dernière, décédé*

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    before: pas, aucun, aucune, ni
    between: de, une, un, envie de
    symptoms: >-
      mal à respirer, idées suicidaires, d'idées suicidaires, pensées suicidaires, suicidaire, me suicider, me tuer,
      mourir, urgence
    joined: ou
    unless: comme ça, aussi, avant, jusqu'à, ?

clauses:
  words: et, mais, parce que
