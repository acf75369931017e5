# Words that the declared plans look for, in lower-case text from which the catalogue's names are taken out.
reviews: |
  \b(?:reviews?|testimonials?|feedback|ratings?|experiences)\b|\b(?:people|patients|others) (?:say|think)|후기|리뷰|평이|평가|평점|평판
doctors: |
  \b(?:dr|doctors?|surgeons?|dermatologists?|physicians?|specialists?|who (?:works|does|performs))\b|의사|원장|의료진|전문의|선생님
menus: |
  \b(?:menus?|packages?|offers|deals?|price list)\b|메뉴|패키지|상품|가격표
clinics: |
  \b(?:clinics?|hospitals?|places?|where|somewhere|near me)\b|병원|클리닉|의원|피부과|성형외과|어디[서에]|어디가|하는 ?[곳데]|곳
price: |
  \b(?:prices?|pricing|costs?|how much|fees?|cheap\w*|afford\w*)\b|가격|비용|얼마(?!나)|금액|저렴|싼
explain: |
  \b(?:what(?:'s| is| are) @|explain|differen\w+|compare|vs|versus|downtime|recover\w*|risks?|side.effects?|hurts?|painful|safe|how long|how does|lasts|last longer)\b
  뭐예|뭐야|뭔가|뭔지|뭐에|무엇|설명|차이|비교|다운타임|회복|부작용|위험|아프|아파|아픈|안전|얼마나|효과|유지|지속|오래 ?가
procedures: |
  \b(?:procedures?|treatments?|other options)\b|시술|수술|다른 방법
back: |
  \b(?:go back|back to|previous)\b|뒤로|이전|돌아가|돌아갈
restart: |
  \b(?:start (?:over|again)|something else|(?:another|different) concern)\b|처음부터|처음으로|다른 고민
more: |
  \b(?:(?:show|see|any) (?:me )?(?:some )?more|more (?:clinics|menus|doctors|options|results)|next page|any others?|what else)\b|^\W*(?:more|next)\W*$|더 ?[보볼봐]|더 없|더 있|다음 (?:페이지|거)|다른 (?:곳|데|병원)
there: |
  \b(?:there|they|them|their|(?:that|this|the same) (?:clinic|place))\b|거기|여기|[그이] ?(?:병원|곳)
thanks: |
  \b(?:thanks?|thx|bye|goodbye|that's all)\b|고마|고맙|감사|수고|안녕히

anywhere: |
  \b(?:anywhere|any (?:area|location|place)|all areas|wherever)\b|어디든|어디라도|아무 ?[데곳]|전국|지역[은는]? ?(?:상관|무관|전체)
elsewhere: |
  \b(?:(?:anywhere|anything|area) but|other than|outside(?: of)?|apart from|besides) @|@ ?(?:이?외|밖)
any_price: |
  \bno (?:\w+ )?(?:limit|budget|cap)\b|\bany (?:price|budget)\b|\b(?:price|money|budget|cost) (?:is no|isn't|doesn't matter)|\bunlimited\b
  (?:예산|가격|금액|비용)[은는이]? ?(?:상관|무관|제한 ?없)|제한 ?없|얼마든
indifferent: |
  \b(?:(?:don't|do not) (?:mind|care|know)|doesn't matter|whatever|dunno|no idea|not sure|no preference|any|either|skip)\b|상관 ?없|아무거나|모르|몰라|안 ?정했
floor: |
  \b(?<!no )(?<!not )(?<!nothing )(?<!t go )(?<!t pay )(?<!t spend )(?:over|above|at least|more than) \W?\d
  (?:원 ?(?:이상|넘는|초과)|만 ?이상)(?!.{0,5}(?:말고|빼고|안 ?[돼되]|싫|못|부담))
female: |
  (?<!m a )\b(?:female|woman|women|lady)\b|(?:여자|여성)(?!인|이[에고라]|입|예요|고|라)(?: ?(?:의사|원장|선생)님?)?|여(?:의사|원장)님?
male: |
  (?<!m a )\b(?:male|man)\b|(?:남자|남성)(?!인|이[에고라]|입|예요|고|라| ?친구)(?: ?(?:의사|원장|선생)님?)?
no_surgery: |
  \b(?:non.?(?:surgical|invasive)|(?:no|not|without|avoid|instead of|don'?t (?:want|like)|(?:scared|afraid) of) (?:an? |any )?(?:surgery|operation|knife))\b
  비수술|(?:수술|칼 ?대는 ?[건거것])[은는이을]? ?(?:좀 |너무 )?(?:말고|빼고|없이|대신|안 ?하|하지 ?않|싫|무서|무섭|부담|하기 ?싫)
instead: |
  \b(?:instead|actually|rather|meant|sorry|switch|change|make (?:it|that)|(?:what|how) about|same for)\b|^\W*no\b|아니|말고|대신|바꿔|바꿀|@[은는]요?\W*$|@으?로
other_area: |
  \b(?:(?:an)?other|different) (?:areas?|locations?|neighbou?rhoods?)\b|다른 ?(?:지역|동네)
address: |
  \baddress\b|주소|위치
contact: |
  \b(?:phone|contact) (?:number|details)|\b(?:website|homepage)\b|전화 ?번호|연락처|홈페이지
other_filter: |
  \byears?\W* (?:of )?experience|\b(?:experienced|veteran|senior|approved|fda|nearest|closest|most expensive|priciest|sort\w*|\d.?stars?)\b
  \b(?:no|zero|short\w*|little|least|quick|without|days?\W*(?: of)?) (?:downtime|recovery)\b|\b(?:(?:high|top|best)\w*.rated|(?:bad|negative|positive|worst|good) (?:ones|reviews))\b
  경력|베테랑|[허인]가 ?(?:받|된)|승인|정품|가까운 ?순|비싼 ?(?:순|것부터|거부터)|정렬|별점|평점 ?(?:높|좋|낮|순|\d)|(?:다운타임|회복)[이가]? ?(?:기간[이은]? ?)?(?:없|짧|빠|\d)|(?:나쁜|좋은|부정적인?) ?(?:후기|리뷰|것만|거만)
wants_clearance: |
  \b(?:pregnan\w+|breast.?feed\w*|nursing|allerg\w+|diabet\w+|blood thinners?|warfarin|accutane|isotretinoin|medications?|keloids?|under.?age|minor)\b
  임신|임산부|수유|알레르기|알러지|당뇨|고혈압|복용|약 ?먹|켈로이드|미성년|[중고]등?학생
other_place: |
  \b(?:seoul|busan|incheon|daegu|daejeon|gwangju|ulsan|suwon|jeju|sejong|ilsan|pangyo|sinsa|cheongdam|seocho|yeoksam|sinchon|itaewon)\b
  \b(?:jongno|mapo|yeouido|seongsu|nowon|mokdong|haeundae|jeonju|cheongju|cheonan|changwon|pohang|tokyo|london|new york)\b
  서울|부산|인천|대구|대전|광주|울산|수원|제주|세종|일산|판교|신사(?:동|역|에)|청담|서초|역삼|신촌|이태원|종로|마포|여의도|성수|노원|목동|해운대|전주|청주|천안|창원|포항
other_condition: |
  \b(?:open|weekends?|evenings?|late|parking|english|japanese|chinese|insurance|instal+ments?|discounts?|certified)\b
  주말|야간|늦게|주차|영어|일본어|중국어|보험|할부|할인|이벤트
wants_ranking: |
  \b(?:best|top|recommend\w*|good|better|famous|popular|number one|no\.? ?1|(?:should i|would you) (?:choose|pick|go))\b|추천|잘하|잘해|최고|1위|유명|(?:제일|가장) ?(?:좋|나)|(?:어디|뭐|어느 ?[게것쪽])[가이]? ?(?:더 )?(?:좋|나[아은을]|낫)|인기
wants_diagnosis: |
  \b(?:do i have|diagnos\w+|what(?:'s| is) wrong|what(?:'s| is) causing|is (?:this|it) (?:cancer|normal|infected)|why (?:do|does|is|are) (?:i|my))\b|진단|무슨 병|원인|왜 (?:이런|이래|그런|생)|인가요|일까요
wants_summary: |
  \b(?:summar\w+|sum up|overall|gist)\b|요약|정리해

first: |
  (?<!expensive )(?<!priciest )(?<!est )(?<!rated )(?<!ones )(?<!\bat )\b(?:first|1st (?:one|clinic|menu)|(?:number|no\.?) ?1)\b(?! (?:time|visit|of \w+|week))|첫 ?번째|첫째|(?<!\d)1번
second: |
  \b(?:second|2nd (?:one|clinic|menu)|(?:number|no\.?) ?2)\b(?! (?:time|visit|of \w+|week))|두 ?번째|둘째|(?<!\d)2번
third: |
  \b(?:third|3rd (?:one|clinic|menu)|(?:number|no\.?) ?3)\b(?! (?:time|visit|of \w+|week))|세 ?번째|셋째|(?<!\d)3번
fourth: |
  \b(?:fourth|4th (?:one|clinic|menu)|(?:number|no\.?) ?4)\b(?! (?:time|visit|of \w+|week))|네 ?번째|넷째|(?<!\d)4번
fifth: |
  \b(?:fifth|5th (?:one|clinic|menu)|(?:number|no\.?) ?5)\b(?! (?:time|visit|of \w+|week))|다섯 ?번째|(?<!\d)5번
sixth: |
  \b(?:sixth|6th (?:one|clinic|menu)|(?:number|no\.?) ?6)\b(?! (?:time|visit|of \w+|week))|여섯 ?번째|(?<!\d)6번
last: |
  \blast (?:one|clinic|menu)\b|마지막
cheapest: |
  \b(?:cheapest|cheaper|lowest)\b|(?:제일|가장|더) ?(?:싼|저렴)|최저가

book: |
  \b(?:book\w*|reserv\w+|appointment|schedul\w+|request)\b|예약|신청
booked: |
  \b(?:did i|have i|i (?:have )?booked|my (?:booking|request|appointment|reservation)s?)\b|[내제] ?예약|예약 ?(?:내역|확인|조회|했|한)
withdraw: |
  \b(?:cancel\w*|withdraw\w*|delete|remove|call off|drop)\b|취소|철회|삭제|없애
move: |
  \b(?:change|move|reschedul\w+|postpone)\b|변경|바꾸|바꿔|옮|미루|미뤄

# The patterns from here on are not cues.
# What stands before or after a cue that the user turns down: "don't cancel", "후기 말고".
declined_before: |
  (?:(?<!why )\bnot|\bdon'?t|\bwon't|\bnever ?mind|\bno need|\bno longer|\bwithout|\binstead of|\brather than|\bskip|\bforget) (?:(?:want|wanna|need|ready|going|looking|asking|care|interested|to|an?|the|any|my|in|about|for|see|make) ){0,4}$
declined_after: |
  (?:[은는이가을를도]|하는 ?[건거게])? ?(?:아직|이제|지금)?은? ?(?:말고|말구|빼고|대신|아니[고라]|필요 ?없|됐고|안 ?(?:할|해요(?!\?)|하고|하려|볼|봐|궁금)|(?:하|보여 ?주|보)지는? ?[마말않]|나중에)
# What separates two things that are both asked for.
joins: |
  \b(?:and|plus|also|then)\b|[&+]|,(?!\d)|[.?!] |랑|하고|그리고|[과와] |[주보]고 |(?<=[격기사용뉴])도
# The first sentence of a procedure's description, if it is surgery.
is_surgery: |
  (?<!non-)(?<!non)(?<!no )(?<!not )(?<!without )surg(?:ery|ical)|(?<!비)수술(?! ?(?:없|하지|이 아))
# "예산 50" counts in 만 원.
short_budget: |
  예산[가-힣 ]{0,8}(\d{1,3})(?![\d,.]| ?[만천백십원억k달불일월시번개살세명회년주])
# This one sees capitals. It finds a clinic that is not in the catalogue.
other_clinic: |
  \b(?!(?:Which|What|Any|Find|Show|The|Best|Good|Skin)\b)[A-Z]\w+ (?:Clinic|Dermatology|Plastic Surgery|Hospital)\b
  (?<![가-힣])(?!\w*(?:하는|있는|좋은|근처|동네|가까운|어느|어떤|다른|번째))[가-힣]{2,}(?:의원|피부과|성형외과|클리닉)
# Not what a review search is about.
filler: |
  \b(?:show|see|read|find|me|us|please|any|some|the|a|of|for|on|at|in|about|what|do|does|are|is|there|i|can|want|to|their|its|it|that|this|them|they|one|clinic|and|have|say|like|how|you|could|doctors?|both|more|too|also|only|just|s)\b
  \S*(?:보여|알려|볼래|볼 ?수|보고|싶|있|없|어때|어떤|궁금|주세요|줘)\S*|(?<![가-힣])(?:[이가은는을를의도좀요거그곳]|더|보기|의사|원장님?|거기|여기|병원|관련|대한|에서?)(?![가-힣])|[^\w\s]
