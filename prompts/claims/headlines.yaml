# A participle that says something of its subject, and stands before no noun. After an infinitive, it is a noun.
headline: |-
  \b(\w*[^e\W]ed|sent|resent|paid|done|made|set|held|sold|taken|given|frozen|withdrawn|complete|successful|success)(?=$|[,:]| [-$€£\d]| (to|for|on|at|in|by|from|with|and|your|successfully|already|now)\b)
  ^(?!(s[ií]m?,? |oui,? )?\w+(ar|er|ir|re)(lo|la|me)?\b).*\b(\w+[aií]d[oa]s?|hech[oa]|list[oa]|feit[oa]|pront[oa]|\w{2,}ée?s?|faite?|émise?|reçue?|réussie?)(?=$|[,:]| (a|al|à|au|para|pour|con|com|avec|en|em|sur|y|e|et)\b)
  \b(\w*ge\w+t|\w+iert|(be|er|ver|ent|über)\w{3,}t|überwiesen|verschoben|\w*geschrieben|abgeschlossen|erfolgreich)(?=$|[,:]| (und|für|auf|an)\b)
  (됨|함|완료|済み?|完了|成功|完成)$
