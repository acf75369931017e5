# How the name of a parameter or field relates to the words that people use for it. English words are dictionary forms.

# A parameter with one of a group's words in its name is also known by the others.
synonyms:
  # The first group is for a head count.
  - [people, person, individual, folks, member, adult, guest, traveler, traveller, passenger, rider, attendee, diner, seat, ticket, party, pax, ppl, group, of us, 명, 인원, 사람, 분, 장, 자리]
  - [check in, checkin, arrive, arrival, 체크인, 입실]
  - [check out, checkout, 체크아웃, 퇴실]
  - [depart, departure, leave, outbound, 출발]
  - [return, back, drop off, dropoff, drop, 반납, 돌아]
  - [pick up, pickup, pick, collect, 픽업, 수령]
  - [recipient, payee, receiver, beneficiary, 받는]
  - [day, night, 박, 일]
  - [bed, bedroom, br, 침실]
  - [bath, bathroom, 욕실, 화장실]
  - [room, 방, 객실]
  - [rating, rate, star, review, 평점, 별점]
  - [price, cost, fare, fee, rent, charge, pay, how much, expensive, 가격, 요금, 비용, 얼마]
  - [budget, spend, afford, max, 예산, 최대]
  - [phone, telephone, contact, number, call, reach, 전화, 연락처, 번호]
  - [address, where, location, locate, 주소, 위치, 어디]
  - [wifi, wi-fi, internet, wireless, 와이파이]
  - [pet, dog, cat, animal, 반려]
  - [time, when, hour, 시간, 몇 시]
  - [date, when, 날짜, 언제]
  - [name, call, title, 이름, 성함]
# An intent with one of a group's words in its name is also asked for by the others.
actions:
  - [book, reserve, reservation, buy, purchase, schedule, 잡아, 예약, 예매, 구매]
  - [find, search, browse, 찾아, 검색]
  - [cancel, cancellation, 취소]
  - [transfer, send, wire, 이체, 송금]
  - [renew, extend, 연장]
  - [list, show, view, check, 조회, 보여]
  - [add, create, 추가]
  - [remove, delete, 삭제]
# These words of a name or description tell no parameter from another.
empty: [number, num, count, id, flag, boolean, indicate, whether, if, has, offer, allow, service, type, given, value, user, customer, optional]

# Which end of a pair a parameter is, by its name.
sides:
  start: [from, start, begin, first, since, check in, checkin, pickup, pick up, depart, departure, leaving, outbound, origin, source, sender, min, minimum, earliest]
  end: [to, end, last, until, check out, checkout, dropoff, drop off, return, destination, recipient, payee, receiver, target, max, maximum, latest, budget, limit]
# Of two optional ends, these make the pair one range.
bounds: [last, end, to, until, max, latest, before]
# Before a flag's name, these turn it round.
opposite: [un, non, "non -"]
# Which end a value is, by the words before it, where no word of the parameter's own is there.
leads:
  date:
    start: [from, start, begin, arrive, get there, come, move in, get, need]
    end: [until, till, til, through, thru, end, finish, leave, depart, return, out, keep, stay to]
  text:
    start: [from, leave, depart, start, out of, be in, be at, live in, use, 출발]
    end: [to, into, visit, arrive, reach, head, destination, toward, towards, for, his, her, their, "'s", 도착]
# A parameter with one of these first in its name takes what the customer rules out.
negative: [not, except, exclude, excluded, without, avoid]

# What a text parameter holds, by its name or description. Any other holds the customer's own sentence.
sorts:
  town: [city, town, area, where, destination, origin, region, country, neighborhood, neighbourhood, district]
  place: [location, address, street, station, airport, venue, place, branch]
  title: [title, event name]
  name: [name, recipient, payee, doctor, who, person, contact, brand, artist, author, company, code, reference]
  kind: [category, subcategory, genre, cuisine, style, specialty, speciality]
  sentence: [reason, note, comment, message, description, detail, query, question, feedback, complaint, instruction, text, body, remark, subject, summary]
# What may stand before a value of each sort.
sort_leads:
  town: {in: 2.5, near: 2, around: 2, within: 2, inside: 2, to: 2, from: 2, into: 2, visit: 2, leave: 2, city: 2, area: 2, town: 2, at: 1, for: 1, of: 1, try: 1.5, about: 1.5, be: 0.5}
  place: {at: 2.5, in: 2, near: 2, around: 2, within: 2, to: 2, from: 2, into: 2, visit: 2, leave: 2, for: 1, of: 1, try: 1.5, about: 1.5, be: 0.5}
  title: {for: 1.5, see: 2, call: 2, name: 2, title: 2, about: 1.5, be: 1.5, "'s": 1.5, a: 1.5, an: 1.5, to: 1, watch: 2, attend: 2}
  name: {to: 1.5, for: 1.5, with: 1.8, at: 1.8, be: 1, see: 1.8, call: 1.8, name: 2, about: 1.5, try: 1.5, book: 1.5, visit: 1.5, send: 1.5, pay: 1.5}
  kind: {for: 1.5, about: 1.5, be: 1, like: 1.5, prefer: 1.5, try: 1.5, some: 1.5, a: 1.5, an: 1.5, serve: 2, of: 1}
subject_endings: [님이, 께서, 쌤이, 씨가]
only_places: [in, near, around, within, inside]
sort_endings:
  town: [에서, 으로, 로, 까지, 행, 에]
  place: [에서, 으로, 로, 까지, 행, 에]
  name: [한테, 에게, 께, 님, 씨]
# A number that counts whatever follows it.
quantity: [quantity, qty, count, amount, many]
money: [amount, price, cost, budget, fee, fare, balance, payment, money, sum]
# A number whose name ends in one of these may be worked out, and need not be copied.
measures: [amount, price, cost, budget, fee, fare, balance, money, sum, total, limit, tip, cent, won, points, mile, quantity, qty, count,
  year, month, week, day, night, hour, second, minute, age, duration, gram, kg, ml, mg, weight, size, length, width, height, distance, percent, offset,
  level, rating, score, priority, degree, temperature, volume, speed, rate, max, min, maximum, minimum, under, over, above, below, top, first, last, skip]
side_endings:
  start: [에서, 부터, 발]
  end: [까지, 으로, 로, 행, 한테, 에게]
