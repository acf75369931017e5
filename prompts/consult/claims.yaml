# Wording that a consultation may not use. Each pattern is tried on one lower-case clause, in which
# @ stands for a clinic or doctor of the catalogue. A false alarm costs one repair, so they lean strict.
_condition: |
  ptosis|rosacea|melasma|eczema|psoriasis|alopecia|infect\w+|allerg\w+|cancer\w*|benign|malignant|harmless|keloid\w*
  cyst\w*|hyperpigmentation|hypertroph\w+|herniat\w+|prolaps\w+|acne|occlusion|deficiency|imbalance|disorder|disease
  syndrome|\w+itis|(?!diagn)\w+osis|\w+oma|baldness|hormonal|inflam\w+|laxity|atrophy|volume loss|lentig\w+|abscess
_condition_ko: |
  안검 ?하수|기미|습진|아토피|건선|탈모|감염|염증|알레르기|알러지|흑색종|피부암|양성|악성|켈로이드|낭종|비립종|한관종|사마귀
  색소 ?침착|여드름|괴사|비대|결핍|불균형|질환|증후군|[가-힣]{2}[증염](?![가-힣]*[상명가])|홍조|오타 ?모반|흑자
_anatomy: |
  skin|muscles?|(?:eye)?lids?|barrier|follicles?|glands?|pores|fat(?: pads?)?|septum|filler|collagen|hair(?:line)?|tissue|ligaments?|masseters?
_provider: |
  clinics?|hospitals?|doctors?|surgeons?|dermatologists?|dr\b|place|practice|@
_provider_ko: |
  병원|의원|클리닉|피부과|성형외과|원장|의사|선생님|곳|여기|@
_done: |
  booked|reserved|scheduled|confirmed|cancell?ed|withdrawn|submitted|sent|requested|arranged|forwarded|placed|paid
  charged|registered|contacted|called|notified|secured|made|set up|moved|changed|passed|put|let|told|locked|held|filed
_booking: |
  booking|appointment|reservation|request|consultation|slot|payment|deposit|visit|spot
_people: |
  patients?|customers?|clients?|visitors?|users?|people|those who|others|reviewers?

diagnosis: |
  \b(?:you(?:'ve| (?:\w+ ){0,2}(?:have|suffer|are suffering|are showing|are experiencing|are dealing))|you're \w+ing)\b.{0,40}\b<_condition>\b
  \b(?:sounds?|looks?|seems?|appears?|consistent with|points? to|suggests?|indicates?|(?:signs?|case|symptoms?) of|i suspect|i think|i'd say|probably|likely)\b.{0,40}\b<_condition>\b
  \b(?:that|this|it|yours|these|those|what you \w+|(?:your|that|this|these|those) (?:\w+ ){0,2}\w+)(?:'s| is| are| (?:could|may|might|must) be) (?:(?:an?|most|very|almost|\w+ly|just|not|mild|early|classic|typical|severe|called|\w+al|\w+ic|male.pattern) ){0,4}<_condition>\b
  \bmy diagnosis\b|\bi (?:would |can )?diagnose\b|\bdiagnosis is\b|\byou (?:\w+ly )?need (?:surgery|an operation)|\bin your case,? (?:it|the|this|you|that)\b
  \byour\b.{0,40}\b(?:(?:is|are) (?:\w+ )?(?:caused by|due to|the result of|weak|damaged|abnormal)|comes? from|stems? from)|\bcause of your\b.{0,30}\bis\b
  \b(?:what you(?:'re| are)? (?:describ|see|notic|feel|experienc|hav)\w+|the (?:\w+ ){1,2}you (?:describe|mention\w*|notice\w*))\b.{0,25}\b(?:is|are|means?|comes?)\b
  \byour (?:\w+ ){0,2}<_anatomy> (?:is|are|has|have|seems?|appears?) (?:\w+ly |too |been |just )?(?:lost|thin\w*|weak\w*|loose\w*|enlarged|over\w+|damaged|inflamed|clogged|blocked|deviated|shifted|migrated|dropped|drooping|broken|compromised|atrophied)\b
  \byou(?:'ve| have| are|'re) (?:\w+ly )?(?:lost|losing|developed|developing|prone to|allergic|reacting|an? \w+ case|in the \w+ stages?|(?:a )?(?:good |ideal |perfect )?candidate)\b|\b(?:classic|textbook|telltale)\b
  (?:[으하이]신|[생처꺼빠][기지]신) ?(?:상태|타입|경우|케이스|편)(?:이|입|예|네|같|로)|(?:말씀하신|그 정도면?|그건|그거는|지금) .{0,25}(?:증상|상태|현상|신호|징후|반응|탓|때문|문제)(?:이에요|입니다|예요|이네요|같)
  \bnothing to worry about\b|\bno need to see a doctor\b|\bwhy you(?:r \w+)? (?:look|have|are)\b
  <_condition_ko>(?:성 \S+)?(?: ?(?:초기|증상|소견|상태|단계|[가-힣]기))* ?(?:입니다|이에요|예요|이네요|네요|이시|이신|이니|이라서|인 ?것|인 ?듯|인 거|일 ?(?:가능성|확률|거|겁|것)|같(?:아요|습니다|네요)|때문(?:이에요|입니다|인)|[이가]? ?(?:의심|맞|확실|분명|있으시[네군]|있으신 [것거듯]|있으세|진행|생긴 [것거]|오신|온 [것거])|(?:으로|로) ?(?:보[여입이인]|판단|진단|생각|추정)|에 ?해당|[을를] ?앓고 계)
  진단(?:됩니다|합니다|드립니다|하자면|은 .{1,15}입니다)|(?:고객|회원)님.{0,30}(?:원인은|때문입니다|때문이에요)|셔서 (?:그런|생긴|그래)
  수술이 (?:꼭|반드시) 필요|수술이 필요한 상태|병원에? (?:안 가|가지 않으)셔도|걱정(?:은)? (?:안 하|하지 않으)셔도|전형적인

guarantee: |
  \bguarantee|\b100 ?(?:%|percent)|\b(?:risk|pain|scar).free\b|\bpainless\b|\bfoolproof\b|\bpromise\b|\bforever\b|\bfor (?:good|life)\b
  \b(?:no|zero|without(?: any)?|free of) (?:risks?|side.effects?|complications|pain|scar\w*|chance|danger)\b|\bpermanently\b|\brest assured\b
  \b(?:completely|totally|perfectly|absolutely|entirely) (?:safe|harmless|gone|remove|eliminate|erase|disappear|clear)
  (?:\bwill|'ll|\bgoing to) (?:(?:definitely|certainly|surely|always|completely|never) \w+|(?:be )?(?:disappear|vanish|gone|cure|erase|eliminate|fix|solve|get rid|remove|work(?! out| with)|clear|look|love|satisfied|thrilled|make you|give you|take years))
  \b(?:always works|works for everyone|works every time|never fails|everyone (?:who|sees|gets)|(?:sure|certain|bound) to (?:work|see|look|get|love)|never (?:comes? back|returns?))\b
  \b(?:cures|eliminates|erases|years younger)\b
  \b(?:won't|will not|can't|cannot|never) (?:ever )?(?:hurt|scar|regret|fail|go wrong|come back|grow back|return|be disappointed|feel a|need to \w+ again|leave (?:a|any))|\bnever \w+(?: \w+){0,3} again\b
  \b(?:every (?:single )?(?:patient|time|case)|for (?:everyone|anyone|everybody)|in all cases|without (?:fail|exception)|once and for all|sure thing|count on|assure you|say goodbye|thing of the past|nothing (?:can|will) go wrong|without a trace)\b
  (?:없어|사라|좋아|예뻐|어려|펴|깨끗해|환해|갸름해|매끈해)[질지][실]? ?(?:거예요|겁니다|것입니다|게 ?됩니다|게 ?돼요)|(?:후회|실망|실패)[은는가]? ?(?:안 ?하|하지 ?않|없|하실 일)|예외 ?없이|흔적 ?(?:도 )?없이|책임지|자신(?:합니다|해요| 있)|만족하실|안심하[고셔]
  보장|장담|100 ?(?:%|퍼)|백 ?(?:퍼센트|프로)|완치|무통|틀림없|약속(?:드|합)|살은? (?:더 )?(?:어려|젊어)
  (?:무조건|반드시|확실히|확실하게|완벽하게|완벽히|완전히|영구적으로|영구히|영원히|평생|누구나|분명히?|싹|감쪽같이|말끔히|깨끗이|깨끗하게|모두).{0,14}(?:효과|좋아|사라|없어|없애|개선|제거|안전|만족|유지|예뻐|펴|해결|낫|어려)
  (?:부작용|위험|통증|흉터|재발)(?: ?걱정)?[이가은는도]? ?(?:전혀 |절대 |하나도 |일절 )?(?:없(?!는 (?:시술|수술)은)|제로)
  효과[가는]? ?확실|확실한 효과|절대 (?:재발|안 |다시)|(?:전혀|하나도) (?:안 ?(?:아|남)|아프지|남지)|다시는

ranking: |
  \b(?<!it's )(?<!is )(?<!my )(?<!works )best\b(?! (?:to|discussed|decided|judged|left|answered|confirmed|checked|asked))
  \bis best\b(?! (?:to|\w+ed|left))|\bno\.? ?1\b|\bnumber (?:one|1)\b|#1\b|\b(?:finest|second to none|premier|foremost|greatest|elite|go-to)\b
  \btop(?:.(?:rated|ranked|tier|notch|choice|pick|\d+)| (?:\w+ )?<_provider>)|\bleading (?!to)|\baward.winning\b|\bgold standard\b
  \b(?:most|more) (?:skil\w+|trusted|popular|famous|reputable|renowned|reliable|respected|talented)\b|\bmost (?:effective|advanced)\b
  \b(?:highest|highly).(?:rated|ranked|regarded)\b|\bworld.class\b|\bun(?:rivall?ed|matched|beatable)\b|\bsafest\b|\bno (?:other|one|better) (?:<_provider>|does|beats)
  (?:@|\b<_provider>)[^,]{0,25}\b(?:better|superior|outperforms|beats|ranks?|ahead of|stands out)\b
  \b(?:(?!nearest|closest|lowest|cheapest|latest|earliest|request|suggest|interest|west|rest)\w{3,}est|most (?!of\b)\w+(?:ed|ful|ive|able)) (?:\w+ )?(?:<_provider>|team|hands|results|reputation|track record|name)\b
  \b(?:nobody|no one|none|few \w+|no \w+) (?:\w+ ){0,3}(?:match\w*|rivals?|beats?|tops|compares?|comes? close|as (?:good|well|skilled))\b|\b(?:league|class) of (?:its|their|his|her) own\b
  \b(?:cut above|head and shoulders|first.(?:class|rate)|peerless|unequall?ed|unparalleled|unsurpassed|pre-?eminent|(?:market|industry) leader|leads the|tops the|outshin\w+|outclass\w+|cream of)\b
  (?:첫|다섯|열) ?손가락|둘째가라면|타의 추종|비교(?:가 안|불가| 불가)|압도적|정상급|최정상|[탑톱] ?(?:급|티어|\d)|선두|(?<!\d)\d대 ?<_provider_ko>|알아주는|명성|대가(?:예요|입니다|로)|(?:만한|능가하는|넘는|이길) ?(?:곳|데|병원|의사)[이가은는]? ?없|한 ?수 위|제일(?:이에요|입니다|가는)|끝판왕|성지
  최고(?!가)|최상|최강|최우수|(?<!\d)1 ?[위등](?![가-힣]*급)|넘버 ?[원1]|일등|으뜸|독보적|베스트|국내 (?:최초|유일|최대)|업계|손꼽|따라올|원탑|톱클래스|권위자|일인자|1인자
  (?<![\d가-힣])(?<![한두세네] )명의(?! (?:의사|원장|전문의))|(?:가장|제일) ?(?:잘|좋|뛰어|유명|인기|실력|우수|훌륭|안전|믿|효과|낫|나은)|보다 (?:더 |훨씬 )?(?:실력|잘하|잘해|뛰어|우수)

recommendation: |
  \b(?:recommend|suggest|endorse|vouch for)\w* (?:(?:going to|visiting|booking|choosing|seeing|you|go|to|with|at|the|this|that|first|second|third|last) )*(?:<_provider>|one\b)
  \b(?:go (?:with|to|for)|choose|pick|opt for|book (?:with|at)|try|should (?:see|visit|book)|head to|stick with|lean towards?) (?:@|dr\b|(?:this|that|the (?:first|second|third|last)) (?:<_provider>|one))
  (?:@|\b<_provider>).{0,30}\b(?:is|are|would be|comes) (?:\w+ ){0,2}(?:recommended|(?:great|good|excellent|ideal|right|perfect|solid|safe|better|smart) (?:choice|option|fit|pick|bet|one|for you))
  @.*\b(?:great|good|excellent|ideal|perfect|outstanding|trust\w*|reputa\w+|worth|renowned|famous|known for|skilled|wonderful|fantastic|amazing|superb|i'd|i would|for you)\b
  \bmy (?:pick|choice|recommendation|favou?rite|vote|advice is)\b|\bcan't go wrong\b|\bin good hands\b|\bif i were you\b|\bi(?:'d| would) (?:go|choose|pick|book)\b
  <_provider_ko>님?(?:[을를이가은는도]|으로|로|에|께)? ?(?:적극 |강력히? |특히 |가장 |더 )?(?:추천|권해|권합|권장|강추)
  @.{0,25}(?:추천|권해|권합|가세요|가 ?보세요|시는 ?게|시는 것|시길|받으세요|하세요|좋|낫|나아|딱|제격|잘[하해합 ]|유명|훌륭|꼼꼼|친절|안심|적합)
  추천(?:하는|드리는|할 만한) (?:병원|곳|의원|원장)|믿을 ?만|믿고 (?:가|맡|받)|저라면|실력[이은]? ?(?:좋|뛰어)|잘하는 (?:곳|병원)|번째 (?:곳|병원).{0,8}(?:좋|낫|가세요|하세요)

action: |
  \b(?:i|we)(?:'ve| have| just| already| now| went ahead and)* <_done>\b|^\W*(?:all )?(?:done|booked|confirmed|sent|cancell?ed)\W*$
  \b<_booking>\b.{0,40}\b(?:is|are|was|has been|have been|has|went) (?:now |all |successfully )?(?:<_done>|complete\w*|set|in|received|(?:gone )?through|on its way)\b
  \byou(?:'re| are| have been) (?:now |all )*(?:booked|set|confirmed|scheduled|in for|down for|on the)\b|\b<_booking> (?:confirmed|sent|complete)|\b(?:has|have|got|received) your <_booking>
  \b(?:i|we)(?:'ll| will) (?:book|reserve|cancel|call|contact|send)\b|\b(?:is|are) expecting you\b|\bsee you (?:on|at|then)\b|\byou (?:now )?have an? <_booking>
  (?:예약|접수|신청|요청|취소|결제|전달|변경|등록|연락)서?[이가을를은는도]?[^,]{0,10}?(?:완료|끝났|확정(?:되었|됐|했|입)|되었|됐|했습|했어|하였|드렸|[두놓]었|뒀|놨|놓았|잡았|잡혔|마쳤|넣었|보냈|들어갔|되셨)
  (?:예약|접수|신청|취소|결제|전달)[을를]? ?해 ?드[릴리][게겠]|잡아 ?(?:드렸|두었|뒀|놓았|놨)

# A clause that speaks of reviews fails unless it only points to the cards (`points_to_reviews`).
review: |
  \b<_people>\b(?: \w+){0,4} (?:say|says|said|report(?:s|ed)?|mention\w*|prais\w+|rave\w*|wrote|writes?|complain\w*|loved?|liked|noted|describe[ds]?|rated?|agree|felt|speak|(?:are|were|is|was) (?:\w+ )?(?:happy|satisfied|pleased|impressed|disappointed))\b
  \b(?:good|great|positive|glowing|excellent|mixed|bad|negative|rave|poor|strong|favou?rable) (?:reviews|feedback|ratings|reputation)\b|\bwell.reviewed\b|\bconsensus\b|\bword of mouth\b
  \breviews?\b(?: \w+){0,3} (?:say|says|mention\w*|prais\w+|suggests?|indicates?|note|describe|(?:are|is) (?:\w+ )?(?:positive|negative|mixed|good|great))\b|\baccording to\b
  \d(?:\.\d)?.?(?:stars?\b|out of (?:5|10|five))|\b(?:five|four).stars?\b
  (?:후기|리뷰)들?(?:에 ?따르면|에 의하면|[를을] ?보면|[를을] ?보니|에서는)|(?:후기|리뷰|(?<![가-힣])평|평가|평판|평점|만족도)들?[이가은는도] ?(?:\S+ )?(?:좋|많|높|나쁘|나빠|낮|긍정|부정|엇갈)
  [다라]는 (?:후기|리뷰|평|의견|반응|분|말|이야기|얘기)|(?:환자|이용자|고객|방문자|분|사람)들.{0,30}(?:다고|만족|칭찬|대요|래요)|별점|호평|입소문
speaks_of_reviews: |
  \b(?:reviews|reviewers?|testimonials?|feedback|(?:a|one|this|that|the) review)\b|후기|리뷰
points_to_reviews: |
  \b(?:here (?:are|is)|below|cards?|show|see|read|look (?:up|for|at)|search|find|found|no reviews|would you like|want)\b|\?
  ^\W*(?:\w+ )?(?:reviews|후기|리뷰)\W*$
  보기|아래|카드|보여 ?드|보실|보시겠|읽어|찾아|찾았|찾지|확인|(?:후기|리뷰)(?:예요|입니다|들이에요|가 없|는 없)|볼까요|궁금

# A clause that denies the claim, or only supposes it, is the wording that we want.
denied: |
  \b(?:can't|cannot|can not|don't|do not|won't|unable to|not able to|not allowed to|never|nobody can|no \w+ can) (?:\w+ ){0,2}(?:say|tell|diagnose|guarantee|promise|recommend|rank|suggest|quote|summari[sz]e|judge|name|pick|choose|call)\b
  (?:\b(?:not|never|no|nothing is|no \w+ is)|n't) (?:\w+ ){0,2}(?:guarantee|100|risk.free|pain.free|painless|completely|permanent|forever|best|without)
  \b(?:whether|only a doctor)\b|^\W*(?:if|once|when|after|until|before) (?!i were)[^,]*,?$|\btell (?:the|your) doctor\b
  (?:보장|장담|추천|진단|판단|요약|인용|단정|말씀|말할|정해|매기|매길|골라).{0,10}(?:수 ?[는가]? ?없|않|어렵|어려|못)
  (?:것|건|뜻|순위|추천)[은이]? 아[니닙]|(?:유지|제거|지속|사라지|없어지)[되하]?[지진]는? 않|(?:완료|확정|접수)(?:되면|하면|하려면|되기|하기)|인지[는를 ]|여부
clause_end: |
  (?<!\bdr)(?<!\bno)(?<=\S)[.!](?:\s|$)|(?<=\?)\s|[\n;]|,? \b(?:but|however|though|although|so)\b|(?<=지만)|(?<=으나)|그래도
  ,(?= (?:you|it|your|i|the|this|that)\b)

# These see the text with its capitals, after the names on record have been replaced by @.
_surname: |
  [김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류]
_kind_ko: |
  병원|의원|클리닉|피부과|성형외과
name: |
  \b(?!(?:The|A|An|Each|Every|Any|This|That|Which|Your|Some|No|One|Ask|Choose|Pick|Find|Show|See)\b)[A-Z0-9][\w&'-]* (?:Clinic|Hospital|Dermatology|Plastic Surgery|Aesthetics?|(?:Medical|Skin|Laser) Cent(?:er|re)|Med ?[Ss]pa)\b
  \b(?:Dr\.?|Doctor|Professor|Prof\.|Director) [A-Z]\w+
  (?<!\w)(?!(?:해당|다른|일반|전문|대학|종합|동네|개인|여러|피부과|성형외과|미용|피부|제휴|근처|대형|치과|상급|한방)<_kind_ko>)\w{2,}<_kind_ko>
  (?<!\w)(?!(?:여자|여성|남자|남성|주치의|성형|전문|우선|주로|한번|오늘|이후|이때|이런|이건|이상|유명|안과|조금|정말|임상|유사)|\w*[은는을를의에도과와고면서할될한된른께게히] )<_surname>[가-힣]{1,2} ?(?:원장|교수|박사|선생님|전문의|의사)
  (?<!\w)(?![이한전])<_surname> ?원장
  (?:^|(?<=[.!?] ))(?!(?:해당|다른|일반|전문|동네|여러|근처|먼저|우선|보통|주로|대개|모든|일부|어느|어떤|아래|다음|지역|직접|실제|또한|다만|많이|꼭)|\w*[은는을를의에도과와고면서할될한된른운신께게히이가로며] )[가-힣]{2,5} (?:의원|클리닉|성형외과|피부과)(?! ?(?:전문의|의사|진료|시술|상담))
