weekdays: {monday: 0, tuesday: 1, wednesday: 2, thursday: 3, friday: 4, saturday: 5, sunday: 6, mon: 0, tue: 1, tues: 1, wed: 2, weds: 2,
  wensday: 2, wendsday: 2, thu: 3, thur: 3, thurs: 3, fri: 4, 월요일: 0, 화요일: 1, 수요일: 2, 목요일: 3, 금요일: 4, 토요일: 5, 일요일: 6, 월욜: 0, 화욜: 1, 수욜: 2, 목욜: 3,
  금욜: 4, 토욜: 5, 일욜: 6, (월): 0, (화): 1, (수): 2, (목): 3, (금): 4, (토): 5, (일): 6}
# Also ordinary words, so read only beside another sign of a date.
weak_weekdays: {sat: 5, sun: 6}
months: {january: 1, february: 2, march: 3, april: 4, may: 5, june: 6, july: 7, august: 8, september: 9, october: 10, november: 11,
  december: 12, jan: 1, feb: 2, mar: 3, apr: 4, jun: 6, jul: 7, aug: 8, sep: 9, sept: 9, oct: 10, nov: 11, dec: 12}
# Days, weeks, months and years from today's.
days: {today: 0, tonight: 0, this morning: 0, this afternoon: 0, this evening: 0, tomorrow: 1, tmrw: 1, tmr: 1, tommorow: 1,
  day after tomorrow: 2, yesterday: -1, last night: -1, day before yesterday: -2,
  오늘: 0, 금일: 0, 내일: 1, 낼: 1, 모레: 2, 내일 모레: 2, 낼 모레: 2, 내일 모래: 2, 글피: 3, 어제: -1, 어젯밤: -1, 어저께: -1, 그제: -2, 그저께: -2}
weeks: {this week: 0, next week: 1, week after next: 2, last week: -1, 이번 주: 0, 금주: 0, 다음 주: 1, 담주: 1, 차주: 1, 다다음 주: 2, 지난 주: -1,
  저번 주: -1, 지지난 주: -2}
weekends: {weekend: 0, this weekend: 0, next weekend: 1, last weekend: -1, 주말: 0, 이번 주말: 0, 다음 주말: 1, 담 주말: 1, 지난 주말: -1, 저번 주말: -1}
month_shifts: {this month: 0, next month: 1, last month: -1, 이번 달: 0, 이달: 0, 다음 달: 1, 담달: 1, 다다음 달: 2, 지난 달: -1, 저번 달: -1}
years: {this year: 0, next year: 1, last year: -1, 올해: 0, 내년: 1, 작년: -1}
# Which third of a week or month is meant. English puts these before it, and Korean after.
thirds: {beginning of: 0, start of: 0, early: 0, middle of: 1, mid: 1, end of: 2, late: 2, later: 2, 초: 0, 초순: 0, 초반: 0, 상순: 0, 중순: 1, 중반: 1, 말: 2, 하순: 2, 후반: 2}
# Before a weekday.
which: {this: this, this coming: coming, coming: coming, upcoming: coming, next: next, last: last, this past: last, 이번: this, 오는: coming,
  돌아오는: coming, 다음: next, 지난: last, 저번: last}
lengths: {day: 1, days: 1, week: 7, weeks: 7, 일: 1, 주: 7, 주일: 7}
spans: {하루: 1, 이틀: 2, 사흘: 3, 나흘: 4, 닷새: 5, 열흘: 10, 보름: 15, 일주일: 7, a day: 1, a week: 7, a fortnight: 14}
# After these, 3일 is three days and not the 3rd.
durations: [치, 분, 간, 동안, 째, 차, 이내, 안에, 정도, 마다, 내내, 만에, 지났, 됐, 되었, 넘, 걸려, 걸리, 연속, 먹을, 식단]
forward: [from now, from today, later, 후, 뒤, 있다가]
backward: [ago, 전]

parts: {morning: morning, mornings: morning, afternoon: afternoon, afternoons: afternoon, evening: evening, evenings: evening, night: evening,
  after lunch: afternoon, before lunch: morning, 점심 이후: afternoon, 점심 후: afternoon, 점심 먹고: afternoon, 점심 전: morning,
  tonight: evening, 오전: morning, 아침: morning, 새벽: morning, 오후: afternoon, 낮: afternoon, 저녁: evening, 밤: evening}
hours: {morning: ["00:00", "11:59"], afternoon: ["12:00", "17:59"], evening: ["17:00", "23:59"]}
not_parts: [good morning, good afternoon, good evening, good night, morning after, morning sickness, 좋은 아침, 낮은, 낮게, 낮춰, 낮아, 낮추]
# These are joined to a part of the day with no space.
after_parts: [시간, 시간대, 타임, 때, 중, 동안, 늦게]
# Minutes.
fractions: {half: 30, quarter: 15, 반: 30}
noon: [noon, midday, 정오]
# What may follow "at 2" or "the 5th" when it is a time or a date and counts nothing.
then: [available, possible, free, at, on, in, of, or, and, to, for, with, if, is, would, will, works, work, please, pls, instead, then, but, not, no, this, next, today,
  tomorrow, tonight, around, about, sharp, thanks, thank, ok, okay, i, can, could, do, does, doesn't, sounds, should, as, so, because,
  after, before, anything, morning, afternoon, evening, preferably, maybe, from, by, when, that, rather, actually]
# A limit is not the value itself.
limits_before: [after, before, later than, earlier than]
limits_after: [이후, 이전, 전에, 전까지, 전으로, 후에, 넘어, 지나, 다음 날, 전날]
time_limits_before: [by, until, till, between]
time_limits_after: [까지, 부터, 사이]
# "Today" or "yesterday" beside these tells how things are, and may not be the day wanted.
asides_before: [help, helping, all, everything, it for, ache, aches, aching, toothache, headache, hurt, hurts, pain, sick, started, since]
asides_after: [아파, 아프, 아픈, 열이, 감사, 고마, 수고]
corrections: [oops, no, no wait, wait, sorry, i mean, i meant, actually, scratch that, or rather, make that, make it, 아니, 아니다, 아니요, 아, 아참]
moves: [move, change, reschedule, switch, push, 변경, 바꿔, 바꾸, 옮겨, 옮기, 미뤄]
# Long words that are read even when misspelt, as weekdays and months are.
respelled: [tomorrow, yesterday, afternoon]
# Signs of a date or time that no reader gives a value for.
vague: [same time, 같은 시간, midnight, christmas, new year, easter, thanksgiving, holiday, weekday, weekdays, end of the, beginning of the, fortnight, lunchtime,
  after work, few days, couple of days, few weeks, couple of weeks, half past, quarter past, quarter to, o'clock,
  an hour, a month, mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays,
  자정, 크리스마스, 설날, 추석, 연휴, 공휴일, 평일, 주중, 월말, 월초, 연말, 중순, 초순, 하순, 며칠 후, 며칠 뒤, 며칠 전, 점심 때, 점심 시간, 퇴근, 음력, 매주, 격주, 째 주,
  엊그제]
