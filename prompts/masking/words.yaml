# What people call a private number, as regular expressions. Near one of these, a part of a number is masked too.
resident: >-
  주민\s?(?:등록|번호|증|[앞뒷뒤])|[뒷뒤]\s?(?:자리|번호)(?=\D{0,6}[1-8]\d{6}(?!\d))|민번|민증|외국인\s?등록|거소\s?(?:신고|번호)|신분증|resident(?:'s)?[ -](?:reg|id|n[ou])|(?:alien|foreigner) reg|national id|(?<![a-z])id number|social security|(?<![a-z])(?:rrn|ssn|jumin)(?![a-z])
card: >-
  카드|(?<![a-z])(?:card|visa|mastercard|amex)(?![a-z])
# What may follow the year, the month and the day of a birth date.
date_marks: 년생?|월|일생?
# These label a number that has no shape of its own. It is masked in the same clause, or just before the label.
security_code: >-
  (?:cv[vcn](?:2(?!\d))?|cv2|ccv|csc)(?![a-z])|security (?:code|number|digits)|(?:three|3)[ -]digit (?:code|number)|card (?:verification|validation) (?:code|value|number)|(?:code|digits?|numbers?) (?:on|from|at) the back|back of (?:my|the) card|보안\s?(?:코드|번호)|카드\s?뒷면|씨브이[씨브]이?|c[oó]digo de seguridad|code de s[eé]curit[eé]|cryptogramme|sicherheitscode|(?:karten)?prüf(?:nummer|ziffer)|セキュリティー?コード|安全[码碼]
passport_number: >-
  passport(?:'s)?[ _-]?(?:(?:numbers?|num|no|nr|id)(?![a-z])|#)|여권\s?(?:번호|넘버)|n[uú]mero de(?:l| mi)? pasaporte|num[eé]ro de passeport|(?:reise)?passnummer|(?:パスポート|旅券)番号|[护護]照[号號][码碼]?
# The bare word labels only what comes straight after it, since a passport holder may be in an order.
passport: >-
  passport|여권|pasaporte|passeport|reisepass|パスポート|[护護]照
# What may stand between a label and its number.
links: >-
  (?<![a-z])(?:is|was|it|s|my|the|code|number|es|mi|est|ist)(?![a-z])|번호|[은는이가]|[はが是]
# What follows a sum or a year, and so no private number.
units: >-
  원|만\s?원|년|円|[$€£]|(?:won|dollars?|bucks|euros?|pounds?|usd|krw|eur)(?![a-z])
# What joins two parts of one thing, and says nothing of its own.
joiners: >-
  (?<![a-z])(?:and|then)(?![a-z])|그리고|이고|이구요?|하고|이?랑
# What leads up to a card's expiry date, which often stands between its number and its code.
expiry: >-
  (?<![a-z])(?:exp(?:iry|ires|iration|iring)?|date|valid|thru|until)(?![a-z])|유효\s?기간|만료일?
# After a card's number, these show that three digits are a sum or a count.
counted: >-
  (?:to|into|each|items?|points?|miles|times)(?![a-z])|[개명번호건]|포인트|만|천
# What calls a number the remainder of another.
the_rest: >-
  (?<![a-z])(?:the rest|remainder|(?:second|last|other|back) (?:half|part)|last (?:seven|7)(?: digits)?|followed by)(?![a-z])|[뒷뒤]\s?(?:자리|번호|부분|쪽|에)?|나머지
