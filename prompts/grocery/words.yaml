# What is looked for in a message when there is no model. Korean entries are stems, and spaces are optional.

# What can be said of a food. The longest phrase wins, so "빼지 마" is never "빼".
cues:
  allergy: [알레르기, 알러지, 알레르기 있, 알레르기가 있, 알러지 있, 알러지가 있, 못 먹, 못 드, 먹으면 안, 불내증, 두드러기, 알레르지, 먹으면 큰일, 아나필락시스,
    allergy to, allergies to, intolerance to, sensitive to, reaction to, reacts to, react to, hives, anaphylaxis, anaphylactic, anaphylactic to, alergic to, mustn't eat, must not eat,
    allergy, allergies, allergic, allergic to, intolerant, intolerant to, intolerance, can't eat, cant eat, cannot eat, can't have, cannot have,
    can't handle, can't take, can't do]
  avoid: [없이, 없는, 없게, 빼고, 뺀, 제외, 안 먹, 안 드, 안 들어, 안 넣, 넣지 마, 넣지 말, 넣지 않, 싫, 안 좋아, 안 돼, 안 됩, 프리, 금지, 하지 마, 하지 말, 별로, 없어도, 안 괜찮, 괜찮지 않, is not fine, are not fine, is not ok, are not ok, isn't ok, aren't ok, is not okay, are not okay,
    no, none, nothing, without, w/o, free, avoid, except, everything but, hate, hates, dislike, don't eat, dont eat, doesn't eat, do not eat, does not eat, nobody eats, no one eats, none of us eat, none of us eats, neither of us eats, don't like,
    doesn't like, don't want, dont want, do not want]
  remove: [빼, 뺄, 삭제, 지워, 취소, 필요 없, 안 사, 안 살, 사지 마, 해제,
    remove, drop, delete, skip, cancel, take out, take off, leave out, hold the, no more, don't need, dont need, do not need, no need for, don't add, don't buy]
  not: [아니야, 아니에요, 아닙, 아냐, 아님, not, no longer, isn't, aren't, don't, dont, do not, shouldn't, never]
  have: [있어, 있으, 있고, 있는, 있습, 있음, 있네, 있다, 있거든, 남았, 남아, 샀, have, has, got, own, at home, already]
  instead: [대신, 말고, 아니고, 아니라, instead of, rather than, in place of]
  swap: [바꿔, 바꾸, 바꿀, 변경, 교체, 다른, swap, replace, change, switch, different, other]
  add: [추가, 더, 넣어, 넣고, 넣은, 담아, 담고, 도 사, 도 같이, 도 해, 도 할, 도 만들, 도 먹, 도 필요, 도 줘, 도 주,
    add, also, plus, extra, more, another, too, as well, put back, back]
  keep: [없어, 없네, 떨어졌, don't have, dont have, i have no, we have no, i've got no, we've got no, haven't got, do not have, out of, don't forget, do not forget, anything not, 빼지 마, 빼지 말, 그대로, keep, don't remove, do not remove, don't skip]
  fine: [괜찮, 상관 없, 잘 먹, 먹어도 돼, 먹어도 되, 먹어도 됩, 먹을 수 있, 문제 없,
    is fine, are fine, is ok, are ok, is okay, are okay, no allergy, no allergies, can eat, can handle, don't mind, fine with, ok with, okay with, i have no problem with, no problem with]
  asks: ["있어?", "있어요?", 있나, 있습니까, 팔아, 파나, do you have, do you sell, have you got]
# Of the ways to avoid a food, these state a diet, which outlasts the basket.
lasting: [안 먹, 안 드, don't eat, dont eat, doesn't eat, do not eat, does not eat, nobody eats, no one eats, none of us eat, none of us eats, neither of us eats]
# These make an exception to what was said of other foods: "I have garlic but not tofu".
exceptions: [but not, but no, everything but, except, 빼고, 말고, 제외]
# Taking back a condition, besides saying that its food is fine, and the words that undo that.
takes_back: [forget, never mind, ignore, take back, no longer, doesn't matter, remove the allergy, allergy is gone, 알레르기 취소, 알레르기는 취소, 알러지 취소, 조건 취소, 조건은 취소, 해제, 조건 빼, 조건은 빼, 신경 안 써]
unless: [don't forget, dont forget, do not forget, never forget, not forget, don't ignore, do not ignore, don't think, not sure, if, whether, nobody, no one,
  no longer eat, no longer have, can no longer, no longer can, anything, everything, else, except, without, free, 없어도, 없이, 없는, 빼도, 안 괜찮, 지 않, 지 마, 지 말, 는지, 은지, 을까, 나요, 빼고, 말고, 없으면, "?"]
# How a food that is ruled out is worded on the quote. Each holds a cue from above, by which the tools know it.
wording:
  allergy: {en: "allergic to {food}", ko: "{food} 알레르기"}
  unsafe: {en: "can't eat {food}", ko: "{food} 못 먹음"}
  diet: {en: "does not eat {food}", ko: "{food} 안 먹음"}
chilli: {en: chilli, ko: 고추}  # what an allergy to spicy food is to
no_prices: state no price, since only a quote has the shop's prices  # for the model's one repair
servings: "{count}인분 {rest}"
english_after_noun: [hives, is not fine, are not fine, is not ok, are not ok, isn't ok, aren't ok, is not okay, are not okay,
  allergy, allergies, intolerant, intolerance, free, at home, too, as well, back, is fine, are fine, is ok, are ok, is okay, are okay]

conditions:
  not_spicy: [안 맵, 안 매운, 안 매웠, 안 매워, 맵지 않, 맵지는 않, 덜 맵, 덜 매운, 순한, 순하, 맵찔, 매우면 안, 너무 매워, mild, milder, non-spicy, less spicy, too spicy]
  spicy: [맵게, 매운, 매워도, 매콤, 얼큰, 칼칼, spicy, spicier, spice]
  soft: [부드러, 부드럽, 씹기 편, 씹기 쉬, 말랑, soft, easy to chew, tender]
  low_sodium: [저염, 싱겁, 덜 짜, 안 짜, 짜지 않, 저나트륨, low sodium, low-sodium, low salt, low-salt, less salt, less salty]
  vegetarian: [채식, 베지테리언, vegetarian, vegetarians, veggie, meatless]
  vegan: [비건, 완전 채식, vegan, vegans, plant-based, plant based]
  no_pork: [할랄, 코셔, halal, kosher]
  no_gluten: [셀리악, celiac, coeliac]
  no_dairy: [유당, 락토 프리, lactose intolerant, lactose intolerance]

# Families of food, under the condition that rules them out.
groups:
  vegetarian: [고기, 육류, meat]
  no_pork: [돼지]
  no_seafood: [해산물, 해물, 생선, 갑각류, 조개, 조개류, 어패류, 꽃게, 굴, 전복, 문어, 낙지, 랍스터, 가재, 가리비, 대게, 등푸른 생선, 젓갈,
    seafood, fish, shellfish, crab, crustacean, mollusc, mollusk, lobster, oyster, scallop, octopus, cod]
  no_dairy: [유제품, dairy, lactose]
  no_nuts: [견과류, 견과, 캐슈넛, 피스타치오, 헤이즐넛, 피칸, 마카다미아, nut, tree nut, cashew, pistachio, hazelnut, pecan, macadamia]
  no_gluten: [글루텐, 밀, gluten, wheat]
  no_soy: [콩, 대두, soy, soya, soybean]
  pantry: [양념, 양념류, 조미료, 기본 재료, seasoning, condiment, staple, pantry, spices]
# Everyday words that name a food only in a list of allergens.
homonyms: {게: no_seafood}
# Ingredients that stand for their whole family whenever they are avoided, and those that do in an allergy.
families: {돼지고기: no_pork, 달걀: no_egg, 우유: no_dairy, 땅콩: no_nuts, 밀가루: no_gluten}
allergens: {새우: no_seafood, 오징어: no_seafood, 바지락: no_seafood, 홍합: no_seafood, 고등어: no_seafood, 연어: no_seafood, 멸치: no_seafood,
  참치: no_seafood, 어묵: no_seafood, 맛살: no_seafood, 굴소스: no_seafood,
  호두: no_nuts, 아몬드: no_nuts, 잣: no_nuts, 치즈: no_dairy}

children: [애, 애들, 애기, 아이, 아이들, 아기, 어린이, 유아, 초등학생, 초딩, 유치원생, 꼬마, kid, child, children, toddler, baby]
packs: [팩, 봉, 봉지, 모, 병, 통, 단, 판, 캔, pack, packs, bag, bags, bottle, bottles, block, blocks, carton, cartons, can, cans, tray, trays]
trays: {판: 30}

# Conditions that no keyword covers. They are put on the quote as not applied.
diets: [할랄, 코셔, 당뇨, 혈압, 저탄, 저당, 저지방, 저칼로리, 키토, 다이어트, 임산부, 임신, 이유식, 유기농, 무농약, 국산, 국내산, 통풍, 신장, 무설탕, 고단백, 페스코,
  halal, kosher, diabetic, diabetes, keto, low carb, low-carb, low fat, low-fat, diet, pregnant, organic, paleo, fodmap, pescatarian, blood pressure]

# What the message as a whole is about.
signals:
  checkout: [주문, 결제, 구매, 살게, 살래, 이걸로 할, 이걸로 해, 이대로 할, 이대로 해, order, check out, checkout, buy it, buy this, buy these, buy them, purchase, i'll take it]
  orders: [주문 내역, 주문 목록, 주문한, 주문했, 내 주문, 제 주문, 주문 취소, 주문을 취소, 주문 조회, 주문 확인, 주문 보여, 주문 상태, 구매 내역,
    orders, order history, order status, ordered, did i order, show my order, see my order, where is my order, where's my order, wheres my order, track my order, check my order, about my order, cancel my order, cancel the order,
    cancel that order, cancel order, last order, latest order]
  cancel: [취소, 철회, 물러, cancel, call off]
  dont: [하지 마, 하지 말, 안 할, 나중에, don't order, do not order, don't cancel, do not cancel, not yet, later]
  show: [장바구니 보, 장바구니 확인, 견적 보, 견적 다시, 보여, 총액, 합계, 얼마, show, total, how much]
  restart: [처음부터, 새로 시작, 초기화, start over, start again, from scratch]
  empty: [비워, 비우, empty, clear the basket, clear my basket, clear the cart, clear my cart, remove everything, delete everything]
  has_rest: [have everything except, have everything but, got everything except, got everything but, have everything else, have all the ingredients except,
    빼고 다 있, 빼고는 다 있, 말고 다 있, 말고는 다 있, 빼고 전부 있, 빼고 모두 있, 제외하고 다 있,
    빼고 나머지는 있, 빼고 나머지는 다 있]
  buys: [need, buy, get me, 사줘, 사 주, 필요]
  delivery: [배송, 배달, deliver, delivered, delivery, shipping]
  cheaper: [싸게, 싼, 저렴, cheaper, cheapest]
  no_budget: [예산 없, 예산은 없, 예산 상관, 예산은 상관, 예산 제한 없, no budget, remove the budget, forget the budget, no limit]
  each: [인당, 명당, per person, per head, each]
  latest: [방금, 최근, 마지막, 아까, last, latest, just, recent]
  all: [전부, 모두, 모든, all]
  change: [으로, 인분로, 늘려, 늘었, 줄여, 줄었, 바꿔, 변경, make it, make that, change, actually, now, instead]

# Words that change nothing in a basket. Any other word is reported as unread.
filler:
  stems: [언제, 조건, 이제, 먹, 드실, 드시, 만들, 끓, 볶아, 요리, 재료, 장보, 장바구니, 봐, 사줘, 사주, 사다, 해줘, 해주, 해먹, 하려, 하고, 할, 주세, 줘, 줄래, 부탁, 준비, 필요, 싶, 좋,
    견적, 예산, 이내, 이하, 미만, 안으로, 안에, 안쪽, 안넘, 넘, 않게, 내로, 내에서, 정도, 까지, 오늘, 내일, 모레, 이번, 다음, 주말, 평일, 월요일, 화요일, 수요일, 목요일, 금요일, 토요일, 일요일,
    아침, 점심, 저녁, 야식, 우리, 저희, 가족, 식구, 부부, 남편, 아내, 와이프, 동생, 여동생, 남동생, 언니, 누나, 오빠, 조카, 손주, 손자, 손녀, 어머니, 아버지, 시어머, 장모, 장인, 첫째, 둘째, 막내, 여자친구, 남자친구, 동료, 심해, 심하, 심합, 생겼, 엄마, 아빠, 부모님, 시부모, 오셔, 오시, 온다, 와서, 할머니, 할아버지, 친구, 손님, 어른, 성인, 사람, 인분, 인원, 혼자, 같이, 함께, 둘이, 셋이, 넷이,
    그리고, 그럼, 그냥, 그러면, 근데, 아니, 이미, 집에, 냉장고, 다시, 이대로, 이걸, 그걸, 이거, 그거, 조금, 너무, 제일, 가장, 맛있, 안녕, 감사, 고마, 고맙, 반가, 돼, 되, 있, 맞춰, 올려, 내려, 제품, 상품, 브랜드,
    건데, 거야, 거예, 거에, 거라, 합니, 했으면, 입니, 이에요, 잠깐, 개로, 메뉴, 음식, 사실, 아직, 지금, 진행]
  words: [장, 좀, 사, 살, 해, 한, 거, 것, 걸, 건, 게, 수, 안, 원, 명, 분, 인, 개, 다, 또, 총, 꼭, 잘, 및, 나, 저, 제, 내, 난, 전, 주, 아, 참, 네, 응, 맛, 딸, 아들, 용, 때, 날, 밤, 뭐, 이, 그, 둘, 셋, 넷,
    a, an, the, i, i'm, im, i'd, i'll, i've, we, we're, we've, we'll, we'd, me, my, our, us, you, your, it, it's, its, that, that's, this, these, them, they, they're, he, she, he's, she's, his, her,
    is, are, am, be, was, will, would, can, could, should, do, does, to, for, of, on, in, at, by, with, and, or, but, so, if, as, from, up, about, around, than, who, what, what's, how, non, first, there, any, some,
    please, pls, thanks, thank, hi, hello, hey, ok, okay, yes, oh, wait, sorry, good, great, looks, very, really, only, both, one, ones, bit, little, much, again, anymore, then, out, go, ahead, way,
    want, wants, need, needs, like, love, get, buy, shop, shopping, make, making, cook, cooking, eat, eating, having, feed, serve, serves, prepare, give, help, let's, lets, put, place, set, use, going, raise, lower, increase, reduce,
    ingredients, ingredient, groceries, grocery, stuff, thing, things, condition, actually, all, now, everything, basket, cart, quote, list, recipe, dish, meal, food, brand, product, size, dinner, lunch, breakfast, supper,
    anything, when, coming, joining, people, ppl, pax, person, persons, servings, serving, portions, adults, adult, guests, family, friends, friend, wife, husband, partner, son, sons, daughter, daughters, sister, brother, niece, nephew, cousin, aunt, uncle, mother, father, grandma, grandpa, girlfriend, boyfriend, roommate, guest, someone, him, their, has, gets, gives, give, severe, severely, just, btw, mom, mum, dad, parents, myself, alone,
    budget, won, krw, under, within, below, less, max, most, over, today, tonight, tomorrow, weekend, next, week, night, evening, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  endings: [은, 는, 이, 가, 을, 를, 도, 로, 으로, 에, 에서, 서, 랑, 이랑, 하고, 요, 만, 의, 야, 데, 인데]
