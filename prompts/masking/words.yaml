# What people call a private number, as regular expressions. Near one of these, a part of a number is masked too.
resident: >-
  주민\s?(?:등록|번호|증|[앞뒷뒤])|[뒷뒤]\s?(?:자리|번호)(?=\D{0,6}[1-8]\d{6}(?!\d))|민번|민증|외국인\s?등록|거소\s?(?:신고|번호)|신분증|resident(?:'s)?[ -](?:reg|id|n[ou])|(?:alien|foreigner) reg|national id|(?<![a-z])id number|social security|(?<![a-z])(?:rrn|ssn|jumin)(?![a-z])
card: >-
  카드|(?<![a-z])(?:card|visa|mastercard|amex)(?![a-z])
# What may follow the year, the month and the day of a birth date.
date_marks: 년생?|월|일생?
