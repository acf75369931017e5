# Words around figures, for checking a model's prose. Babel supplies months, weekdays and the full names of units.

# Common words that tell which language a sentence is in: "once" is 11 in Spanish, and "1.250" is 1250 in German.
languages:
  en: [the, is, are, was, were, your, you, i, we, it, of, to, and, for, on, at, be, will, would, can, with, that, this, per, once, from, or, if, have, within]
  es: [el, la, los, las, es, son, su, sus, tu, de, del, en, y, por, para, con, que, un, una, se, le, al, está, hay, si, días, dólares]
  fr: [le, la, les, est, sont, votre, vos, vous, de, du, des, et, pour, à, au, un, une, en, je, nous, il, sous, dans, que, jours]
  de: [der, die, das, ist, sind, ihr, ihre, sie, und, für, am, um, von, bis, mit, ein, eine, den, dem, ich, wir, beträgt, kostet, tage, uhr]
  pt: [o, os, é, são, seu, sua, de, do, da, das, em, e, por, para, com, que, um, uma, na, às, você, está, até, dias, reais]
  it: [il, la, le, è, sono, suo, sua, tuo, di, del, della, e, per, con, che, un, una, alle, entro, giorni]
  nl: [de, het, is, zijn, uw, je, u, en, voor, op, om, van, tot, met, een, binnen, dagen]
# These are known by their script.
unspaced_languages: [ko, ja, zh]

# Numbers that text2num leaves in words.
numbers: {veintiún: 21, a dozen: 12, einen: 1, einem: 1, einer: 1, eine: 1, 하루: 1일간, 이틀: 2일간, 사흘: 3일간, 나흘: 4일간, 닷새: 5일간, 열흘: 10일간, 보름: 15일간}
han_digits: {〇: 0, 零: 0, 一: 1, 二: 2, 两: 2, 兩: 2, 三: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9}
han_scales: {十: 10, 百: 100, 千: 1000, 万: 10000, 萬: 10000, 億: 100000000, 亿: 100000000}
# Phrases whose number words state no number.
idioms: [per cent, por ciento, por cento, pour cent, per cento, hundreds, thousands, millions of, one second, one minute please, one day at a time,
  tenga un día, tengas un día, tenha um dia, mil gracias, mil disculpas, mil desculpas, mille mercis, mille excuses, grazie mille,
  좋은 하루, 즐거운 하루, 편안한 하루, 행복한 하루, 오늘 하루, 하루 보내, 하루 되, 하루에, 두 분, 세 분, 한 분, 네 분,
  十分な, 十分に, 十分で, 十分あ, 十分抱歉, 十分感谢, 一時的, 一時停止, 一時保, 万一, 万が一, い一日, な一日, 的一天, 一天愉快, 千万不, 千万别, 千万要, 一点点, 有一点, 早一点, 晚一点, 一点时间, 一时, 百貨, 百货, 千葉, 千歳]

# Currencies that share a sign are one, because the sign does not tell them apart.
currencies:
  dollar: [$, us$, usd, cad, aud, mxn, dollar, dollars, bucks, dólar, dólares, dollari, us-dollar, us dollars, peso, pesos, 달러, 불, ドル, 米ドル, 美元, 美金]
  euro: [€, eur, euro, euros, 유로, ユーロ, 欧元, 歐元]
  pound: [£, gbp, pound, pounds, quid, libra, libras, livres, pfund, 파운드, ポンド, 英镑]
  won: [₩, krw, won, wones, 원, ウォン, 韩元]
  yen: [¥, jpy, cny, rmb, yen, yens, yenes, ienes, yuan, yuanes, 엔, 위안, 円, 日元, 元, 块, 人民币]
  real: [r$, brl, reais, reales]
  franc: [chf, franc, francs, franken, francos]
  rupee: [₹, inr, rupee, rupees]
cents: [¢, cent, cents, centavos, céntimos, cêntimos, centimes, pence, 센트, セント, 美分]

# Each of Babel's units: what it measures, its size, and other words for it.
units:
  concentr-percent: [percent, 1, '%', per cent, pct, per cento, 퍼센트, 프로]
  duration-second: [seconds, 1, sec, secs]
  duration-minute: [seconds, 60, min, mins, 分間, 분간]
  duration-hour: [seconds, 3600, h, hr, hrs, std, 个小时, 小時]
  duration-day: [seconds, 86400, tagen, werktag, werktage, werktagen, arbeitstage, arbeitstagen, bankarbeitstagen, werkdagen, 영업일, 일간, 일 이내, 일 안, 일 내, 일 동안,
    일 전, 일 후, 일 정도, 일치, 일분, 営業日, 日間, 日以内, 日前, 日後, 日分, 日ほど, 日程度, 个工作日, 個工作日, 工作日, 日内]
  duration-week: [seconds, 604800, wk, wks, 주일, 个星期]
  duration-month: [months, 1, monaten, 달, ヶ月, カ月, ヵ月, 個月]
  duration-year: [months, 12, yr, yrs, jahren]
  mass-milligram: [grams, 0.001, mg]
  mass-gram: [grams, 1, g]
  mass-kilogram: [grams, 1000, kg, kgs, kilo, kilos, quilos, 킬로, キロ, 公斤]
  mass-pound: [pounds, 1, lb, lbs]
  volume-milliliter: [litres, 0.001, ml]
  volume-liter: [litres, 1, litre, litres]
  length-centimeter: [metres, 0.01, cm]
  length-kilometer: [metres, 1000, km, 킬로, キロ, 公里]
  digital-megabyte: [bytes, 1, mb]
  digital-gigabyte: [bytes, 1000, gb]
  energy-kilowatt-hour: [energy, 1, kwh]
  length-mile: [miles, 1]
nights: [night, nights, noche, noches, nuit, nuits, nacht, nächte, noite, noites, notti, 박, 泊, 晚]
# These may stand between a number and its unit.
qualifiers: [business, working, calendar, full, more, extra, additional, de, d']
through: ['-', '~', 부터, 〜, to, through, and, or, a, al, y, o, à, au, et, ou, bis, bis zum, und, oder, e, até, tot, 에서, から, 到, 至]
# A bare number before one of these may be a price. Before any other word it counts something.
after_prices: [per, for, to, and, or, each, if, in, on, plus, total, is, from, with, por, para, pour, par, pro, für, 입니다, 이에요, 예요, です]

# The last word of a field's name, when the field holds no price.
counting_fields: [id, ids, number, no, code, zip, postcode, phone, four, last4, count, quantity, qty, age, year, bags, baggages, passengers, guests, seats,
  refills, stock, points, gate, room, floor, rating]
unit_fields: [cents, percent, pct, minutes, hours, days, nights, weeks, months, years, kg, mg, usd, eur, gbp, krw, won, jpy, cny]
# Six capitals are taken for a booking code, unless they spell one of these.
shouted: [PLEASE, URGENT, NOTICE, CANCEL, REFUND, ALWAYS, BEFORE, CANNOT, ONLINE, STATUS]

am: [am, a.m., a.m, a. m., in the morning, de la mañana, de la madrugada, du matin, morgens, vormittags, da manhã, 오전, 아침, 새벽, 午前, 朝, 上午, 早上, 凌晨]
pm: [pm, p.m., p.m, p. m., in the afternoon, in the evening, at night, tonight, de la tarde, de la noche, de l'après-midi, du soir, nachmittags, abends, da tarde, da noite,
  오후, 저녁, 밤, 낮, 午後, 夜, 夕方, 下午, 晚上, 中午, 傍晚]
oclock: [o'clock, uhr, 시, 時, 点, 點, 时]
# "15 heures" is a time of day or a length of time.
hours: [h, heure, heures, horas, hs, uur]
at_hour: [a las, a la, às, alle]
minutes: {half past: 30, quarter past: 15, 半: 30, 반: 30, y media: 30, e meia: 30, et demie: 30, y cuarto: 15, et quart: 15}
hour_names: {noon: 12, midday: 12, mediodía: 12, meio-dia: 12, 정오: 12, 正午: 12, midnight: 0, medianoche: 0, minuit: 0, mitternacht: 0, meia-noite: 0, 자정: 0}
weekdays: {tues: 1, thur: 3, thurs: 3, 周一: 0, 周二: 1, 周三: 2, 周四: 3, 周五: 4, 周六: 5, 周日: 6, 星期天: 6, 月曜: 0, 火曜: 1, 水曜: 2, 木曜: 3, 金曜: 4, 土曜: 5, 日曜: 6}
# In a source, these stand for several days of the week.
day_groups: {weekday: 01234, weekdays: 01234, 평일: 01234, 주중: 01234, weekend: 56, weekends: 56, 주말: 56, daily: 0123456, every day: 0123456, 매일: 0123456}
months: {sept: 9}
