# Chinese words for the urgency screen. vocabulary.yaml explains each section.
certain:
  self_harm: 想自杀, 想自殺, 要自杀, 要自殺, 结束自己的生命, 結束自己的生命, 轻生的念头, 想轻生, 想輕生
  medical: 停止呼吸, 没有呼吸, 沒有呼吸, 没呼吸, 失去意识, 失去意識, 昏迷不醒

groups:
  chest: 胸, 心脏, 心臟, 心口
  pain: 疼, 痛
  pressure: 发紧, 闷, 悶
  severe: 厉害, 厲害, 剧烈, 劇烈, 严重, 嚴重
  sudden: 突然, 突发
  chest_pain: 胸痛, 胸口疼, 胸口痛
  emergency: 心脏病发, 心臟病發, 心梗, 心肌梗, 心脏骤停, 中风, 中風, 脑梗, 休克
  ambulance: 救护车, 救護車, 救命
  breathless: >-
    喘不过气, 喘不過氣, 喘不上, 无法呼吸, 無法呼吸, 不能呼吸, 呼吸困难, 呼吸困難, 停止呼吸,
    没有呼吸, 沒有呼吸, 没呼吸, 窒息, 溺水, 透不过气, 喘不上气, 不喘气
  throat: 喉咙, 喉嚨, 嗓子
  swelling: 肿, 腫
  blocked: 噎, 卡住
  blood: 血
  unstopping: 止不住, 很多, 不止, 大出
  vomit: 吐
  unresponsive: >-
    晕倒, 暈倒, 昏倒, 昏迷, 叫不醒, 失去意识, 失去意識, 没有意识, 不省人事, 没反应, 不醒,
    晕过去, 没动静, 脉搏
  seizure: 抽搐
  swallowed: 吞, 喝了, 吃了, 误食
  medicine: 药, 藥
  excess: 整瓶, 全吃, 一瓶
  overdose: 过量, 過量, 中毒
  poison: 漂白, 农药, 農藥, 煤气, 电池, 老鼠药, 洗涤剂
  accident: 车祸, 車禍, 撞, 触电, 撞飞, 被车撞, 摔下
  wound: 捅, 中枪, 砍, 砍伤
  violence: 杀我, 殺我, 杀了我, 殺了我, 威胁, 威脅, 强奸, 打我, 弄死我, 绑架
  weapon: 刀, 枪, 槍
  suicide: >-
    自杀, 自殺, 想死, 想去死, 不想活, 不想再活, 活不下去, 轻生, 輕生, 自己的生命, 跳楼,
    跳樓, 上吊, 活着没意思, 一死了之
  self_injury: 割腕, 自残, 自殘, 伤害自己, 傷害自己
  death: 死
  fire: 着火, 著火, 火灾, 火災, 被困, 浓烟, 起火
  fever: 发烧, 發燒
  child: 孩子, 儿子, 女儿
  infant: 宝宝, 寶寶, 婴儿
  person: >-
    我爸, 我妈, 父亲, 母亲, 老公, 老婆, 爷爷, 奶奶, 弟弟, 妹妹, 哥哥, 姐姐, 朋友, 邻居,
    有人
  speech: 说不出, 说不清, 口齿不清
  droop: 嘴歪, 脸歪
  paralysis: 动不了, 一动不动, 半边, 瘫
  colour: 发青, 发紫, 紫了, 惨白
  sweat: 冷汗, 大汗
  head: 头上, 头部
  pregnancy: 怀孕
  drowning: 掉水里, 落水
  means: 楼顶, 天台, 绳子, 跳下去, 跳河, 卧轨, 烧炭
  despair: 撑不住, 没有意义, 没意思, 不醒来, 了结, 解脱
  living: 活着, 人世, 这个世界, 生命
  farewell: 遗书, 永别
  joke: 笑死, 饿死, 累死, 热死, 气死, 急死, 要命, 差点, 哈哈, 跳楼价
  past: 去年, 上个月, 年前, 去世

denials:
  - symptom_groups: pain, pressure, swelling, vomit, fever, blood, seizure, chest_pain
    part_groups: chest, throat, severe
    before: 没有, 沒有, 没, 沒, 不, 无, 無
    between: 是, 觉得, 感到, 任何, 出, 流
    symptoms: 呼吸困难, 呼吸困難, 想自杀, 想自殺, 想死, 紧急情况
    joined: 或, 或者, 和
    unless: 过, 過, 这么, 這麼, 吗, 嗎, ?, ？
