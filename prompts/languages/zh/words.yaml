# How to read a message in Chinese. It is model-written, and no native speaker has checked it.
# docs/languages.md explains each part.
numerals: han
counters: [点, 點, 分, 号, 號, 日, 月, 年, 天, 周, 元, 块, 人, 位, 个, 個, 张, 件, 晚, 次, 份, 本, 台, 间, 度, 刻, 小时, 美元, 欧, 日元, 韩元]

answers:
  'yes': [是, 是的, 对, 对的, 對, 對的, 没错, 沒錯, 当然, 没问题, 沒問題]
  go ahead: [确认, 確認, 确定, 確定, 同意, 可以, 可以的, 就这样, 就这么办, 请继续, 办吧]
  perfect: [很好, 太好了, 好啊, 好呀]
  ok: [好, 好的, 好吧, 行, 行吧, 嗯, 嗯嗯]
  'no': [不, 否, 不是, 不对, 不對, 不要, 不用, 不用了, 不要了, 不了, 不行, 不好, 不可以, 不同意, 不确认, 不需要, 算了, 先不要]
  don't: [别, 別]
  wait: [等等, 等一下, 稍等, 抱歉, 再说, 以后再说, 不确定, 不好意思, 确认一下, 好了, 行了]
  please: [请, 請, 吧, 啊, 的, 麻烦了, 麻烦你了, 麻烦您了]
  thanks: [谢谢, 謝謝, 谢谢你, 谢谢您, 多谢, 感谢, 非常感谢, 谢了]
  bye: [再见, 再見, 拜拜]
  that's all: [就这些, 没有了, 没别的了]
  cancel: [取消, 退订]
  send: [发送]
  book: [预订, 预约]
  change: [更改, 修改]

forms:
  (\d{4})年(\d\d?)月(\d\d?)[日号號]: \1-\2-\3
  (\d\d?)月(\d\d?)[日号號]: \1월 \2일
  (\d\d?)月份?: \1월
  (\d+)天[以之]?[后後]: IN \1 DAYS
  (\d+)天[以之]?前: \1 DAYS AGO
  (\d+)(?:周|个星期)[以之]?[后後]: IN \1 WEEKS
  (?<!\d)(\d\d?)[号號日](?!元): THE \1TH
  下下个?(?=(?:周|星期|礼拜)[一二三四五六日天]): WEEK AFTER NEXT
  下个?(?=(?:周|星期|礼拜)[一二三四五六日天]): NEXT WEEK
  上个?(?=(?:周|星期|礼拜)[一二三四五六日天]): LAST WEEK
  '[这本]个?(?=(?:周|星期|礼拜)[一二三四五六日天])': THIS WEEK
  差1刻(\d\d?)[点點]钟?: QUARTER TO \1
  差(\d\d?)分(\d\d?)[点點]钟?: \1 MINUTES TO \2
  (\d\d?)[点點]差1刻: QUARTER TO \1
  (\d\d?)[点點]差(\d\d?)分?: \2 MINUTES TO \1
  (\d\d?)[点點]半: \1:30
  (\d\d?)[点點]1刻: \1:15
  (\d\d?)[点點]3刻: \1:45
  (\d\d?)[点點](\d\d)(?![\d个位人])分?: \1:\2
  (\d\d?)[点點](\d)分: \1:0\2
  (\d\d?)[点點]钟?: \1 O'CLOCK
  (?:{place}|北京|当地|美东|美西|东部|太平洋)时间的?([^,.]*?(?:O'CLOCK|:\d\d)): \1 ZONE TIME
  (O'CLOCK|:\d\d)[ ,(]*(?:{place}|北京|当地|美东|美西|东部|太平洋)时间\)?: \1 ZONE TIME
  (\d+)欧(?!元): \1 EUROS
  (\d+)块(\d)(?![\d个位])[毛角]?: \1.\2 YUAN
  (\d+(?:\.\d+)?)(?:块钱|块|元): \1 YUAN
  第(\d+)[个個]?: \1º
  (\d+)(?:个人|個人|位|人): \1 PEOPLE
  (\d+)晚: \1 NIGHTS
  (\d+)[个個](?!小时|星期|月): \1

words:
  today: [今天, 今日]
  tomorrow: [明天, 明日]
  day after tomorrow: [后天, 後天]
  in 3 days: [大后天]
  3 days ago: [大前天]
  yesterday: [昨天, 昨日]
  day before yesterday: [前天]
  tonight: [今晚]
  last night: [昨晚]
  this morning: [今早]
  tomorrow morning: [明早]
  tomorrow evening: [明晚]
  morning: [上午, 早上, 早晨, 凌晨]
  afternoon: [下午, 中午]
  evening: [晚上, 傍晚]
  noon: [正午]
  midnight: [半夜, 午夜]
  holiday: [春节, 节假日, 月底, 月初, 工作日, 农历]
  monday: [周一, 週一, 礼拜一]
  tuesday: [周二, 週二, 礼拜二]
  wednesday: [周三, 週三, 礼拜三]
  thursday: [周四, 週四, 礼拜四]
  friday: [周五, 週五, 礼拜五]
  saturday: [周六, 週六, 礼拜六]
  sunday: [周日, 周天, 星期天, 礼拜天]
  this week: [这周, 本周, 这个星期]
  next week: [下周, 下个星期, 下星期]
  week after next: [下下周]
  last week: [上周, 上个星期]
  weekend: [周末, 这周末]
  next weekend: [下周末]
  this month: [这个月, 本月]
  next month: [下个月]
  last month: [上个月]
  next year: [明年]
  last year: [去年]
  last: [最后, 最近, 最新]
  every: [每]
  days: [天]
  weeks: [个星期]
  hours: [小时, 个小时]
  half an hour: [半小时, 半个小时]
  '6': [半打]
  half: [一半]
  minus: [零下]
  euros: [欧元]
  dollars: [美元, 美金]
  pesos: [比索]
  gbp: [英镑]
  chf: [瑞士法郎]
  yen: [日元]
  yuan: [人民币]
  won: [韩元]
  cents: [美分]
  not: [不是, 不要, 不想, 不想要, 不用, 不需要, 别, 別]
  nor: [不, 没, 沒, 没有, 无法, 未, 勿]
  never: [从不]
  doesn't work: [不行, 不可以, 不方便, 没空]
  without: [不含, 不带, 不加]
  except: [除了]
  except_: [以外]
  instead of: [而不是]
  if: [如果, 要是, 假如, 只要, 只有, 若]
  if_: [的话]
  unless: [除非]
  if possible: [如果可以, 如果可以的话]
  only: [只]
  but: [但是, 但, 不过, 而是]
  or: [或, 或者, 还是]
  and: [和, 还有]
  why: [为什么]
  after_: [以后, 之后]
  before_: [以前, 之前]
  from: [从, 從]
  less than: [少于, 低于, 不到]
  more than: [多于, 高于, 超过]
  at most: [最多, 不超过]
  at least: [至少, 最少]
  or less: [以下, 以内]
  or more: [以上]
  more: [更多]
  all: [全部, 所有]
  both: [两个都]
  other: [别的, 其他, 另一个]
  cheapest: [最便宜]
  cancel: [取消]
  send: [发送]
  book: [预订, 预约, 预定]
  change: [更改, 修改]
  want: [想, 要, 想要]
  need: [需要]
  can: [可以, 能, 能不能, 可不可以]
  please: [请, 請, 麻烦, 帮我, 一下]
  hello: [你好, 您好, 早上好, 下午好, 晚上好]
  thanks: [谢谢, 謝謝, 十分感谢]
  sorry: [抱歉, 对不起, 不好意思, 十分抱歉]
  actually: [其实, 改成, 改为]
  'yes': [是的]
  ok: [好的]
  wait: [等等, 等一下, 稍等]
  not sure: [不知道, 不确定]
  doesn't matter: [都可以, 都行, 随便, 无所谓]
  what: [什么, 哪个]
  where: [哪里, 哪儿]
  when: [什么时候]
  how much: [多少钱]
  how: [怎么]
  i: [我, 我们]
  you: [你, 您]
  my: [我的]
  this: [这个, 那个, 这]
  is: [是]
  to: [到, 至, 给, 去]
  in: [在]
  with: [跟]
  also: [也]
  ? ''
  : [的, 了, 吧, 吗, 呢, 啊, 把]
  some: [一起, 一些, 一共, 有一点, 一点点, 一定, 一样, 千万]

small_talk:
  - 今天过得怎么样？
  - 今天真热
  - 太好笑了
  - 昨天我喜欢的球队赢了
  - 我累坏了
  - 讲个笑话吧
  - 我姐姐六月结婚
  - 真不敢相信
  - 原来如此
  - 让我想想
  - 什么都涨价了
  - 我喜欢下雨天
  - 红楼梦是谁写的？
  - 哎呀
  - 邻居的狗一直在叫
  - 好无聊
