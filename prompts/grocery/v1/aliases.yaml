# What customers say to the shop. An English word matches in the plural too, and a Korean one that ends in a hyphen with any ending.
# The longest alias wins. The families of food are in ../words.yaml, since the tools read them too.
aliases:
  # Beside the cues that every assistant has
  have_rest: [have all the ingredients, remove everything, delete everything]

  # Intents
  person: [human, real person, agent, operator, to a person, talk to someone, speak to someone, 상담원, 상담사]

  # Conditions
  not_spicy: [안 맵-, 안 매운-, 안 매웠-, 안 매워-, 맵지 않-, 맵지는 않-, 덜 맵-, 덜 매운-, 순한-, 순하-, 맵찔-, 매우면 안-, 너무 매워-, mild, milder, non-spicy, less spicy, too spicy]
  spicy: [맵게-, 매운-, 매워도-, 매콤-, 얼큰-, 칼칼-, spicy, spicier, spice]
  soft: [부드러-, 부드럽-, 씹기 편-, 씹기 쉬-, 말랑-, soft, easy to chew, tender]
  low_sodium: [저염-, 싱겁-, 덜 짜-, 안 짜-, 짜지 않-, 저나트륨-, low sodium, low-sodium, low salt, low-salt, less salt, less salty]
  vegetarian: [채식-, 베지테리언-, vegetarian, vegetarians, veggie, meatless]
  vegan: [비건-, 완전 채식-, vegan, vegans, plant-based, plant based]
  no_pork: [할랄-, 코셔-, halal, kosher]
  no_gluten: [셀리악-, celiac, coeliac]
  no_dairy: [유당-, 락토 프리-, lactose intolerant, lactose intolerance]
  # No keyword covers these, so the quote shows them as not applied.
  special_diet: [할랄-, 코셔-, 당뇨-, 혈압-, 저탄-, 저당-, 저지방-, 저칼로리-, 키토-, 다이어트-, 임산부-, 임신-, 이유식-, 유기농-, 무농약-, 국산-, 국내산-, 통풍-, 신장-, 무설탕-, 고단백-, 페스코-, halal,
    kosher, diabetic, diabetes, keto, low carb, low-carb, low fat, low-fat, diet, pregnant, organic, paleo, fodmap, pescatarian, blood pressure]

  # What the message as a whole is about
  place_order: [주문-, 결제-, 구매-, 살게-, 살래-, 이걸로 할-, 이걸로 해-, 이대로 할-, 이대로 해-, order, check out, checkout, buy it, buy this, buy these, buy them, purchase,
    i'll take it, put it through]
  past_orders: [주문 내역-, 주문 목록-, 주문한-, 주문했-, 내 주문-, 제 주문-, 주문 취소-, 주문을 취소-, 주문 조회-, 주문 확인-, 주문 보여-, 주문 상태-, 구매 내역-, orders, order history,
    order status, ordered, did i order, show my order, see my order, where is my order, where's my order, wheres my order, track my order,
    check my order, about my order, cancel my order, cancel the order, cancel that order, cancel order, last order, latest order]
  call_off: [주문 취소-, 주문을 취소-, cancel my order, cancel the order, cancel that order, cancel order,
    취소-, 철회-, 물러-, cancel, call off]
  happened: [did, was, were, has, went, go through, gone through, placed, confirmed, is my, is the, is it, 됐-, 되었-, 된 거-, 된 건-, 들어갔-, 들어간-, 완료-]
  not_yet: [don't order, do not order, yet, 안 할-, 나중에-, not yet, later]
  show: [장바구니 보-, 장바구니 확인-, 견적 보-, 견적 다시-, 보여-, 총액-, 합계-, 얼마-, show, total, how much]
  restart: [처음부터-, 새로 시작-, 초기화-, start over, start again, from scratch]
  empty: [비워-, 비우-, empty, clear the basket, clear my basket, clear the cart, clear my cart, remove everything, delete everything]
  delivery: [배송-, 배달-, deliver, delivered, delivery, shipping]
  cheaper: [싸게-, 싼-, 저렴-, cheaper, cheapest]
  no_budget: [예산 없-, 예산은 없-, 예산 상관-, 예산은 상관-, 예산 제한 없-, no budget, remove the budget, forget the budget, no limit]
  adults: [어른, 성인, adult, grown-up]
  each: [인당-, 명당-, per person, per head, each]
  latest: [방금-, 최근-, 마지막-, 아까-, last, latest, just, recent]
  all: [전부-, 모두-, 모든-, all]
  change: [늘려-, 늘었-, 줄여-, 줄었-, 바꿔-, 변경-, make it, make that, change, actually, now, instead, 인분으로-, 명으로-]
  rethink: [actually, on second thought, 아니다, 그냥, 차라리]
  # These change nothing in a basket.
  small_talk: [동안-, 안 될까-, 안 되나-, 넘으면 안 돼-, 넘지 않-, 안 넘-, 장 봐-, 장 보-, 장 볼-, 장 좀-, 만들-, 끓이-, 끓일-, 끓여-, 볶아-, 먹을-, 먹으려-, 먹고-, 먹자-, 먹는-, 먹어-, 먹게-, 먹기-, 드실-, 드시-, 오셔-, 오시-,
    오신-, 온다-, 온대-, 와서-, 와요-, 맛있-, 맞춰-, 올려-, 내려-, 심해-, 심하-, 심한-, 심합-, 생겼-, 생각-, 맞다-, 아니-, 아뇨-, after all, in all]
