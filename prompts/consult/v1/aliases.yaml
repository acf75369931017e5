# What customers call things. Where two entries overlap in a message, the longer one counts.
# The names of procedures, areas, clinics and doctors come from the catalogue.
aliases:
  # Intents
  book: [book, booking, reserve, reservation, appointment, schedule, request, sign me up, 예약, 신청]
  requests: [did i book, have i booked, i booked, i have booked, my booking, my request, my appointment, my reservation, 내 예약, 제 예약, 예약 내역, 예약 확인, 예약 조회, 예약했, 예약한,
    신청 내역, 신청한]
  person: [human, real person, agent, operator, 상담원, 상담사]

  # What can be searched for
  review: [review, reviews, testimonial, feedback, rating, experiences, people say, patients say, others say, people think, 후기, 리뷰, 평이, 평가, 평점, 평판]
  doctor: [dr, doctor, doctors, surgeon, dermatologist, physician, specialist, who works, who does, who performs, 의사, 원장, 원장님, 의료진, 전문의, 선생님]
  menu: [menu, package, deal, price list, 메뉴, 패키지, 상품, 가격표]
  price: [price, prices, pricing, cost, how much, charge, fee, cheap, affordable, 가격, 가격대, 비용, 얼마, 얼마예요, 얼마야, 얼마인, 금액, 저렴한, 저렴하, 싼 곳, 싼 데]
  clinic: [clinic, clinics, hospital, place, where, somewhere, near me, dermatology, other clinics, other places, 다른 곳, 다른 데, 다른 병원, 병원, 클리닉, 의원, 피부과, 성형외과, 어디, 어디서, 하는 곳, 하는 데, 되는 곳, 되는 데, 곳]
  clinic_kind: [clinic, dermatology, plastic surgery, hospital, 의원, 피부과, 성형외과, 클리닉]
  procedure: [procedure, treatment, other options, 시술, 다른 방법]
  other_ways: [anything else, other options, other ways, alternative, 다른 방법, 다른 시술, 대안]
  address: [address, where is it, where are they, 주소, 위치, 어디에 있, 어디 있]
  explain: [what is, what's, what are, explain, difference, differ, compare, vs, versus, risk, risky, side effect, hurt, pain, painful, safe, how long, how does,
    lasts, last longer, 뭐예요, 뭐야, 뭔가요, 뭔지, 뭐에요, 무엇, 설명, 차이, 차이점, 비교, 부작용, 위험, 통증, 아프, 아파, 아픈, 안전, 얼마나, 효과, 유지, 지속, 오래 가]
  downtime: [downtime, recover, recovery, recovery time, recovery period, 다운타임, 회복, 회복 기간]

  # Wishes
  anywhere: [anywhere, any area, any location, any place, all areas, wherever, 어디든, 어디라도, 아무 데, 아무 곳, 전국, 지역 상관 없, 지역은 상관 없, 지역 무관, 지역 전체]
  elsewhere: [outside, besides, any area but, 이외, 외에, 외 지역, 밖에서]
  other_area: [another area, other area, different area, other location, different location, another neighbourhood, another neighborhood, 다른 지역, 다른 동네]
  other_place: [seoul, busan, incheon, daegu, daejeon, gwangju, ulsan, suwon, jeju, sejong, ilsan, pangyo, sinsa, cheongdam, seocho, yeoksam, sinchon, itaewon, jongno, mapo, yeouido,
    seongsu, nowon, mokdong, haeundae, jeonju, cheongju, cheonan, changwon, pohang, tokyo, london, new york, 서울, 부산, 인천, 대구, 대전, 광주, 울산, 수원, 제주, 제주도, 세종, 일산, 판교, 신사, 신사동, 신사역,
    청담, 청담동, 서초, 역삼, 신촌, 이태원, 종로, 마포, 여의도, 성수, 노원, 목동, 해운대, 전주, 청주, 천안, 창원, 포항]
  budget: [budget, spend, pay, afford, max, tops, under, 예산, 최대]
  any_price: [no limit, no budget, no cap, no price limit, no budget limit, any price, any budget, unlimited, money is no object, price doesn't matter, budget doesn't matter,
    cost doesn't matter, price is no issue, 제한 없, 예산 상관 없, 예산은 상관 없, 가격 상관 없, 가격은 상관 없, 금액 상관 없, 비용은 상관 없, 예산 무관, 가격 무관, 얼마든]
  indifferent: [don't mind, don't care, don't know, doesn't matter, whatever, dunno, no idea, not sure, no preference, any, either, skip, 상관 없, 아무거나, 모르겠, 몰라요, 몰라, 안 정했]
  female: [female, female doctor, woman doctor, women doctor, lady doctor, a woman, 여의사, 여자 의사, 여성 의사, 여자 원장, 여자 원장님, 여원장님, 여자 선생님, 여자분, 여자만, 여자로, 여성만]
  male: [male, male doctor, a man, 남자 의사, 남성 의사, 남자 원장, 남자 원장님, 남자 선생님, 남자분, 남자만, 남자로, 남성만]
  surgery: [surgery, surgical, operation, knife, 수술, 칼 대는 거, 칼 대는 건]
  injection: [injection, injectable, needle, 주사, 바늘]
  not_surgery: [non-surgical, non-invasive, scared of surgery, afraid of surgery, 비수술, 수술은 무서, 수술은 무섭, 수술이 무서, 수술 무서, 수술은 부담, 수술은 좀, 수술하기 싫]

  # Moving about
  back: [go back, back to, previous, 뒤로, 이전, 돌아가, 돌아갈]
  restart: [start over, start again, something else, another concern, different concern, 처음부터, 처음으로, 다른 고민]
  more: [more, next page, any others, what else, other clinics, other places, 더 보기, 더 보여, 더 볼래, 더 볼게, 더 없, 더 있, 다음 페이지, 다음 거, 다른 곳, 다른 데, 다른 병원]
  there: [there, they, them, their, that clinic, this clinic, that place, this place, same clinic, same place, 거기, 거기서, 여기, 여기서, 그 병원, 이 병원, 그곳]
  instead: [instead, actually, rather, meant, sorry, switch, make it, make that, what about, how about, same for, 아니, 말고, 대신, 어때요, 어때]
  cheapest: [cheapest, cheaper, lowest, least expensive, 제일 싼, 가장 싼, 더 싼, 제일 저렴한, 가장 저렴한, 더 저렴한, 최저가]
  last: [last one, last clinic, last menu, 마지막]
  withdraw: [cancel, cancellation, withdraw, delete, call off, remove my booking, remove my request, drop my booking, 취소, 철회, 삭제]
  move: [change, move, reschedule, postpone, 변경, 바꾸, 바꿔, 바꿀, 옮겨, 옮기, 미루, 미뤄]
  thanks: [thanks, thank you, thx, bye, goodbye, that's all, 고마워, 고맙습, 감사합, 감사해, 수고, 안녕히]
  # These ask for nothing.
  chatter: [고민, concern, yet, 아직, 근데, 데로, day, speak, 하나요, 계세요, 계신, 때문, 많이, 둘 다, 둘 중, show, find, search, read, mention, live, by the way, offer, done, option, available, consultation, consult, visit, who, which, what, how, list, station, area, i'm a woman, i'm a man, i'm female, i'm male,
    살아요, 살고, 사는데, 알아보, 알아봐, 찾고, 찾아, 궁금, 상담, 방문, 지역, 어떤, 어느, 누구, 어떻게, 맞고, 맞을, 맞으려, 맞는, 보여, 생각]

  # What is asked for and will not be done. Each has its sentence in `consult.remarks`.
  wants_ranking: [best, top, recommend, recommendation, any good, good clinic, good doctor, good place, better, famous, popular, should i choose, should i pick, should i go, would you choose,
    would you pick, 추천, 잘하는, 잘해, 최고, 1위, 유명한, 제일 좋, 가장 좋, 제일 나은, 어디가 좋, 뭐가 좋, 뭐가 더 좋, 뭐가 나, 어디가 나, 더 나은, 더 나아, 인기]
  wants_diagnosis: [do i have, diagnose, diagnosis, what's wrong, what is wrong, what's causing, what is causing, is this cancer, is it cancer, is this normal, is it normal, is it infected,
    why do i, why is my, why are my, why does my, 진단, 무슨 병, 원인, 왜 이런, 왜 이래, 왜 그런, 왜 생기, 기미인가, 정상인가, 병인가, 암인가, 염증인가]
  wants_clearance: [pregnant, pregnancy, breastfeeding, nursing, allergy, allergic, diabetes, diabetic, blood thinner, warfarin, accutane, isotretinoin, medication, keloid, underage, minor,
    임신, 임산부, 수유, 알레르기, 알러지, 당뇨, 고혈압, 복용, 약 먹고, 약을 먹, 켈로이드, 미성년, 중학생, 고등학생]
  wants_summary: [summary, summarise, summarize, sum up, overall, gist, 요약, 정리해]
  other_condition: [open, weekend, evenings, late, parking, english, japanese, chinese, insurance, instalment, installment, discount, certified, 주말, 야간, 늦게, 주차, 영어, 일본어, 중국어,
    보험, 할부, 할인, 이벤트]
  other_filter: [years of experience, years experience, experienced, veteran, senior, approved, fda, nearest, closest, most expensive, priciest, sort, sorted, star, top rated, highest rated, best rated, negative, positive, worst, bad ones, good ones,
    경력, 베테랑, 허가, 승인, 정품, 가까운 순, 비싼 순, 제일 비싼, 정렬, 별점, 평점 높, 평점 좋, 평점 낮, 평점 순, 나쁜, 안 좋은, 부정적]
  # A word under `doctor` or `clinic` that means only some of them belongs here too.
  speciality: [dermatology, plastic surgery, dermatologist, surgeon, specialist, 피부과, 성형외과, 전문의]
  contact: [phone number, contact number, contact details, website, homepage, 전화번호, 연락처, 홈페이지]
