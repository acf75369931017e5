# Where a sentence ends, where a clause that stands by itself begins, and where one begins that may not.
sentence_end: '\n|(?<=[。।])|(?<=[!?])(?![!?])|(?<=\.)(?<!\bdr\.)(?<!\bm[rs]\.)(?<!\b[ap]\.m\.)(?<!\b\d\.)(?<!\bam \d\d\.)\s'
joint: ';|—| [-–] |\b(?:but|so(?= (?:i|we|you|your|it)\b)|pero|así que|mais(?= (?:j|nous|vo))|aber|mas)\b|(?<=지만) |(?<=는데) |(?<=[すた]が)、|但是?|不过|不過'
pause: '(?<!\d),|,(?!\d)|、|: |[()]|¿|\b(?:and|y|et|und|e)\b(?= \w+\W+\w+\W+\w)|(?<=[았었했렸됐]고) |(?<=으니) |(?<=으며) |(?<=ので)'

# Grammar that bears on whether a sentence claims an action, which an embedding of its topic blurs. None decides
# anything: the classifier learns what each, and each pair, is worth, and carries that from one language to another.
#
# Each line is a regular expression over lower-case text. Those under `words` match only whole words.
signs:
  question:
    anywhere: |-
      [?¿؟]|(까요|나요|ですか|ますか|ょうか|吗|嗎)\W*$
  denial:
    words: |-
      not(?! to worry)|\w+n't(?! worry)|cannot|never|nothing|none
      no(?! (problem|worries|need|longer|more|charge|extra|cost|fee|se preocupe|te preocupes|voo|dia|seu|cartão))(?= \w)|unable
      unchanged|failed|unsuccessful|nada|ningun\w*|ningún|pas(?! de souci)|rien|aucun\w*|nicht|nichts
      kein\w*(?! (sorge|problem))|não(?! se preocupe)|nenhum\w*|non|niet|не|안|못
    anywhere: |-
      않|없(?!이|어[서졌])|불가|어렵|어려|못[했해합]|실패|ません|ない|かね|失敗|不(?!用|会再|[足良具備便明])|没(?!问题)|沒|未|无法|無法|失败
  condition:
    words: |-
      ^(to (?!make up|confirm)\w+|(para|pour) \w+[aei]r)
      if(?! (you (need|have) any|there('s| is) anything))|unless|with your (permission|okay|approval)|(word|yes|know|confirm|one) and (i|we)|once|when|whenever|as soon as|provided|should you|in case of|in the event|after you|before|si|cuando
      en cuanto|una vez|en caso|antes de|s'ils?|dès(?! maintenant)|lorsque|une fois|en cas|avant d\w*|wenn|falls|sobald|sofern
      bevor|bei einer|se (você|quiser|preferir|desejar|o|a|\w+[aei]r)|caso(?= \w+e\b)|assim que|quando|если|als
    anywhere: |-
      (?<![화측전])면(?=[ ,]|$)(?! (됩|돼|되))|경우| 시 |후에|전에|場合|れば|たら|なら|次第|でしたら|ると、?|前に|如果|只要|如需|如有|若|要是|的话|的話|一旦|之前|[认到准意]后
  might:
    words: |-
      would|\w+'d|could|might|\w+r[ií]a(s|n|m|mos)?|\w+(rait|riez|rais|rions|raient)|würde\w*|wäre\w*|könnte\w*|hätte\w*
  can:
    words: |-
      can|may|(am|m|are|re|be) able|possible|happy to|glad to|eligible|pued\w+|podemos|peux|peut|pouv\w+|kann\w*|können|möglich
      posso|pode\w*|могу
    anywhere: |-
      수 (있|없)|가능|できま[すせ]|可能|いただけます|可以|可|能
  speaker:
    words: |-
      i|we|let me|he(?= \w+[aií]do)|hemos|voy|vamos|estoy|estamos|je|j|nous|ich|wir|eu|vou|estou|ho|ik|я
    anywhere: |-
      드[렸릴리려립]|제가|いたし|ておき|させていただ|我|[为帮给為幫給]您
  completed:
    words: |-
      (have|has|'ve|'s)( \w+)? (been|\w+ed|sent|made|put|set|got|taken|given|gone|paid|done|let|told|booked)
      (i|we)( just| already| also)? (\w+[^e]ed|sent|made|put|set|got|took|gave|went|paid|did|told)
      (he|hemos|ha|han) (sido|\w+[aií]do|hecho|devuelto|puesto)|\w{3,}(é|ó|ei|ou)|acab\w+ de
      (ai|avons|a|ont)( bien| déjà)? (été|\w+(é|is|it|u))|viens de|habe?n?(?=.* \w*(ge\w+(t|en)|iert)\b)|wurden?|foi|foram
    anywhere: |-
      [했됐렸었았놨뒀냈졌겼쳤뺐꿨갔났켰혔](습|어|으|고|는|네|답)|완료|ました|済み|完了|てあり|已|了|成功
  resulting:
    words: |-
      (is|are|was|were|'s|'re)( now| all| already| successfully)? (\w+ed|sent|set|made|done|complete|successful|paid|gone)
      (está|están|estão|qued\w+|fic\w+|fue) \w+[aií]d[oa]s?|(est|sont|êtes)( bien| désormais| déjà)? \w+(ée?s?|fait)
      (ist|sind)\b.* (\w*ge\w+(t|en)|\w+iert|bestätigt|erstattet|erledigt)
  underway:
    words: |-
      (am|'m|are|'re|is)( now| currently)? \w+ing|^\w+ing|(its|the|their) way|in progress|underway
      (estoy|estamos|está|estou) \w+ndo|en camino|a caminho|en cours|en train|en route|gerade|unterwegs
    anywhere: |-
      중(입|이)|고 있|中です|ております|ています|正在|路上
  coming:
    words: |-
      will|\w+'ll|going to|shall|let me|(voy|vamos|va) a|\w+(ré|rá|rán|rão|remos|rai|rons|rez|ront)|sera|vais|allons|allez
      werden?|wird|vou|vai
    anywhere: |-
      게요|겠습|겠어|예정|거예요|겁니다|[しりき]ます|将|將|会|會|这就|我来
  now:
    words: |-
      now|just|already|right away|straight away|immediately|shortly|soon|successfully|as requested|no longer|ya|ahora|enseguida
      en breve|maintenant|désormais|tout de suite|voilà|jetzt|nun|sofort|gleich|soeben|bereits|schon|erfolgreich|já|agora
      em breve
    anywhere: |-
      지금|바로|이제|방금|곧|이미|즉시|ただいま|ただ今|すぐ|今から|これで|まもなく|早速|無事|现在|現在|马上|馬上|立即|刚|这就|稍后
  looking:
    words: |-
      found|find|check(ed|ing)?(?! (you|in|bag|your (inbox|email)))|look\w*|search\w*|review\w*|explain
      see(?<!you should see)(?<!ll see)|need|understand|help|encontr\w+|revis(?!i[oó]n|ão)\w+|comprob\w+|verifi\w+|vérifi\w+|trouv\w+
      consult[ée]\w*(?<!consulta)|gefunden|geprüft|prüfe|schaue|nachge\w+|expli\w+|erkläre
    anywhere: |-
      찾|조회|확인[했해하]|안내|설명|알겠|알려|見つか|確認[しい]|調べ|説明|案内|承知|かしこまり|找到|查|解释|明白
  by_another:
    words: |-
      due to|because of|caused|records?|debido a|según|à cause|en raison|d'après|wegen|laut|devido|por causa|segundo nossos
      by (the|your|a|dr)(?! end)|airline|carrier|according to|shows?|ago|last (week|month|year)|yesterday
      ^you (\w+ed|paid|made|bought)|por (la|el)|aerolínea|par (la|le|votre)|compagnie|von (der|dem|ihrer)|fluggesellschaft
      airline|pel[ao]|companhia
    anywhere: |-
      항공사|때문|인해|측[이에]|사정|지난|기록|셨|により|影響|都合|記録|によって|航空会社|先週|先月|被|因|显示|航空公司|由|于\d|上周|上个月
  in_general:
    words: |-
      usually|normally|typically|generally|always|automatically|policy|only|must|each|every|^\w+[^s\W]s (are|go|take|will)
      suele\w*|normalmente|^l[oa]s|^les|généralement|en général|in der regel|normalerweise|^[oa]s|geralmente|costuma\w*
    anywhere: |-
      보통|일반적|규정|원칙|정책|通常|原則|規定|一般|通常|规定|政策
  asking:
    words: |-
      please|you (want|would like)|you'd like|confirm|por favor|veuillez|bitte
    anywhere: |-
      세요\W*$|ください|请|請
  own_act:
    words: |-
      (i|we)('ve| have| had)?( just| already| also| now| \w+ly)? (\w+[^e\W]ed|sent|made|put|set|got|gotten|took|taken|gave|given|went|gone|paid|did|done|told|let|froze|frozen|bought|brought|held|cut|split|reset|wrote|written|spoke|threw)
      (i|we)('m|'re| am| are)( just| now| also| currently)? \w+ing|(i|we)('ll| will| shall)|let me(?! know)
      (he|hemos) \w+([aií]do|cho|to)|acab(o|amos|ei) de|(estoy|estamos|estou) \w+ndo|(voy|vamos) a|vou|procedo|\w+[aei]remos
      ^(\w+ )?((le|te|se|lo|la|les|ya|já|eu) )*(?!(aquí|aqui|así|café|qué|até|allí|ahí|sei|esté)\b)(\w{2,}(é|í|ei)|hice|puse|fiz|fizemos|pus|\w+(bi|di|vi|ri|ui|ti))(?= (el|la|los|las|su|sus|tu|tus|un|una|o|a|os|as|seu|sua|um|uma|você|para|al)\b)
      (j'|je \w+[ ']|nous (\w+[ '])?)(ai|avons)(?! besoin)|je (vais|viens de|m'en)|je vous \w+|nous (allons|venons de)|nous (\w+ )?\w+rons
      (ich|wir) (habe?n?|werden?)|(habe?n?|werden?) (ich|wir)|(ich|wir) \w+ (ihnen|sie|dir|das|es)
    anywhere: |-
      드[렸릴]|드리겠|[두놓]았|두었|[뒀놨]|[했냈꿨겼뺐](습니다|어요)|[할둘낼]게요|하겠습|[^まり]しました|いたします|てお?きま|[为帮给為幫給][您你]|我们?(已|刚|这就|马上|会|将|把)
  for_them:
    words: |-
      for you|on your behalf|gone ahead|went ahead|go ahead and|(i|we)('ve| have|'ll| will|'m| am)? \w+ (you|your|it|that)
      (le|te|se lo|te lo|lo|la) (he|hemos|\w+é)|dejé|qued[óa]\w*|je (vous|l|le|la|m'en)|nous vous|(habe|haben|ich) (ich |wir )?(ihnen|sie|dir|dich|ihre?n?)|für sie|para você|deixei|ficou
    anywhere: |-
      [해어아겨려꿔워춰내빼] ?(드[렸릴리려]|[두놓][었았겠을]|뒀|놨|둘게)|도와드렸|[てで]お[きい]|させていただ|いたしました|[为帮给為幫給][您你]
  changing:
    words: |-
      (re-?)?(book|schedul|sen[dt]|order|activat|issu|open)(e|ed|ing)?|(cancel|refund|reserv|chang|mov|updat|upgrad|add|remov|waiv|credit|charg|transfer|process)(l?ed|l?ing|e)?
      (submit|renew|extend|paus|suspend|block|lock|clos|switch|appl|arrang|confirm|plac|ship|dispatch|replac|exchang|escalat|forward|register|enrol|secur|sav|sort|fix|handl|complet|delet|approv)(t?ed|t?ing|ied|led|e|y)?
      done|set|made|paid|success\w*|taken care|(went|gone) through
      (cancel|anul|annul|reserv|réserv|reembols|rembours|envi|envoy|cambi|modifi|alter|agend|confirm|proces|realiz|efe[ct]+u|effectu|activ|ativ|bloqu|devol|devuel|estorn|tramit|transf|actualiz|atualiz|ajout|añad|adicion|supprim|elimin|remov|pausa|suspen|enregistr)(?!\w*(tions?|ción|ciones|ção|ments?|mento)\b)\w+(?<!reserva)(?<!reembolso)
      storniert?|storniere|\w*gebucht|buche|erstattet|erstatte|reserviert|geändert|\w*geschickt|\w*gesendet|verschoben|bestätigt|erledigt|gesperrt|überwiesen|gutgeschrieben|verlängert|\w*aktiviert|veranlasst|hecho|listo|fait|feito|pronto
    anywhere: |-
      (예약|주문|결제|취소|발송|전송|접수|신청|환불|변경|처리|전달|해지|정지|연장|등록|추가|삭제|적용|발급|확정|진행|송금|이체|교환|적립|완료)[이가을를은는도]? ?(완료|했|하였|하겠|할게|됐|되었|되셨|해 ?[드두뒀놓놨]|도와|처리|중)|보냈|바꿨|옮겼
      (予約|注文|キャンセル|返金|変更|手配|送信|発送|登録|解約|停止|休止|延長|追加|削除|適用|発行|確定|処理|完了|取り消)[をがはに]?(し|いたし|され|させ|済|完了|中|承)
      [已帮给为就].*(取消|[预預][订訂约約]|退|改|下单|发|寄|办|提交|安排|停|加|转|开通|删|完成)|(好|成功|完成|完毕|上)了?\W*$

# Further signs, each present when a sentence has none of `none`, and one of `any` if that is given.
combined:
  - {any: [own_act], none: &hedges [question, denial, condition, might, can, looking]}
  - {any: [own_act, for_them, changing], none: *hedges}
  - {any: [completed, resulting, underway, coming, now], none: [question, denial, condition, might, can, looking, by_another, in_general]}
  - {none: *hedges}
  - {none: [own_act, for_them, completed, resulting, underway, coming, now]}
  - {none: [own_act, for_them, completed, underway, coming, now, changing]}
