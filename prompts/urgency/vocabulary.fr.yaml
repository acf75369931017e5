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
    de respirer, étouff*, j'étouffe, s'étouffe, suffoqu*
  throat: gorge, langue
  swelling: gonfl*, enfl*
  blood: sang, saign*, hémorragie
  unstopping: s'arrête pas, beaucoup, énormément
  vomit: vomi*
  unresponsive: inconscient*, évanoui*, effondré*, perdu connaissance, réveille pas, réagit pas, réagit plus
  seizure: convuls*
  swallowed: avalé*, a bu
  medicine: cachet*, comprimé*, médicament*, somnifère*
  excess: toute une, toute la boîte, tous mes
  overdose: surdose, empoisonn*
  poison: javel
  accident: renversé*
  wound: poignard*, tiré dessus, coup de couteau
  violence: me tuer, nous tuer, menace*, me frappe, m'agresse, violée
  weapon: couteau, arme, pistolet
  suicide: >-
    suicid*, veux mourir, envie de mourir, voudrais mourir, veux plus vivre, plus envie de vivre, fin à mes jours,
    fin à ma vie, en finir, veux me tuer, vais me tuer, me pendre
  self_injury: me faire du mal, les veines, me mutil*, me scarifi*
  death: mourir, meurs, mort, morte
  fire: incendie, en feu, le feu, coincé*
  fever: fièvre
  child: fils, fille, enfant
  infant: bébé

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
