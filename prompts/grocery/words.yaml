# The words that both the chat and the tools read. The chat's own are in v1/aliases.yaml. A hyphen marks a Korean stem.

# How a food that is ruled out is worded on the quote. Each holds a cue of ../words/items.yaml, by which the tools know it.
wording:
  allergy: {en: "allergic to {food}", ko: "{food} 알레르기"}
  unsafe: {en: "can't eat {food}", ko: "{food} 못 먹음"}
  never: {en: "does not eat {food}", ko: "{food} 안 먹음"}
  avoid: {en: "no {food}", ko: "{food} 빼고"}
chilli: {en: chilli, ko: 고추}  # what an allergy to spicy food is to
no_prices: state no price, since only a quote has the shop's prices  # for the model's one repair

# Families of food, under the condition that rules them out.
groups:
  vegetarian: [고기, 육류, meat]
  no_pork: [돼지]
  no_seafood: [해산물, 해물, 생선, 갑각류, 조개, 조개류, 어패류, 꽃게, 굴, 전복, 문어, 낙지, 랍스터, 가재, 가리비, 대게, 등푸른 생선, 젓갈,
    seafood, fish, shellfish, crab, crustacean, mollusc, mollusk, lobster, oyster, scallop, octopus, cod]
  no_egg: [난류, 알류]
  no_dairy: [유제품, dairy, lactose]
  no_nuts: [견과류, 견과, 캐슈넛, 피스타치오, 헤이즐넛, 피칸, 마카다미아, nut, tree nut, cashew, pistachio, hazelnut, pecan, macadamia]
  no_gluten: [글루텐, 밀, gluten, wheat]
  no_soy: [콩, 대두, soy, soya, soybean]
  pantry: [양념, 양념류, 조미료, 기본 재료, seasoning, condiment, staple, pantry, spices]
# The words for a whole family. Any other takes back only the allergy to that food.
wholes: [해산물, 해물, 어패류, seafood, 유제품, dairy, 견과류, 견과, nut]
# These are one creature each, so only an allergy to it puts its family at risk.
species: [꽃게, 굴, 전복, 문어, 낙지, 랍스터, 가재, 가리비, 대게, crab, lobster, oyster, scallop, octopus, cod]
# Words of one syllable that still name a family.
short_families: [떡]
# Everyday words that name a food only in a list of allergens.
homonyms: {게: no_seafood}
# Ingredients that stand for their whole family whenever they are avoided, and those that do in an allergy.
families: {돼지고기: no_pork, 달걀: no_egg, 우유: no_dairy, 땅콩: no_nuts, 밀가루: no_gluten}
allergens: {새우: no_seafood, 오징어: no_seafood, 바지락: no_seafood, 홍합: no_seafood, 고등어: no_seafood, 연어: no_seafood, 멸치: no_seafood,
  참치: no_seafood, 어묵: no_seafood, 맛살: no_seafood, 굴소스: no_seafood,
  호두: no_nuts, 아몬드: no_nuts, 잣: no_nuts, 치즈: no_dairy}

# The last word of a name that people leave off.
heads: [noodles, leaves, seeds, mushroom]
trays: {판: 30}

# Words that change nothing in a basket, besides those that any request may hold.
filler:
  stems: [언제, 조건, 이제, 먹, 드실, 드시, 만들, 끓, 볶아, 요리, 재료, 장보, 장바구니, 봐, 사줘, 사주, 사다, 해줘, 해주, 해먹, 하려, 하고, 할, 주세, 줘, 줄래, 부탁, 준비, 필요, 싶, 좋, 견적, 예산, 이내, 이하, 미만,
    안으로, 안에, 안쪽, 안넘, 넘, 않게, 내로, 내에서, 정도, 까지, 오늘, 내일, 모레, 이번, 다음, 주말, 평일, 월요일, 화요일, 수요일, 목요일, 금요일, 토요일, 일요일, 아침, 점심, 저녁, 야식, 우리, 저희, 가족, 식구, 부부, 남편,
    아내, 와이프, 동생, 여동생, 남동생, 언니, 누나, 오빠, 조카, 손주, 손자, 손녀, 어머니, 아버지, 시어머, 장모, 장인, 첫째, 둘째, 막내, 여자친구, 남자친구, 동료, 심해, 심하, 심합, 생겼, 엄마, 아빠, 부모님, 시부모, 오셔, 오시,
    온다, 와서, 할머니, 할아버지, 친구, 손님, 어른, 성인, 사람, 인분, 인원, 혼자, 같이, 함께, 둘이, 셋이, 넷이, 그리고, 그럼, 그냥, 그러면, 근데, 아니, 이미, 집에, 냉장고, 다시, 이대로, 이걸, 그걸, 이거, 그거, 조금, 너무, 제일,
    가장, 맛있, 안녕, 감사, 고마, 고맙, 반가, 돼, 되, 있, 맞춰, 올려, 내려, 제품, 상품, 브랜드, 건데, 거야, 거예, 거에, 거라, 합니, 했으면, 입니, 이에요, 잠깐, 개로, 메뉴, 음식, 사실, 아직, 지금, 진행, 내외, 식사, 도시락,
    거요, 거든, 같아, 이네, 많이]
  words: [leave, lots, loads, plenty, 장, 좀, 사, 살, 해, 한, 거, 것, 걸, 건, 게, 수, 안, 원, 명, 분, 인, 개, 다, 또, 총, 꼭, 잘, 및, 나, 저, 제, 내, 난, 전, 주, 아, 참, 네, 응, 맛, 딸, 아들, 용, 때, 날, 밤, 뭐, 이, 그, 둘,
    셋, 넷, a, an, the, i, i'm, im, i'd, i'll, i've, we, we're, we've, we'll, we'd, me, my, our, us, you, your, it, it's, its, that, that's, this,
    these, them, they, they're, he, she, he's, she's, his, her, is, are, am, be, was, will, would, can, could, should, do, does, to, for, of, "on",
    in, at, by, with, and, or, but, so, if, as, from, up, about, around, than, who, what, what's, how, non, first, there, any, some, please, pls,
    thanks, thank, hi, hello, hey, ok, okay, "yes", oh, wait, sorry, good, great, looks, very, really, only, both, one, ones, bit, little, much,
    again, anymore, then, out, go, ahead, way, want, wants, need, needs, like, love, get, buy, shop, shopping, make, making, cook, cooking, eat,
    eating, having, feed, serve, serves, prepare, give, help, let's, lets, put, place, set, use, going, raise, lower, increase, reduce, ingredients,
    ingredient, groceries, grocery, stuff, thing, things, condition, actually, all, now, everything, basket, cart, quote, list, recipe, dish, meal,
    food, brand, product, size, dinner, lunch, breakfast, supper, anything, when, coming, joining, people, ppl, pax, person, persons, servings,
    serving, portions, adults, adult, guests, family, friends, friend, wife, husband, partner, son, sons, daughter, daughters, sister, brother, niece,
    nephew, cousin, aunt, uncle, mother, father, grandma, grandpa, girlfriend, boyfriend, roommate, guest, someone, him, their, has, gets, gives,
    severe, severely, just, btw, mom, mum, dad, parents, myself, alone, budget, won, krw, under, within, below, less, max, most, over, today, tonight,
    tomorrow, weekend, next, week, night, evening, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  endings: [은, 는, 이, 가, 을, 를, 도, 로, 으로, 에, 에서, 서, 랑, 이랑, 하고, 요, 만, 의, 야, 데, 인데]
