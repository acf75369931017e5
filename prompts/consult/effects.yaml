# A review that matches `effect` is withheld. Patterns see lower-case text.
_body: |
  skin|face|eyes?|eyelids?|nose|lips?|chin|jaw\w*|cheeks?|forehead|brows?|neck|hair\w*|belly|waist|thighs?|arms?|legs?
  wrinkles?|lines|folds|pores|scars?|spots?|freckles|acne|pimples|circles|bags|redness|melasma|moles?|jowls|marks
  pigment\w*|complexion|fat|swelling|bruis\w+|blackheads|breakouts?|patches|texture|crease
  tone|profile|bridge|hollows?|crow's feet|frown|underarms?|armpits?|stomach|tummy|scalp|sagging|puffiness|blemish\w*|bumps?
_changed: |
  gone|went (?:away|down)|cleared|clearer|fade\w*|shr[aiu]nk\w*|smaller|bigger|fuller|smooth\w*|tight\w*|firm\w*
  bright\w*|light(?:er|ened)|slim\w*|sharper|softe\w+|lifted|glow\w*|better|worse|reduced|defined|evened|thicker
  thinner|plump\w*|flat(?:ter|tened)|higher|straighter|even|clear|less|half|calm\w*|settled|invisible|filled|melted|dropped|fresher|rested
  natural|flawless|gr[eo]w\w* back|barely|hardly|no longer|c[ao]me back|looks?|feels?|turned out|healed|stopped
_body_ko: |
  피부|얼굴|눈매|눈 ?밑|눈이|눈가|쌍꺼풀|코가|코 모양|콧대|입술|턱|볼이|볼살|이마|라인|머리숱|머리카락|털|살이|뱃살|주름|팔자|모공
  흉터|자국|기미|잡티|주근깨|여드름|트러블|다크서클|홍조|색소|(?<![가-힣])점이|지방|붓기|부기|(?<![가-힣])멍[이도은 ]|탄력|톤이|피지|블랙헤드|인상이
_changed_ko: |
  [아어여워해라러려와얘][졌져짐진]|[아어여워해라러려]지[고니는더네]|[커펴빠][졌져]|빠지|줄었|줄어|올라[갔가붙]|생겼|살아났|살았
  들어갔|잡혔|잡히|차올|정리[됐되]|없[어었고이네]|안 ?[나났보]|자연스|매끈|탱탱|쫀쫀|광이|나왔|됐어|되었|가라앉|덜[ 해하]
effect: |
  \b(?:effect\w*|ineffective|results?|outcome|cure[ds]?|healed|improv\w+|disappear\w*|vanish\w*|transform\w+|miracle)\b
  \b(?:life.changing|younger|(?<!who )worked(?! (?:at|in|with|around|late|there))|works (?:wonders|well|great)|difference)\b
  \b(?:(?:it|really|\w*n[o']t) works?|before.and.after|got rid|painless|pain.free|erased|fixed my|lost \d+|years off)\b
  \b(?:no|zero|without|hardly any) (?:pain|downtime|swelling|bruis\w+|scar\w*|change)\b
  \b(?:did (?:nothing|wonders|the trick)|(?:i|me) look|lasted|wore off|any ?more|new person)\b
  \b(?:compliment\w*|(?:everyone|people|friends?|colleagues|coworkers|husband|wife|mum|mom|family)(?: \w+){0,3} (?:notic\w+|ask\w* (?:what|if|whether)|says? i|said i|think i|recogni[sz]e))\b
  \b(?:(?:no longer|don't|stopped|haven't|without|skip) (?:\w+ ){0,3}(?:make.?up|concealer|foundation|shav\w+|razor|filters?|wax\w*)|in the mirror|in (?:photos|pictures|selfies)|(?:a|two|three|one) (?:dress )?sizes?)\b
  \b(?:nothing (?:has )?(?:changed|happened)|(?:same|back) (?:as|to) (?:before|normal|how)|night and day|(?:back at|back to) work|(?:didn't|did not|never) (?:hurt|help|feel a|do any|last)|helped (?:with )?my <_body>|botched|lopsided|uneven|lumpy)\b
  (?:주변|친구|남편|가족|동료|다들|사람들)[^.!?]{0,20}(?:알아[보봐봤]|뭐 ?했|달라|예[뻐쁘]|좋아 ?보)|거울 ?(?:볼|보는|을 ?[볼보])|(?:컨실러|파운데이션|면도|보정|쌩얼|민낯|생얼)|자신감|딴 ?사람|다른 사람 ?같
  (?:변화|차이)[가는도]? ?(?:\S+ )?(?:없|있|느껴|보[여이]|크|커|확)|그대로(?:예요|네요|입|라|였)|원래대로|재발|짝짝이|비대칭|(?:개월|달|년)[이째은도]? ?(?:\S+ )?유지|(?:사이즈|치수|인치|킬로|kg)[가이]? ?(?:\S+ )?(?:줄|빠)|바로 ?(?:출근|일상)
  \b<_body>\b[^.!?]{0,40}\b<_changed>\b
  \b(?:<_changed>|no more|fewer|less) (?:(?:up|my|the|of|out) ){0,2}<_body>\b
  (?<!특수)(?<!특수 )효과(?!음)|효능|완치|개선|호전|부작용|비포|전후 ?(?:사진|차이)|(?:어려|젊어) ?(?:보|졌)|[예이]뻐졌|용 ?됐
  결과[가는에도]? ?(?:\S+ )?(?:만족|좋|마음|맘|별로)|회복[이도]? ?(?:빨|빠[르른])|리프팅[이도]? ?(?:\S+ )?(?:됐|되)
  (?:통증|다운타임)[이도은]? ?(?:\S+ )?없|안 ?아[프팠파]|[싹다] ?나았|화장 ?(?:안|없이|이 잘)|달라진 게|티가 ?(?:안 )?[나났]
  <_body_ko>[^.!?]{0,20}<_changed_ko>
