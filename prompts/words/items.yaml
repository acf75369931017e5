# How a message speaks of the things in a list. An English word matches in the plural too, and a Korean one that ends in a hyphen with any ending.

# What can be said of a thing. The longest cue wins, so "빼지 마" is never "빼". An assistant's alias of the same name adds to a list.
cues:
  allergy: [알레르기-, 알러지-, 알레르지-, 알레르기 있-, 알레르기가 있-, 알러지 있-, 알러지가 있-, 불내증-, allergy, allergies, allergy to, allergies to, allergic, allergic to,
    alergic to, intolerant, intolerant to, intolerance, intolerance to]
  unsafe: [못 먹-, 못 드-, 먹으면 안-, 두드러기-, 먹으면 큰일-, 아나필락시스-, sensitive to, reaction to, hives, anaphylaxis, anaphylactic, anaphylactic to, mustn't eat,
    must not eat, can't eat, cant eat, cannot eat, can't have, cannot have, can't handle, can't take, can't do, react, reacts, reaction,
    no longer eat, can no longer have]
  never: [안 먹-, 안 드-, don't eat, dont eat, doesn't eat, do not eat, does not eat, nobody eats, no one eats, none of us eat, none of us eats,
    neither of us eats, never eat, never eats]
  avoid: [없이-, 없는-, 없게-, 빼고-, 뺀-, 제외-, 외에-, 이외-, 밖에-, anything but, 안 들어-, 안 넣-, 넣지 마-, 넣지 말-, 넣지 않-, 싫-, 안 좋아-, 안 돼-, 안 됩-, 프리-, 금지-, 별로-, 없어도-, 안 괜찮-, 괜찮지 않-, is not fine,
    are not fine, is not ok, are not ok, isn't ok, aren't ok, is not okay, are not okay, "no", none, nothing, without, w/o, free, avoid, except,
    everything but, hate, hates, dislike, don't like, doesn't like, don't want, dont want, do not want, but no, apart from, other than, except for,
    can't stand]
  remove: [out, "off", scrap, ditch, 빼-, 뺄-, 삭제-, 지워-, 취소-, 필요 없-, 안 사-, 안 살-, 사지 마-, remove, drop, delete, skip, cancel, take out, take off, leave out, hold the, no more,
    don't need, dont need, do not need, no need for, leave off, get rid of, 없애-, 안 넣어도-]
  not: [아니야-, 아니에요-, 아니었-, 아니래-, 아닙-, 아냐-, 아님-, 지 마-, 지 말-, 지 않-, not, no longer, isn't, aren't, don't, dont, doesn't, doesnt, didn't, can't, cannot,
    won't, shouldn't, never]
  have: [있어-, 있으-, 있고-, 있는-, 있습-, 있음-, 있네-, 있다-, 있거든-, 남았-, 남아-, 샀-, have, has, got, own, at home, already, 있는데-, 사둔-, 사놨-, 사 놓-, left over, bought,
    have got, 집에 많-, 따로 사-, 따로 살-, in the fridge, in the freezer, in the pantry, in the cupboard]
  rest: [the rest, everything else, 나머지-, 나머진, 다른 건, 다른 거는, 다른 것은]
  have_rest: [don't need anything, dont need anything, have everything else, got everything else, have everything, got everything, have the rest, 다 있-, 전부 있-, 모두 있-, 나머지는 있-, 나머지는 다 있-]
  lack: [ran out, run out, ran out of, run out of, 없어-, 없네-, 없고-, 없습-, 없음-, 없대-, 없는데-, 없으니-, 이제 없어-, 떨어졌-, 떨어져-, don't have, dont have, doesn't have, does not have, have no, has no, got no,
    haven't got, do not have, nobody has, no one has, none of us has, none of us have, out of]
  keep: [안 빼-, 빼지 마-, 빼지 말-, 그대로-, 그대로 두-, 그대로 둬-, 남기-, 남겨-, 없으면 안 돼-, 없으면 안 됩-, 있어야-, keep]
  instead: [대신-, 말고-, 아니고-, 아니라-, instead of, rather than, in place of]
  swap: [바꿔-, 바꾸-, 바꿀-, 변경-, 교체-, 다른-, swap, replace, change, switch, different, other, instead]
  add: [추가-, 더-, 넣어-, 넣고-, 넣은-, 담아-, 담고-, 도 사-, 도 같이-, 도 해-, 도 할-, 도 만들-, 도 먹-, 도 필요-, 도 줘-, 도 주-, add, extra, more, another, put back, back,
    throw in, put, include, plenty of, lots of, 넉넉-, 듬뿍-, 많이 넣-, 넣자-, 담자-, 담을-, 넣을-]
  also: [also, but also, plus, too, as well]
  want: [사면-, 있으면 돼-, 있으면 되-, 있으면 됩-, 있으면 될-, 주세요, 줘, 살게-, 살래-, need, all i need, all we need, want, would like, i'd like, we'd like,
    can i have, could i have, can we have, could we have, i'll have, buy, get, get me, order, use, 사줘-, 사 주-, 사고-, 사야-, 사자-, 필요-]
  fine: [괜찮-, 상관 없-, 잘 먹-, 먹어도 돼-, 먹어도 되-, 먹어도 됩-, 먹을 수 있-, 문제 없-, is fine, are fine, is ok, are ok, is okay, are okay, no allergy, no allergies,
    can eat, can handle, don't mind, fine with, ok with, okay with, i have no problem with, no problem with, not a problem]
  forget: [forget, never mind, ignore, take back, doesn't matter, remove the allergy, allergy is gone, 알레르기 취소-, 알레르기는 취소-, 알러지 취소-, 조건 취소-, 조건은 취소-,
    해제-, 조건 빼-, 조건은 빼-, 신경 안 써-]
  asks: [있나-, 있습니까-, 팔아-, 파나-, do you have, do you sell, have you got]
  # What is said of one thing does not carry past these to the next.
  but: [but, though, although, however, whereas, while, love, loves, likes, prefer, 는데-, 은데-, 한데-, 근데-, 지만-, 반면-, 좋아-, 먹고 싶-]
  # These make an exception to what the customer has: "I have garlic but no tofu".
  except: [but, not, but not, but no, except, except for, apart from, other than, 빼고-, 말고-, 제외-, 외에-, 이외-, 밖에-]
  # English words that follow their thing, as all Korean ones do.
  trailing: [in the fridge, in the freezer, in the pantry, in the cupboard, out, "off", ran out, run out,
    hives, is not fine, are not fine, is not ok, are not ok, isn't ok, aren't ok, is not okay, are not okay, allergy, allergies, intolerant,
    intolerance, free, at home, too, as well, back, is fine, are fine, is ok, are ok, is okay, are okay, left over, not a problem]
  again: [back, put back, 다시, 도로]
  # Beside one of these, nothing is taken to be safe.
  doubt: [if, whether, unless, not sure, don't think, nobody, no one, maybe, 는지-, 은지-, 을까-, 없으면-, 있으면-]
  # One of each, with a turning link between them, says that a thing is essential: "I can't do without it".
  cannot: [안 돼-, 안 됩-, 못 먹-, not, never, don't, dont, can't, cannot, won't, can't do, can't eat, can't have, cannot eat, cannot have]
  lacking: [없이-, 빼-, without, w/o]
  factor: [double, twice, triple, halve, 두 배-, 세 배-]
  children: [애, 애들, 애기, 아이, 아이들, 아기, 어린이, 유아, 초등학생, 초딩, 유치원생, 꼬마, kid, child, children, toddler, baby]
factors: {double: 2, twice: 2, triple: 3, halve: 0.5, 두배: 2, 세배: 3}
turning_links:
  en: ["", do, live, go, cook, make it, do it, it, manage]
  ko: [는, 면]

# The cues that give a thing its role. Of two in the same words, the first counts.
roles: [allergy, unsafe, never, avoid, remove, not, instead, have_rest, have, lack, keep, swap, also, add, want, fine, forget, asks]
# What a cue says when it is denied.
denied: {allergy: fine, fine: avoid, want: avoid, add: remove, have: lack, remove: keep, forget: keep, swap: keep}
# A tool with one of these words in its name takes the things that have one of these roles.
tools:
  - {words: [allergy, allergen, allergic], roles: [allergy, unsafe]}
  - {words: [add, put], roles: ["", add, also, want, lack]}
  - {words: [remove, delete, drop], roles: [remove, avoid, instead]}
  - {words: [swap, replace, substitute], roles: [swap]}
  - {words: [have, own], roles: [have]}

# What follows a number, by its usual name. A measure says how much, and a counter how many.
measures:
  g: [g, gram, grams, 그램]
  kg: [kg, kilo, kilos, kilogram, kilograms, 킬로, 킬로그램]
  ml: [ml, cc, millilitres, milliliters, 밀리리터]
  l: [l, litre, litres, liter, liters, 리터]
  lb: [lb, lbs, pound, pounds]
  oz: [oz, ounce, ounces]
counters:
  ea: [ea, pc, pcs, piece, pieces, 개, 개입, 구, 알]
  pack: [pack, packs, packet, packets, block, blocks, loaf, loaves, jar, jars, tub, tubs, head, heads, 팩, 모, 망, 송이, 포기, 마리, 묶음]
  bag: [bag, bags, 봉, 봉지]
  bottle: [bottle, bottles, 병]
  box: [box, boxes, 박스, 상자]
  bunch: [bunch, bunches, 단]
  can: [can, cans, 캔]
  carton: [carton, cartons, 통]
  cup: [cup, cups, 잔]
  tray: [tray, trays, 판]
  times: [times, 배]
  people: [인분, 명, 인, 분, 사람, 식구, people, person, ppl, pax, of us, servings, serving, portions, adults, adult, guests]

# What may stand between two things of a list, between a negation and what it denies, and between a thing and its amount.
joiners: [이랑, 랑, 하고, 와, 과, 이나, 및, 그리고, 또는, and, or, nor, ",", "/", "&"]
links: [a, an, any, the, my, his, her, really, actually, even, to, 은, 는, 이, 가, 을, 를, 도, 만, 하, 이제, 사실, 전혀]
amount_links: [of, as, much, many, the, more, extra, to, x, ×, 은, 는, 을, 를, 도, 만]
# Between a thing and a verb that orders, these ask for something else than more of it.
not_more: [something, less, fewer, 덜, 적게, 조금만, 살짝만]
continuing: [and, 그리고]
speakers: [i, we]
# Beside a verb that buys, these say that the customer will see to it.
selves: [myself, ourselves, 제가, 내가, 직접]
buying: [사, 살]
# These offer two things for one place.
alternatives: [or, 나, 이나, 또는, 아니면]
# These mark an indirect question. In English they do so after a verb of finding out, and an adverb may stand in it.
embedding: [if, whether, 는지]
finding_out: [check, see, look, ask, know, sure, remember, wonder]
lasting: [still, even, actually]
ones: [a, an, 한]
subjects: [은, 이, 만]
portions: [인분]
too: 도
only: 만
# After an allergy is denied, these lead up to the one that does hold.
restricting: [only, just]
# A cue that starts with one of these leaves nothing else to buy.
exhaustive: [all i, all we]
# These stand in for an allergy that has just been named: "I'm not, but my son is".
auxiliaries: [am, is, are, do, does, has, have]
total: [로, 으로]  # after an amount, these make it the new total
# What may describe an allergy or what it is to, and how a Korean word that is no thing ends.
qualifiers: [all, some, most, raw, also, both, very, quite, severe, severely, serious, seriously, slight, slightly, badly, highly, 심한, 심하게, 심각한, 약한,
  약간, 조금, 좀, 살짝, 절대, 전혀, 아예, 잘, 다, 모든, 생, 전, 난, ":"]
not_nouns: [다, 요, 니, 데, 로, 서, 게, 터, 면, 가, 는, 은, 이, 고, 까, 테]
# What says what an order is for, and where a thing at home is. English words lead up to it, and Korean ones end it.
purposes: [for, to, 게, 려고, 용]
whereabouts: [in, from, left, 에서, 집에, 고에]
# These describe how someone is, and not where a thing came from.
describing: [한, 인, 는]
# What may open a command, and what follows its verb only if something is to be fetched.
openers: [please, and, also, oh, just, can, could, you]
fetching: [me, us, in, some]
# What tells how a thing was, and what shows that it may have done something to someone.
recalling: [was, were, 더라, 더군, 던데]
eaters: [me, him, her, us, them, my, his, our, for, why, 먹, 드시, 드셨, 때문, 한테, 에게]
# In English, what leads up to the thing that takes another's place.
towards: [for, to, with]
# These say that what was believed is not so.
believing: [thought, assumed, 줄 알았]
