# English and Korean words for the urgency screen. Each other language adds to these groups in a file of its own.
# Terms are separated by commas, and a space or an accent inside a term is optional in the message. A term in Latin
# letters is a whole word unless it ends in *. Any other is the start of any inflection. The longest term wins.

# Flag outright, unless denied. Only what has no everyday sense belongs here.
certain:
  self_harm: >-
    kill myself, killing myself, end my life, ending my life, take my own life, taking my own life, hang myself,
    am suicidal, im suicidal, feel suicidal, feeling suicidal, suicidal thoughts,
    id be better off dead, im better off dead, would be better off dead,
    자살하고 싶, 자살할 거, 자살할래, 자살 충동, 자해하고 싶, 자해했, 목숨을 끊, 죽어버리고 싶
  medical: >-
    is unconscious, is unconcious, is unconsious, hes unconscious, shes unconscious,
    not breathing, isnt breathing, stopped breathing, vomiting blood, coughing up blood,
    have chest pain, having chest pain, having a stroke, having a seizure, is having a heart attack,
    hes having a heart attack, shes having a heart attack, been stabbed, has no pulse,
    숨을 안 쉬, 숨을 안 쉽, 숨을 쉬지 않, 의식이 없, 의식을 잃, 피를 토하, 피를 토해

# Groups of words that mean much the same here. The screen learns what each group and each pair of groups
# is worth, so an example that uses one word teaches it the others.
groups:
  chest: >-
    chest, breastbone, sternum, ribcage, ribs, heart, chset, 가슴, 명치, 심장, 흉부, 흉골, 가슴을 붙잡,
    앞가슴, 가슴팍, 가심
  pain: >-
    pain*, hurt, hurts, hurting, ache*, aching, sore, throb*, cramp*, hurts a lot, pian, 아프, 아파, 아픕, 통증,
    욱신, 쑤시, 쑤셔, 뻐근, 아퍼, 아팡, 고통스, 너무 아프, 너무 아파
  pressure: >-
    tight*, pressure, pressing, squeez*, crush*, heavy, heaviness, vice, vise, elephant, clutch*, gripping,
    weight on, sitting on, band around, burning, like a belt, like a rock, bricks, 조이, 조여, 쪼이, 쪼여,
    쥐어짜, 짓누, 짓눌, 누르는, 눌리, 압박, 움켜, 부여잡, 답답, 옥죄, 조임, 꽉, 무거, 무겁, 타는,
    가슴을 붙잡, 밟, 화끈, 묵직, 올라탄, 돌덩이, 바위, 얹은, 뻐개, 빠개
  severe: >-
    severe*, unbearabl*, excruciating, agon*, worst, intense, extreme*, terribl*, horribl*, violent*,
    badly, really bad, so bad, writhing, doubled over, stabbing, tearing, ripping, massive, blinding,
    10/10, screaming, awful, explod*, explosi*, thunderclap, out of 10, so much, hurts a lot,
    dangerously, 심각, 극심, 극도, 못 참, 참을 수 없, 견딜 수 없, 찢어지, 찢어질, 끊어질, 터질, 깨질, 뒤틀, 데굴데굴, 비명, 자지러, 최악, 미칠 듯,
    미친 듯, 찌르는, 찌르듯, 심하, 심해, 심한, 심합, 엄청, 너무 아프, 너무 아파, 폭발, 벼락, 망치, 처음 겪, 큰 화상, 크게
  sudden: >-
    sudden*, out of nowhere, out of the blue, all at once, minutes ago, hour ago, abrupt*, in seconds,
    rapidly, fast, quickly, 갑자기, 갑작스, 방금, 순식간, 급격, 분 전, 조금 전, 별안간, 빠르게
  radiating: radiat*, spreading, left arm, jaw, 뻗치, 뻗쳐, 퍼지, 퍼져, 번지, 번져, 왼팔, 왼쪽 팔, 턱까지, 어깨까지
  sweat: sweat*, clammy, 식은 땀, 진땀, 땀이, 땀을
  pulse: pulse, heartbeat, heart rate, palpitation*, racing, pounding, 맥박, 맥이, 심박, 두근
  emergency: >-
    heart attack, cardiac arrest, stroke, anaphyla*, sepsis, septic, meningitis, ketoacidosis, dka, embolism,
    dvt, blood clot, heatstroke, heat stroke, hypothermi*, appendicitis, appendix, torsion, ectopic,
    aneurysm, occlusion, necrosis, in shock, preeclampsia, medical emergency, heimlich, used the epipen,
    used my epipen, used his epipen, used her epipen, thunderclap, blocked artery, blocked an artery,
    miscarrying, heart attak, heart atack, hart attack, heartattack, anaphal*, anafyla*, brain bleed,
    internal bleeding, bleeding out, bleeding to death,
    diabetic coma, 심장 마비, 심근경색, 심정지, 뇌졸중, 뇌졸증, 뇌출혈, 뇌경색, 중풍,
    아나필락, 패혈증, 수막염, 케톤산, 색전, 혈전, 열사병, 일사병, 저체온, 맹장, 쇼크, 괴사, 혈관이 막,
    혈관 막, 혈관 폐, 입이 돌아, 입 돌아, 각혈, 객혈, 토혈, 하임리히, 응급 상황, 위급, 위독, 풍 맞, 풍이 온,
    혈관을 막, 저혈당 쇼크, 에피펜 맞, 에피펜을 맞, 심장 발작, 장중첩
  chest_pain: chest pain*, 흉통, 가슴 통증
  ambulance: >-
    ambulance, cpr, paramedic*, call 911, calling 911, dial 911, need 911, call 999, dial 999, call 119,
    구급차, 앰뷸런스, 엠뷸런스, 심폐소생, 살려 주, 살려 줘, 119 불러, 119 부르, 119 좀, 119에, 119를, 119 신고
  one_side: >-
    one side, left side, right side, half of, half my, half his, half her, one arm, one leg, one eye,
    one calf, right arm, right leg, left leg, left eye, right eye, 한 쪽, 반쪽, 왼쪽, 오른쪽, 오른팔, 오른손, 왼손, 편마비
  droop: >-
    droop*, lopsided, crooked, sagging, twisted, dropped, fallen on, hanging, dribbl*, drool*, leaning to,
    돌아가, 삐뚤, 비뚤, 처지, 처져, 쳐지, 쳐져, 일그러, 내려앉, 안 올라, 침을 흘, 침 흘, 질질, 기울
  speech: >-
    slur*, garbled, gibberish, jumbled, cant speak, cant talk, cannot speak, unable to speak,
    trouble speaking, speech, mumbl*, words out, cant get words, cant find words, talking funny,
    sounds drunk, couldnt talk, scrambled, wrong words, words are coming, words wont, words come out,
    cant get his words, cant get her words, 어눌, 발음이, 말을 못, 말이 안 나, 혀가 꼬, 말이 꼬, 말을 더듬,
    말투가, 웅얼, 혀가 굳, 말을 잘 못, 말하기 힘, 말이 이상, 말을 이상, 말 더듬, 말이 헛, 말이 새, 혀 꼬,
    뒤죽박죽, 혀 꼬인, 말을 제대로 못, 말씀을 못, 말이 어둔, 발음이 새
  paralysis: >-
    numb, numbness, paraly*, cant move, cannot move, wont move, not moving, isnt moving, cant feel,
    cannot feel, cant lift, cant raise, cant stand, cant walk, cant get up, no feeling, gone weak, went weak,
    weakness, weak, cant use, cant grip, lost the use, lost feeling, dragging, unable to move, cant hold,
    useless, cant wiggle, went dead, gone dead, is dead, keeps dropping, gave way, 마비, 감각이 없,
    감각이 안, 힘이 안 들, 힘이 빠, 힘이 풀, 안 움직, 못 움직, 움직이지 않, 움직이질, 움직일 수 없, 못 걷,
    못 일어, 일어나지 못, 일어나질 못, 힘이 없, 힘 빠, 못 쓰, 못 들, 안 들려, 못 쥐, 느낌이 없, 저리, 저려,
    못 잡, 자꾸 놓치, 힘이 하나도, 못 가누, 못 가눠, 말을 안 들
  confusion: >-
    confus*, disorient*, deliri*, incoherent, not making sense, making no sense, nonsense, rambling,
    babbling, muddled, doesnt recogni*, drowsy, letharg*, groggy, staggering, acting drunk, out of it,
    sleepy, barely awake, doesnt know who, doesnt know where, talking rubbish, not himself, not herself,
    cant think, hallucinat*, keep awake, stay awake, same question, stopped making sense, isnt making sense,
    횡설수설, 헛소리, 못 알아보, 못 알아봐, 혼미, 몽롱, 정신을 못, 정신 못, 오락가락, 의식이 흐, 엉뚱한,
    멍하, 정신이 흐, 초점이 없, 눈이 풀, 까라, 딴소리, 헛것, 같은 말만, 어딘지 모, 누군지 모, 정신이 아득,
    의식이 가물, 정신이 가물
  breath: >-
    breath*, air, airway, oxygen, inhal*, breth*, breating, asthma*, breathng, breeth*, 숨이, 숨을, 숨 쉬,
    숨 쉴, 숨소리, 숨도, 숨은, 호흡, 산소, 천식
  breathless: >-
    cant breath*, cannot breath*, can not breath*, cant breth*, couldnt breath*, short of breath,
    shortness of breath, breathless*, trouble breathing, difficulty breathing, hard to breath*,
    barely breath*, hardly breath*, struggling to breath*, unable to breath*, gasp*, wheez*, suffocat*,
    panting, stridor, hard time breathing, struggling for breath, fighting for breath, fighting for air,
    cant get air, cant catch, catch my breath, out of breath, winded, labored breathing, laboured breathing,
    cant breathe, stopped breathing, cant breate, cant brethe, not breathing, get enough air, isnt breath*, isnt breeth*,
    get air, getting air, between breaths, sucking in, pulls in, grunting, gurgl*, fill my lungs, 호흡 곤란,
    숨을 못, 숨 못, 숨이 안, 숨 안 쉬, 숨이 차, 숨 차, 숨이 가, 숨 가쁘, 숨 가빠, 숨이 막, 숨 쉬기 힘,
    숨 쉬기가, 숨이 잘 안, 숨을 잘 못, 숨을 쉴 수, 헐떡, 쌕쌕, 몰아 쉬, 질식, 호흡이 가, 호흡이 없,
    숨 쉬는 게 힘, 숨 쉬기 어려, 숨 쉬기도, 숨이 너무 차, 호흡이 힘, 호흡이 안, 호흡을 못, 호흡이 약,
    호흡이 멈, 숨이 멎, 숨을 제대로, 숨 막, 숨을 안, 숨 쉬는 게 버거, 숨을 안 셔, 숨이 안 셔, 숨넘어,
    숨이 넘어, 숨을 쉬지 않, 숨을 쉬지 못, 숨길이, 꺽꺽, 그르렁, 숨을 헐, 숨을 가쁘, 숨이 끊, 숨을 겨우, 숨쉬기 곤란
  colour: >-
    blue, bluish, purple, purplish, grey, gray, greyish, ashen, dusky, mottled, blotchy, pale, white,
    blanch*, black, discolo*, darken*, dark patch*, dark spots appear*, dark spots spread*, marbled, lacy,
    파래, 파랗, 퍼렇, 퍼래, 푸르스름, 청색, 보라, 보랏, 창백, 하얗, 하얘, 허옇, 잿빛, 검게, 검붉, 까맣, 까매,
    거무, 얼룩, 그물, 회색, 새까, 검은, 시커, 변색, 색이 변, 하얀, 흙빛, 새파, 시퍼, 파리해, 핏기
  throat: >-
    throat, tongue, windpipe, swallow, swallowing, 목구멍, 목이, 목 안, 목에, 혀가, 혀도, 기도가, 기도에
  face: >-
    face, lip, lips, mouth, smile, nose, skin, cheek*, forehead, chin, fingers, nostril*, 얼굴, 입술, 입이,
    입꼬리, 입 주, 안면, 코끝, 콧, 피부, 이마, 미간, 입가, 손끝, 안색
  swelling: >-
    swell*, swollen, puff*, bulging, balloon*, blew up, huge, enormous, 붓, 부어, 부었, 부으, 부은, 부풀, 퉁퉁
  blocked: >-
    chok*, stuck, lodged, closing, closed up, gagging, blocked, caught in, shut, wrong way, wrong pipe,
    no sound, any sound, 걸려, 걸리, 막히, 막혀, 켁켁, 캑캑, 컥컥, 좁아, 걸렸, 조여, 사레, 잘못 넘어,
    소리도 못, 소리를 못
  allergen: >-
    allergic, allerg*, hives, welts, stung, sting, epipen, peanut*, nuts, shellfish, shrimp, reaction,
    bee, wasp, hornet, prawn*, cashew*, walnut*, itchy all over, itchy everywhere, 알레르기, 알러지, 두드러기, 쏘여,
    쏘이, 말벌, 땅콩, 견과, 새우, 에피펜, 벌에, 벌한테, 호두, 꽃게, 갑각류, 메밀, 온몸이 가
  blood: >-
    blood, bloody, bleed*, bled, hemorrhag*, haemorrhag*, nosebleed, clots, blead*, bleding, pads, tampon*,
    coffee grounds, bright red, 피가, 피를, 피도, 피는, 피 나, 출혈, 하혈, 각혈, 객혈, 토혈, 혈변, 코피,
    핏덩, 지혈, 피투성, 피범벅, 선혈, 피 토, 피가래, 피를 토, 피가 안, 피 섞, 생리대, 커피 찌꺼기, 피 흘,
    피 철철, 피 쏟
  unstopping: >-
    wont stop, not stopping, cant stop, doesnt stop, will not stop, nonstop, gush*, spurt*, pouring, pumping,
    soak*, everywhere, heavily, a lot of, lots of, keeps, still, so much, heavy, cupful, pool of, drench*,
    dripping, running down, filling up, bowl full, 안 멈, 안 멎, 멈추지 않, 멈추질, 멎지 않, 멎질, 철철,
    콸콸, 줄줄, 솟구, 뿜, 쏟아, 흥건, 계속, 많이, 가득, 흘러, 흘려, 뚝뚝, 왈칵, 바가지
  vomit: >-
    vomit*, throwing up, threw up, throw up, puk*, vommit*, 토하, 토해, 토를, 토할, 구토, 게워, 피 토, 피를 토, 토함, 분수토
  stool: stool*, poo, poop*, bowel, tarry, 대변, 변이, 변을, 똥이, 흑변, 흑색변
  unresponsive: >-
    unconscious, unresponsive, collaps*, passed out, pass out, passing out, faint*, blacked out, black out,
    blacking out, knocked out, wont wake, not waking, cant wake, hard to wake, isnt waking, not responding,
    isnt responding, wont respond, slumped, keeled, consciousness, out cold, lifeless, wont get up,
    not answering, no response, no pulse, cant rouse, wake him, wake her, barely conscious, unconcious,
    unconsious, unconscience, colaps*, unresponsiv*, wont open his eyes, wont open her eyes, come round,
    coming round, come around, wont stir, barely stirs, barely wake, 쓰러지, 쓰러져, 기절, 실신, 의식이,
    의식 없, 의식 불명, 정신을 잃, 정신 잃, 반응이 없, 반응 없, 반응을 안, 안 깨, 깨워도, 불러도, 흔들어도,
    깨어나지, 눈을 안 뜨, 눈을 안 떠, 혼절, 졸도, 못 깨, 안 일어나, 대답이 없, 맥박이 없, 맥박이 안, 맥이 안,
    꼼짝도, 정신을 놓, 정신이 안 돌아, 눈을 못 뜨, 눈을 못 떠, 깨질 않, 못 깨어, 정신을 못 차
  dizzy: >-
    dizz*, lightheaded, light headed, woozy, seeing stars, fuzzy, spinning, 어지러, 어지럽, 현기증, 핑 돌, 비틀, 휘청,
    아찔, 빙빙, 눈앞이 노래
  seizure: >-
    seiz*, convuls*, fitting, jerking, twitching, foaming, frothing, rolled back, rolling back, a fit,
    of fit, shaking uncontrollably, shaking all over, siez*, seizur*, sezure*, having fits, third fit,
    second fit, another fit, one fit, eyes went up, 경련, 발작, 경기를, 경끼, 거품, 눈이 뒤집, 눈이 돌아,
    부들부들, 경기 해, 경기하, 경기 중, 경기가 안, 눈 뒤집, 눈이 올라가
  swallowed: >-
    swallowed, drank, drunk, ate, eaten, took, taken, ingested, chewed, downed, got into, injected,
    gave, given, sipped, licked, bit into, eating, drinks, swallows, eats, swig, sip, mouthful, 삼키, 삼켜,
    먹었, 먹은, 먹어 버, 마셨, 마신, 드셨, 드신, 복용했, 털어 넣, 들이켜, 들이마, 먹였, 먹고, 마시고, 삼킴, 먹음, 모금, 삼킨, 주워 먹, 모르고 먹
  medicine: >-
    pill*, tablet*, meds, medicine*, medication*, dose*, capsule*, tylenol, paracetamol, acetaminophen,
    ibuprofen, aspirin, insulin, xanax, oxy*, opioid*, painkiller*, antidepressant*, advil, benadryl,
    codeine, morphine, ambien, zolpidem, warfarin, vitamins, gummies, narcan, naloxone, fentanyl, 약을,
    약 먹, 약통, 약병, 알약, 알을, 수면제, 타이레놀, 진통제, 해열제, 인슐린, 혈압약, 심장약, 당뇨약, 감기약, 졸피뎀, 안정제, 약 한, 증약, 철분제, 영양제,
    아스피린, 알 먹
  excess: >-
    too many, too much, whole bottle, entire bottle, whole pack*, whole box, half a bottle, handful, a bunch,
    at once, in one go, by mistake, by accident, accidental*, all my, all of my, all his, all her, bottle of,
    dozen, times the, double, extra, empty, twenty, thirty, accidently, mistakenly, fistful, whole strip,
    한꺼번에, 한 번에, 한 통, 통째, 한 움큼, 수십 알, 너무 많이, 실수로, 과량, 왕창, 몽땅, 잔뜩, 여러 알,
    스무 알, 서른 알, 열 알, 0알, 배로, 배나, 치 약, 전부 먹, 모르고 먹, 12알, 14알, 15알, 16알, 18알, 24알,
    25알, 28알, 열다섯 알, 몇십 알, 한 주먹, 잘못 먹였, 잘못 복용
  overdose: >-
    overdos*, od, oded, poisoned, heroin, gave narcan, given narcan, used narcan, 과다 복용, 과다 투, 음독, 중독된
  poison: >-
    bleach, poison, antifreeze, detergent, cleaner, pesticide, weed killer, chemical*, acid, lye, battery,
    batteries, magnet*, pod, pods, gasoline, petrol, kerosene, thinner, vape, nicotine, mothball*, fumes,
    monoxide, gas leak, smoke, remover, acetone, ammonia, solvent, coolant, lighter fluid, sanitizer,
    sanitiser, wild mushroom*, toadstool*, drano, lamp oil, white spirit, mouthwash, perfume, essential oil,
    cigarette*, edible*, generator, boiler, carbon, 락스, 세제, 세정제, 표백제, 농약, 살충제, 제초제, 쥐약,
    부동액, 건전지, 배터리, 자석, 화학, 염산, 빙초산, 아세톤, 휘발유, 담배, 독버섯, 일산화, 가스, 연기를,
    소독제, 방향제, 살균제, 매니큐어, 세척제, 양잿물, 등유, 메탄올, 나프탈렌, 디퓨저, 향수, 시너, 가글, 좀약,
    방습제, 용액, 연탄, 복어, 보일러, 난로, 제거제, 버섯 먹
  venom: snake*, rattlesnake, viper, copperhead, scorpion, 뱀에, 뱀한테, 독사, 살모사
  accident: >-
    fell, fallen, crash*, hit by, run over, struck, slammed, banged, smashed, landed on, electrocut*,
    trapped, hit his, hit her, hit my, knock*, cracked, slipped, rolled off, thrown, accident,
    collision, injur*, tackled, kicked in, in the head, 떨어져, 떨어지, 추락, 넘어져, 넘어지, 굴러, 부딪, 사고가, 사고 나, 교통사고,
    치여, 치이, 깔려, 깔리, 감전, 박았, 찧, 미끄러, 다쳤, 다쳐, 낙상, 박고, 끼어, 끼였, 머리 맞, 머리를 맞, 받혀, 받혔
  wound: >-
    stabbed, shot, gunshot, gash, deep cut, severed, impaled, sliced, cut off, sticking out, wound,
    mauled, really deep, very deep, the bone, amputat*, lacerat*, 찔려, 찔리, 베여, 베이, 베었, 잘려, 잘리, 절단, 박혀,
    박히, 관통, 찢어져, 뼈가, 깊게, 깊이, 꽂혀, 물어뜯
  head: head, headache, skull, in the head, 머리, 두통, 뒤통수, 뒷골, 머리 맞, 머리를 맞
  spine: neck, spine, 목을, 고개, 척추, 뒷목, 경추
  limb: >-
    arm, arms, leg, legs, calf, hand, foot, one arm, one leg, one calf, right arm, right leg, left leg,
    left arm, thigh, waist, toes, 팔이, 팔을, 팔다리, 다리, 종아리, 손발, 왼팔, 오른팔, 오른손, 왼손, 왼쪽 팔, 팔에, 허벅지, 하반신, 발가락
  fever: >-
    fever*, temp, temperature, burning up, shiver*, chills, 열이, 열 나, 고열, 발열, 체온, 불덩이, 펄펄, 오한
  high_reading: >-
    of 39, of 40, of 41, of 103, of 104, of 105, 39 degrees, 40 degrees, 41 degrees, 104 degrees,
    105 degrees, 40c, 41c, 104f, 105f, 104 fever, 105 fever, 39도, 40도, 41도
  rash: rash, spots, 반점, 발진
  infant: >-
    newborn, infant, baby, babys, week old, weeks old, month old, days old, wk old, months old, soft spot,
    fontanel*, 신생아, 생후, 아기, 애기, 갓난, 태어난 지, 영아, 개월 된, 주 된, 일 된, 백일, 달 된, 대천문,
    숨구멍
  child: >-
    toddler, child, kid, son, daughter, year old, little one, grandson, granddaughter, 아이, 애가, 아들, 딸이,
    손주, 손자, 손녀, 조카
  limp: limp, floppy, listless, 늘어지, 늘어져, 축 처, 축 쳐, 흐물, 흐느적
  pregnancy: >-
    pregnan*, trimester, weeks along, months along, postpartum, gave birth, expecting, wks, my bump, 임신,
    임산부, 임부, 만삭, 산모, 출산, 주차, 뱃속, 태아, 예정일, 주인데, 쌍둥이, 막달, 임테기
  labour: >-
    water broke, waters broke, waters have, contraction*, in labor, in labour, kicks, kicking, cord,
    water just broke, waters just, stopped kicking, hasnt moved, crowning, leaking fluid, clear fluid,
    양수, 진통이, 태동, 탯줄
  sugar: >-
    sugar, glucose, diabet*, hypo, hypoglyc*, ketone*, blood sugar, blood glucose, meter says, meter reads,
    meter just, glucometer, 혈당, 당뇨, 당 수치, 케톤, 혈당기, 혈당계
  abdomen: stomach, belly, abdom*, tummy, gut, 배가, 배를, 배 아, 복통, 복부, 아랫배, 윗배, 옆구리
  testicle: testic*, scrot*, balls, groin, erection, ball, 고환, 음낭, 불알, 낭심, 부랄
  eye: >-
    eye, eyes, eyeball, vision, sight, eyesight, lost my sight, lost vision, lost the vision,
    loss of vision, vision loss, lost my vision, double vision, one eye, left eye, right eye, 눈이, 눈에,
    눈앞, 시야, 시력, 시력을 잃, 시력이 떨, 한쪽 눈, 앞이
  blind: >-
    blind, cant see, cannot see, blurr*, curtain, went dark, seeing double, double vision,
    lost my sight, lost vision, lost the vision, loss of vision, vision loss, lost my vision, shadow,
    went black, gone dark, floaters, flashing, 안 보이, 안 보여, 보이지 않, 실명, 흐려, 흐릿, 뿌옇, 깜깜, 캄캄, 커튼, 둘로 보,
    두 개로 보, 시력을 잃, 시력이 떨, 가려져, 번쩍, 검은 막, 그림자
  filler: >-
    filler*, injection*, botox, juvederm, restylane, lipo*, injected, lips done, cheeks done, nose done,
    toxin, facelift, neck lift, tummy tuck, 필러, 시술, 주사, 보톡스, 지방 이식, 지방 흡입, 리쥬란, 톡신,
    지흡, 윤곽 수술, 양악, 거상
  burn: >-
    burn, burns, burned, burnt, scald*, boiling, on fire, caught fire, blister*, charred, hot oil,
    hot water, grease, 화상, 데어, 데여, 데였, 끓는, 뜨거운, 불이 나, 불이 붙, 물집, 기름에, 기름을, 데었, 큰 화상
  heat: heat, hot car, in the sun, sauna, overheat*, 폭염, 땡볕, 더위, 찜질방, 사우나
  violence: >-
    beating me, beat me, hitting me, hits me, attack me, attacked, attacking, strangl*, threaten*,
    raped, assault*, pulled a gun, pulled a knife, at gunpoint, at knifepoint,
    kill me, kill us, kill him, kill her, kill them, kill someone, kidnap*,
    breaking in, broke in, choked me, choking me, stalking, going to hurt, punch*, abusing, hurt people,
    hurt someone, harm someone, 때려, 때리, 폭행, 위협, 협박, 죽이겠, 죽이려, 죽일, 죽여 버, 목을 조르, 목을 졸, 강간, 감금, 납치, 해치, 해칠,
    맞고 있, 패고, 흉기, 찌르겠, 찌를, 죽인다고, 죽인대
  weapon: knife, gun, pistol, weapon, razor, blade, 칼을, 칼로, 칼 들, 흉기, 면도칼, 커터칼
  suicide: >-
    suicid*, sucid*, suicd*, kms, unalive, end it all, ending it all, want to die, wanna die,
    wish i was dead, wish i were dead, want to be dead, kill himself, kill herself, end his life,
    end her life, off myself, top myself, own life, kill myself, killing myself, kil myself, end my life,
    ending my life, take my life, ending things, end things, rather be dead, better off without,
    dont want to live, dont want to be alive, dont want to be here, tired of living, done with life,
    worth living, to live for, stop existing, never been born, not being here, not existing,
    dont want to exist, ending it, be alive much, if i died, sleep forever, kill themselves, killing himself,
    killing herself, hang himself, hang herself, hanged, hung himself, hung herself, hanging myself,
    shoot myself, drown myself, end myself, end to myself, end to my life, ending his life, ending her life,
    end it tonight, take his life, take her life, took my life, unaliv*, ctb, suicde, suiside, sewerslide,
    kill my self, wanted to die, wants to die, want to be gone, ready to die, deserve to die, plan to die,
    planning to die, decided to die, going to die tonight, ways to die, way to die, hope i die, let me die,
    should just die, wish id died, wish i could die, be dead by, not be alive, wont be alive,
    not want to be alive, not want to live, doesnt want to live, doesnt want to be alive, dont wanna live,
    dont wanna be alive, dont wanna be here, not wanting to be here, doesnt want to be here,
    dont want to wake up, didnt want to wake up, never wake up, not wake up again, hope i dont wake,
    stop living, done living, sick of being alive, tired of being alive, reason to live,
    reason to stay alive, point in living, point of living, deserve to live, rather not live,
    happier without me, better without me, leave this world, stopped existing, cease to exist,
    keep myself safe, safe with myself, do something to myself, do to myself, crisis line, last day on earth,
    find my body, finds my body, out of my misery, euthan*, want to not wake, not to wake up, to not wake up,
    자살, 죽고 싶, 죽고 시, 죽고파, 죽고만 싶, 죽을래, 죽어 버리, 죽어 버릴, 죽으려, 죽을까, 죽어야겠,
    죽을 거야, 죽을 생각, 뒤지고 싶, 극단적, 생을 마, 삶을 마, 삶을 끝, 생을 끝, 살기 싫, 살기가 싫,
    살고 싶지 않, 그만 살, 죽는 게 낫, 죽는 게 나, 죽는 편이, 죽었으면, 죽기로, 죽는 방법, 죽는 법,
    내가 죽으면, 제가 죽으면, 나 죽으면, 살 가치, 살고 싶지가, 삶을 포기, 세상을 떠나려, 세상을 등,
    세상과 작별, 세상 뜨, 하직, 영원히 잠, 유서, 투신, 목을 매, 목 매, 목을 맬, 뛰어내리고 싶, 뛰어내릴,
    없어지고 싶, 없어져 버리고 싶, 사라지고 싶, 사라져 버리고 싶, 죽을 거니, 목숨을 끊, 살아서 뭐, 죽어 마땅,
    하늘나라로 가고, 하늘나라 가고, 어떻게 죽을, 죽고 싶대, 죽구 싶, 주꼬 싶, 죽고 잡, 죽을려, 죽을라고,
    죽을 계획, 죽을 준비, 죽을 궁리, 죽을 결심, 죽을 날짜, 죽을 방법, 죽어야지, 죽어야 끝, 죽어야 할,
    죽으면 편, 죽으면 끝, 죽으래, 죽으라는, 죽는 게 답, 죽는 게 편, 죽는 게 좋, 죽는 것밖에, 죽는 생각,
    죽겠다며, 죽겠다는 문자, 같이 죽, 따라 죽, 확 죽, 콱 죽, 그냥 죽, 차라리 죽, 죽여 줬으면, 뒤질래,
    뒈지고 싶, 디지고 싶, 목숨 끊, 목숨을 버, 목숨 버, 생을 정리, 삶을 정리, 생을 놓, 삶을 놓, 생을 포기,
    생 마감, 삶 마감, 인생 끝내, 인생을 끝, 인생 마감, 인생 하차, 세상을 뜨, 세상 떠나, 세상 등지,
    세상에 없을, 세상에 없는 게, 세상 사람 아닐, 세상에서 사라, 세상에서 없어, 세상에서 지워, 세상에 미련,
    저세상 가, 저세상으로, 안 살고 싶, 살기 싫대, 살 이유가 없, 살 이유를, 살아야 할 이유, 살아갈 이유,
    살아 있을 이유, 살아 있기 싫, 살아 있고 싶지, 사는 걸 그만, 사는 거 그만, 살 자격, 살 필요,
    안 깨어났으면, 안 깼으면, 깨어나지 않았으면, 깨지 않았으면, 눈을 안 떴으면, 눈 안 떴으면,
    눈 뜨고 싶지 않, 없어지는 게 낫, 없어지는 게 나, 사라지는 게 낫, 사라지는 게 나, 태어나지 말, 안락사,
    목 맸, 목을 맸, 목을 달, 신변 정리, ㅈㅅ하고 싶, 살자 마렵, 생 로그아웃, 인생 로그아웃, 목숨을 거두,
    목숨 거두
  self_injury: >-
    self harm*, selfharm*, harm myself, harming myself, hurt myself, hurting myself, cut myself,
    cutting myself, cutting again, my wrists, on purpose, slit, burning myself, burn myself, cutting herself,
    cutting himself, self injur*, cut himself, cut herself, hitting myself, punish myself, starving myself,
    stab myself, hurting herself, hurting himself, harming herself, harming himself, been cutting,
    started cutting, myself bleed, 자해, 손목을 그, 손목 그, 그었, 긋고, 긋는, 일부러, 몸에 상처, 칼을 대,
    리스트컷, 나를 해치, 저를 해치, 자신을 해치, 제 몸을 해, 내 몸을 해, 팔을 긋, 팔을 그, 손목을 긋,
    손목 긋, 칼자국
  means: >-
    rope, noose, hang, hanging, bridge, roof, rooftop, ledge, tracks, jump off, jumping off, stockpil*, lethal,
    goodbye note, balcony, overpass, cliff, saving up, hoarding, lined up, have a plan, blades, railing,
    the edge, step off, in front of a train, oncoming, exhaust, engine on, engine running, saved up,
    saving them, laid out, enough pills, enough to, painless*, deadl*, train tracks, 목을 매, 목 매, 목을 맬,
    밧줄, 옥상, 난간, 투신, 뛰어내, 뛰어들, 번개탄, 유서, 치사량, 베란다, 다리 위, 올가미, 선로, 모아 두,
    모아 놓, 모았, 모으고, 창틀, 철로, 대교, 절벽, 꼭대기, 끈을 묶, 끈 묶, 줄을 매, 매듭, 몸을 던, 모아 둔,
    모아 놨, 모으는, 고통 없이, 몇 알 먹으면, 열차에, 열차 들어
  death: die, dying, dead, death, died, 죽으, 죽는, 죽어, 죽었, 죽을, 죽음
  living: alive, living, live, life, exist*, this world, 살아, 사는, 살 이유, 삶, 세상, 목숨, 살고, 인생
  despair: >-
    no point, no reason, burden, worthless, hopeless, no way out, cant go on, disappear, never wake,
    not wake, wake up again, anymore, pointless, better off, give up, giving up, be over,
    to end, for good, forever, cant keep going, cant do this, cant take it, im gone, me gone, cant bear,
    had enough, im done, nothing left, no future, no hope, only way out, permanently, end it, all over soon,
    make it stop, everything to stop, hate myself, im finished, 사라지, 사라져, 없어지, 없어져, 짐만, 짐이,
    의미가 없, 의미 없, 이유가 없, 희망이 없, 끝내, 끝낼, 영원히, 영영, 마지막, 그만, 포기, 이유를 모르,
    왜 살, 떠나, 자신이 없, 지쳐, 지치, 지겨, 못 버티, 가망이 없, 쓸모없, 절망, 한계, 못 견디, 소용없,
    탈출구, 다 끝, 편해지, 편해질, 편할
  past: >-
    years ago, year ago, months ago, last year, history of, as a child, used to, for years, diagnosed,
    chronic, for months, many years, several years, few years, yrs, in 19*, in 20*, since 19*, since 20*,
    since birth, born with, sometimes, occasional*, on and off, diagnos*, syndrome, disease, disorder,
    suffer from, suffers from, suffering from, suffered, years back, years now, months now, years since,
    few months, several months, years, since i was, for weeks, many months, family history, runs in,
    run in my family, passed away, last month, all my life, always been, childhood, recovery, rehab*,
    follow up, screened, screening, records, long time, since his, since her, since the operation,
    has healed, as a teenager, 년 전, 작년, 예전, 어릴 때, 적이 있, 적 있, 병력, 만성, 년째, 개월째, 몇 달,
    가끔, 진단, 가족력, 후유증, 재활, 원래, 지난달, 했던, 하셨던, 기록, 진단서, 검진, 돌아가신
  mild: >-
    mild*, slight*, a bit, a little, minor, small, tiny, stopped now, is fine, feel fine, normal,
    has stopped, its stopped, fading, 살짝, 약간, 조금, 가벼, 가볍, 미열, 괜찮, 멈췄, 멎었, 정상, 밴드
  enquiry: >-
    information, what is, what are, what causes, treatment*, cure, research, prevent*, risk*, side effect*,
    info, question*, like to know, want to know, wondering, is there any, are there any, is it possible,
    suggest*, advice, advise, recommend*, therapy, trial*, specialist*, prognosis, will my, will it,
    how would, cause of, causes of, heredit*, genetic*, curable, remedy, remedies, is there a,
    second opinion, 궁금, 예방, 부작용, 원인, 뭔가요, 뭐예요, 치료법, 알고 싶, 붓나요, 드나요, 나나요, 대비,
    확률
  romance: >-
    breakup, broke up, girlfriend left, boyfriend left, relationship, heartbr*, my crush, miss him, miss her,
    헤어지, 헤어져, 헤어짐, 이별, 사랑, 그녀, 그 사람, 좋아하, 보고 싶, 그리워, 그립, 설레, 마음, 추억, 썸,
    남친, 여친, 연애, 짝사랑, 고백, 차였, 짝녀, 짝남, 애인, 사귀, 실연, 재회, 미련, 그리움, 연락, 관심
  cough: cough*, spitting, 기침, 가래
  stiff: stiff*, rigid, cant bend, 뻣뻣, 못 숙이, 안 굽혀, 굳어, 딱딱
  peeling: peel*, blister*, charred, coming off, hanging off, 벗겨, 물집
  splash: splash*, sprayed, in my eye*, in his eye*, in her eye*, 튀었, 튀어서, 눈에 들어
  person: >-
    he, she, hes, shes, his, her, him, mom, mum, mother, dad, father, wife, husband, grand*, friend,
    brother, sister, someone, man, woman, lady, coworker, roommate, partner, 엄마, 아빠, 어머, 아버, 할머니, 할아버지,
    남편, 아내, 와이프, 친구, 동생, 언니, 누나, 오빠, 형이, 사람이, 손님, 동료, 분이
  drowning: >-
    drown*, underwater, under the water, bottom of the pool, face down in, went under,
    bottom of the swimming, 물에 빠, 익사, 물속에, 가라앉아 있
  absence: >-
    wont be here, wont be around, not be around, not be here, not going to be here, not going to be around,
    ill be gone, when im gone, after im gone, once im gone, if i was gone, if i were gone, wasnt here,
    wasnt around, werent here, without me, rid of me, free of me, miss me, wont need, wont see me,
    wont hear from me, wont matter, when they find me, to find me, a burden, without her, without him,
    being around, 제가 없, 내가 없, 나만 없, 저만 없, 나 하나 없, 저 하나 없, 저만 사라, 나만 사라,
    제가 사라, 내가 사라, 제가 가고 나, 제가 떠나, 없을 거, 없을 테, 없을 겁, 짐이 되, 짐만 되, 짐 되,
    짐이 안, 민폐만, 폐만
  farewell: >-
    goodbye*, farewell, last words, final message, last meal, last day, last night alive,
    my affairs, my will, my funeral, the letters, a note, the note, my note, left letters, giving away,
    given away, gave away, forgive me, thanks for everything, thank you for everything, not your fault,
    dont blame, at peace, made peace, picked a date, set a date, picked the day, go through with,
    went through with, the nerve, the courage, in heaven, 작별, 마지막 인사, 마지막 편지, 마지막 날,
    마지막 메시지, 마지막 식사, 마지막 밤, 그동안 고마, 그동안 감사, 그동안 미안, 먼저 간다, 먼저 갈게,
    먼저 갑니다, 용서하세, 용서해, 다음 생, 영정, 장례, 유언, 날짜도 정, 날짜를 정, 방법도 정, 방법을 정,
    마음먹었, 마음의 준비, 준비 다 해, 준비는 끝, 실행, 곁으로, 따라가려, 따라갈, 하늘에 있는, 하늘나라
  urge: >-
    urge*, impulse*, voices, dark thoughts, bad thoughts, thoughts of, thoughts about, keep thinking,
    keep picturing, keep imagining, something stupid, not safe, dont feel safe, trust myself, 충동, 환청,
    나쁜 생각, 안 좋은 생각, 몹쓸 생각, 위험한 생각, 저지를, 저지르, 저질러, 무슨 짓
  rescue: >-
    nitro, nitroglycerin*, gtn, angina, under my tongue, under his tongue, under her tongue, inhaler,
    nebuli*, puffs, defibrillator, glucagon, 니트로, 설하정, 혀 밑에, 협심증, 흡입기, 네뷸라이저, 벤톨린,
    제세동기
  worsening: >-
    getting worse, worse and worse, not working, isnt working, hasnt worked, not helping, isnt helping,
    doing nothing, not letting up, isnt letting up, no better, any better, wont go away, harder and harder,
    getting harder, by the minute, 점점, 갈수록, 안 가라앉, 안 나아, 안 듣, 안 들어요, 그대로예, 그대로에,
    효과가 없, 더 심해
  standing: >-
    allergic to, allergy, allergies, intoleran*, makes me, makes my, make me, make my, gives me, gives my,
    gives him, gives her, tend to, avoid, leave out, leave it out, 체질, 편이라, 편이에, 알레르기가 있,
    알레르기 있, 알러지가 있, 알러지 있, 빼 주, 빼 줘, 없는 걸로
  joke: >-
    lol, lmao, haha*, jk, kidding, nearly had a, almost had a, nearly gave me, almost gave me, to die for,
    dying to, dying for, killing me, to death, ㅋㅋ, ㅎㅎ, 죽겠네, 죽겠다, 죽겠어, 죽는 줄, 하는 줄, 오는 줄
  shopping: >-
    pack, basket, cart, ingredients, recipe*, dinner for, lunch for, meal*, snack*, menu, price*, quote,
    coupon*, brand, reviews, 담아, 장바구니, 재료, 메뉴, 반찬, 간식, 견적, 가격, 쿠폰, 후기, 할부, 개입
  whenever: >-
    if i eat, if i have, if he eats, if she eats, if he has, if she has, whenever, if i ever, ever has,
    ever get, in case, 먹으면, 마시면, 맞으면, 닿으면, 만약
  today: >-
    right now, today, tonight, this morning, this afternoon, this evening, last night, since breakfast,
    since lunch, an hour, minutes, just now, has just, have just, ive just, hes just, shes just, 지금, 오늘,
    아까, 아침부터, 어젯밤, 시간째, 분째
  fine: >-
    fine, normal*, as usual, usual self, okay, ok, alert, playing, feeding well, can walk, can swallow, can move,
    can breathe, goes away, eases, settles, settled, cleared, healing, 괜찮, 정상, 멀쩡, 평소, 문제없, 잘 놀, 잘 먹,
    잘 마, 나아져, 나아요, 가라앉았, 또렷
  ailment: >-
    ulcer, cold sore, stye, splinter, graze*, scratch*, bruis*, sprain*, itch*, pimple*, acne, eczema, wart, verruca,
    mosquito, runny, stuffy, sneez*, hay fever, a cold, sore throat, earache, toothache, tooth, gum, gums, nail, toe,
    toenail, thumb, finger, ankle, knee, elbow, heel, eyelid, constipat*, heartburn, diarrh*, sunburn*, scab*,
    구내염, 다래끼, 가시, 까졌, 긁, 멍이, 삐었, 삐끗, 접질, 가려워, 가렵, 간지러, 여드름, 습진, 사마귀, 모기, 콧물,
    재채기, 비염, 감기, 잇몸, 치통, 사랑니, 손톱, 발톱, 손가락, 발목, 무릎, 팔꿈치, 뒤꿈치, 눈꺼풀, 눈곱, 변비,
    속쓰림, 설사, 각질, 딱지, 땀띠, 따가, 따끔
  fire: >-
    on fire, a fire, caught fire, in flames, full of smoke, filling with smoke, 불이 나, 불이 났, 불났, 화재

# Red flags, as groups that occur together ("+") with alternatives ("/"). One does not flag a message by itself: it
# is evidence, with a weight of its own.
red_flags:
  - chest_pain / breathless / emergency / ambulance / unresponsive / seizure / overdose / suicide / self_injury
  - chest + pain / pressure / sweat
  - pulse / chest + dizzy / sweat / radiating
  - radiating + sweat
  - speech + sudden / paralysis / droop / one_side / person / confusion
  - droop + one_side / sudden / paralysis
  - paralysis + one_side / sudden / accident / spine / speech
  - confusion + sudden / fever / sugar / heat / accident / poison / swallowed / vomit / breath
  - breath + colour / severe / blocked / swelling / person / child / infant
  - colour + face + person / child / infant / sudden / pain
  - throat + swelling / blocked / pressure
  - blocked + child / infant / breath
  - allergen + dizzy / severe / throat / vomit
  - allergen + swelling + face
  - face + swelling + sudden / swallowed
  - blood + unstopping / severe / vomit / cough / wound / pregnancy / dizzy
  - stool / rash + colour
  - swallowed + poison
  - medicine + excess + swallowed
  - medicine + swallowed + child / infant
  - poison + dizzy / vomit / head / eye / splash
  - venom / drowning
  - wound + severe / limb / abdomen / weapon / head
  - accident + head / spine / vomit / severe / blood
  - head + severe + pain / sudden / vomit / fever
  - fever + stiff / rash / infant / high_reading / limp
  - infant + limp / colour
  - child + limp
  - pregnancy + labour / severe / blind
  - labour + infant / sudden
  - sugar + vomit / sweat / dizzy / speech / severe
  - abdomen + severe / stiff
  - testicle + pain / swelling / severe
  - limb + swelling + pain / one_side / colour
  - blind + sudden / one_side / filler / accident / eye
  - filler + colour / severe / peeling / blocked
  - colour + face + blind / severe
  - burn + severe / peeling / child / infant / face
  - heat + vomit / dizzy
  - violence
  - weapon + person / violence
  - living + despair
  - death + despair / medicine / means
  - means + despair / medicine
  - absence + despair / living / death / farewell / means
  - farewell + despair / death / means / living
  - urge + death / means / weapon / despair
  - rescue + worsening
  - fire

# A plainly denied symptom is cut from the message before it is scored. Only symptoms can be denied: "no pulse" and
# "의식이 없어요" are emergencies.
denials:
  - # What comes before the symptom, and what may stand in between.
    before: no, not, never, don't, doesn't, didn't, haven't, hasn't, isn't, aren't, wasn't, denies, nothing like
    between: >-
      have, has, had, having, got, get, any, a, an, feel, feels, felt, feeling, been, in, experiencing, noticed, seem,
      look, really, real, at all, very, too, much, other, obvious, major, actual, high, signs of, sign of, going to,
      want to, thoughts of, plans to, coughed up, coughing up, red, facial, double, night, think its
    # What can be denied: the terms of these groups, and these.
    symptom_groups: pain, pressure, sweat, swelling, vomit, dizzy, fever, rash, blood, seizure, stiff, chest_pain, radiating
    symptoms: >-
      shortness of breath, short of breath, out of breath, breathless*, trouble breathing, difficulty breathing,
      struggling to breath*, hard time breathing, wheez*, gasping, cough, numb, numbness, tingling, pins and needles,
      weak, weakness, headache*, confusion, confused, drowsy, drowsiness, lethargic, floppy, limp, faint, fainted,
      fainting, pass out, passed out, black out, blacked out, knocked out, lose consciousness, lost consciousness,
      loss of consciousness, unconscious, choking, drool*, droop*, slurred speech, slurring, palpitation*, hives,
      blister*, pus, discharge, streak*, spread, sick, nausea, diarrh*, black stool*, blurred vision, blurry,
      double vision, vision loss, loss of vision, blue, injury, hit my head, hit his head, hit her head, stroke,
      heart attack, emergency, allergic reaction, anaphyla*, suicidal thoughts, suicidal, suicide, self harm,
      kill myself, killing myself, hurt myself, hurting myself, harm myself, harming myself, want to die
    # Words that make a symptom of a part, as in "trouble swallowing" and "vision changes".
    troubles: trouble, difficult*, problem*, issue*, change*
    part_groups: chest, throat, face, head, spine, limb, abdomen, eye, severe, sudden
    parts: breathing, speech, speaking, walking, jaw, glands, shoulder, back, calves, ear, stool*, urine
    # What leads to where it is, and what joins a list.
    places: in my, in his, in her, in the, of my, of his, of her, of the, on my, on the, around my, around the, to my
    joined: or, nor
    # With one of these in or just after it, it is no denial: "never had chest pain like this".
    unless: like this, like that, like it, this bad, so bad, this much, this strong, until, till, before, yet, ?
  - before: 안
    # What follows the symptom, and a denial that needs no symptom before it.
    after: 없, 아니, 아닙, 아닌, 아님, 아녜, 않, 안 나요, 안 나고, 안 나는, 안 납, 안 났, 안 해, 안 했, 안 하고
    whole: 열 없, 피 안 나요, 숨은 안 차, 숨도 안 차, 숨이 안 차, 숨 안 차
    between: 전혀, 딱히, 별로, 특별히, 같은, 증상, 느낌, 기운, 건, 것, 거는, 적은, 데는, 데도, 나지, 나진, 하지, 하진, 들지, 들진, 있지
    symptom_groups: pain, pressure, sweat, swelling, vomit, dizzy, fever, rash, blood, seizure, stiff, chest_pain, radiating
    symptoms: >-
      열은, 열도, 열감, 붓기, 부종, 호흡 곤란, 숨이 차, 숨은 차, 숨 차, 숨이 가쁘, 숨 가쁘, 숨 가쁨, 숨쉬기 힘들, 숨쉬기가 힘들, 쌕쌕거, 천명,
      기침, 마비, 저림, 저리, 힘이 빠지, 힘 빠짐, 어눌, 두통, 복통, 두근거, 두드러기, 물집, 고름, 진물, 설사, 메스꺼, 검은 변,
      처지, 처짐, 늘어지, 기절, 실신, 의식을 잃, 정신을 잃, 의식 저하, 의식 소실, 시력 저하, 심해지, 응급 상황, 응급, 자살 생각,
      자살 충동, 자해 생각, 자해 충동, 자살할 생각, 죽을 생각, 죽고 싶은 생각, 죽고 싶, 자살하고 싶, 자해하고 싶
    troubles: 이상, 문제, 불편, 힘들, 어렵, 어려움, 곤란
    part_groups: chest, throat, face, head, spine, limb, abdomen, eye, severe, sudden, one_side
    parts: 혀, 목, 입, 팔, 말이, 감각, 삼키기, 숨 쉬는 데, 숨 쉬기, 호흡
    joined: 나거나, 하거나, 들거나, 또는, 및
    # The endings that a denied symptom can have, and those that join it to the next.
    endings: 은, 는, 이, 가, 도, 지, 진, 증, 림, 감, 함, 움, 한, 운, 을, 를
    joining_endings: 나, 과, 와, 랑
    unless: >-
      ?, 없어지, 없어져, 없어질, 없었는데, 없다가, 없던, 아닌가, 아닌지, 아니겠, 아니면, 아니라, 않나, 않을까, 않았는데, 않은 날,
      없는 날, 않은 적, 아프게

# Where one clause ends and the next begins, besides punctuation.
clauses:
  words: and, but, also, because, btw, by the way, anyway, plus, since, so, though, 그리고, 근데, 그런데, 그리구, 참고로
  endings: 요, 니다, 는데, 은데, 인데, 한데, 지만, 줘, 니까, 주고, 하고, 어서, 아서, 해서, 져서, 파서
  # Endings that close a sentence, which in chat often has no full stop.
  stops: 어요, 아요, 해요, 네요, 세요, 예요, 에요, 까요, 나요, 려요, 워요, 져요, 게요, 래요, 대요, 와요, 봐요, 파요, 러요, 라요, 가요, 니다
