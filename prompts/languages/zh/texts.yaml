# What customers read, in Chinese. It is model-written, and no native speaker has checked it.
urgent:
  abroad: '{{ country }}的{{ number }}'
  medical: 这可能是紧急情况。请立即拨打{{ 'urgent.number' | text }}，或前往最近的急诊室。如果有人威胁您的安全，请报警{{ '（' ~ emergency.police ~ '）' if emergency.police }}。请不要在这里等待回复。
  self_harm: 您的安全很重要，您不必独自面对。如果您现在有危险，请拨打{{ 'urgent.number' | text }}。您可以拨打{{ 'urgent.crisis_line' | text }}找人倾诉。如果可以，请和信任的人待在一起。
  unspecified: 这可能是紧急情况。如果有人的生命或健康受到威胁，请立即拨打{{ 'urgent.number' | text }}。如果您有伤害自己的念头，可以拨打{{ 'urgent.crisis_line' | text }}。
  number: '{{ emergency.medical ~ ''（或当地急救电话）'' if emergency.medical else ''当地急救电话'' }}'
  crisis_line: '{{ emergency.crisis ~ ''或'' if emergency.crisis }}当地的心理援助热线'
  doubt:
    medical: 如果有人处于危险中、病情严重或迅速恶化，请立即拨打{{ 'urgent.number' | text }}。
    self_harm: 如果您感到不安全或有伤害自己的念头，请拨打{{ 'urgent.crisis_line' | text }}或{{ 'urgent.number' | text }}。
ticket:
  opened: 已转交给工作人员（工单 {{ ticket }}）。目前还没有人接手，您可以继续使用此聊天。
  urgent: 我也已向工作人员发送紧急工单（{{ ticket }}），但他们可能无法立即看到。
  delayed: 我还未能通知工作人员，会继续尝试。
  because:
    budget: 抱歉，这超出了我一次能处理的范围。
    no_plan: 抱歉，我没能找到安全的处理方式。
    unclear: 抱歉，我仍然没有理解。
    fault: 抱歉，我们这边出了问题，未能完成。工作人员会核实哪些已办理、哪些未办理。如遇紧急情况，请立即拨打{{ 'urgent.number' | text }}。
outcomes:
  ok: 已完成：{{ tool }}。
  found: 以下是查询结果。
  empty: 没有找到符合条件的结果。
  refused: 无法办理：{{ tool }}。
  refused_because: 无法办理：{{ tool }}（{{ reason }}）。
  failed: 抱歉，未能办理：{{ tool }}。
  partial: 仅完成了一部分：{{ tool }}。
  unknown: 无法确认是否已办理：{{ tool }}。为避免重复，我不会再次尝试。
reasons:
  declined: "好的，这项就不办理了：{{ tool }}。"
  skipped: 未办理：{{ tool }}。
  condition: '未办理：{{ tool }}。您的条件是{{ field }}{{ {''lt'': ''低于'', ''lte'': ''不超过'', ''gt'': ''高于'', ''gte'': ''不低于'', ''eq'': ''为'', ''ne'': ''不是''}[op] }}{{ value }}，而{{ ''实际为'' ~ actual if actual else ''我未能查到该值'' }}。'
  withdrawn: 您已撤回，因此未办理：{{ tool }}。
  not_approved: 工作人员未批准，因此未办理：{{ tool }}。
  under_way: 已开始办理，尚无结果：{{ tool }}。
  not_found: 没有找到符合的{{ noun }}。
  not_allowed: 您的账户没有此权限。
  unavailable: 抱歉，该服务暂时不可用，因此未办理：{{ tool }}。
  changed: 您提出请求后信息有变，因此未办理：{{ tool }}。请重新提出。
  misread: 抱歉，我没能弄清细节。可以换个说法吗？
  no_such_time: '由于夏令时调整，该时间不存在，因此未执行：{{ tool }}。请另选时间。'
  out_of_range: 抱歉，{{ name }}{{ '的字数' if length }}必须{% if low is not none and high is not none %}在{{ low }}到{{ high }}之间{% elif high is not none %}不超过{{ high }}{% else %}不少于{{ low }}{% endif %}。
  erased: 此事已在一段已删除的对话中处理过，因此未重复办理：{{ tool }}。
  needs_person: 这需要工作人员处理。
  needs_approval: 尚未办理，因为需要工作人员先批准：{{ tool }}。有结果后我会在这里通知您。
  already_awaiting: 同一请求已在等待工作人员批准。
  in_progress: 同一请求正在您的另一段对话中办理，因此未重复办理。
  just_done: 同一请求刚在您的另一段对话中办理完毕，因此未重复办理。
  unsettled: 尚不清楚您之前的请求是否已办理，在工作人员核实前无法重复办理。
  rehearsal: 这是对先前时点的回放，因此未办理：{{ tool }}。
  more_pages: 我只能读取部分列表，您要找的内容可能不在其中。
  bad_arguments: 参数有误。{{ problem }}。
  other_version: 服务器运行的是另一个助手或此工具的另一个版本。
desk:
  declined: 工作人员未批准，因此未办理：{{ tool }}。
  claimed: 工作人员已加入（工单 {{ ticket }}）。交谈期间助手将暂停回复。
  released: 您的请求（工单 {{ ticket }}）已重新排队。您可以继续使用此聊天。
  transferred: 您的请求（工单 {{ ticket }}）已转给另一位同事，对方尚未接手。您可以继续使用此聊天。
  handed_back: 工作人员已处理完工单 {{ ticket }}，现已转回助手。接下来您想办理什么？
  closed: 工作人员已关闭此请求（工单 {{ ticket }}）。如有其他需要，请随时留言。
  reopened: 工作人员已重新打开工单 {{ ticket }} 并加入对话。交谈期间助手将暂停回复。
  colleague_stays: 负责工单 {{ ticket }} 的工作人员已离开对话，另一位仍在为您服务。
  still_waiting: 工单 {{ ticket }} 仍在等待工作人员处理。
  happened: 工作人员已核实，此项已办理：{{ tool }}。
  partly_happened: 工作人员已核实，此项仅办理了一部分：{{ tool }}。已完成：{{ done }}。未完成：{{ not_done }}。
  did_not_happen: 工作人员已核实，此项未办理：{{ tool }}。您可以重新提出。
  approved: 工作人员已批准您的请求：{{ tool }}。
  repeating:
    rest: '工作人员确认，您之前的请求已有一部分完成：{{ tool }}。以下部分不会重复执行：{{ done }}。'
    ok: 工作人员核实，您之前的请求已办理：{{ tool }}。如果回答“是”，将再办理一次。
    partial: 工作人员核实，您之前的请求已办理了一部分：{{ tool }}。如果回答“是”，该部分将再办理一次。
questions:
  choice: 您指的是哪个{{ noun }}？
  value: 请告诉我{{ name }}。
  flag: '{{ name }}：是还是否？'
  types:
    datetime: 哪一天，几点？
    date: 哪一天？
    time: 几点？
    people: 一共几位？
    phone: 您的电话号码是多少？
    email: 您的电子邮箱是什么？
  more: 还有{{ count }}项。请提供更多信息以缩小范围。
  all: 以上{{ count }}项全部办理吗？
  leave_out: 去掉{{ letter }}
  whose: '{{ known or name ~ '' '' ~ number }}：'
  'yes': 是
  'no': 否
values:
  'True': 是
  'False': 否
params:
  amount: 金额
notes:
  country_code: 如果是其他国家或地区的号码，请以+和国家代码开头。
  currency: 请提供一个以{{ currency }}计的确切金额。
  changed: 内容有变动，请再确认一次。
  expired: 该问题已过期，因此尚未办理。
  later: 先处理这一项，其余请求随后处理。
  once: 相同的请求我只算了一次。如需两次，请稍后再提出。
  say_yes: 为稳妥起见，请明确回答“是”后我再办理。
  nothing_changed: "我{{ '还' if yet }}没有做任何{{ '其他' if further }}更改。"
  remembered: 这些信息来自之前的对话，可能已有变化。
  masked: 为了您的安全，我会隐藏电子邮箱以及疑似卡号或证件号的数字。请去掉该部分；如果确实需要，请单独发送。
  stale: 该回答针对的问题已结束，因此未作处理。
  nothing_open: 目前没有等待您回答的问题。您想办理什么？
  thanked: 不客气。还有什么可以帮您？
  farewell: 好的。如有其他需要，请随时留言。
  anything_else: 好的。还有什么可以帮您？
  go_on: 要继续办理吗？{{ title }}
  still_need: 我还需要一项信息。
  take_your_time: 不着急，您慢慢来。
  left_alone: 好的，保持不变。
  unread: 以下内容我未能考虑在内：“{{ phrases | join('”、“') }}”。
  unsure: '我没有完全理解“{{ phrases | join(''”、“'') }}”，请确认以下内容是否符合您的要求。'
  doubt: '我不确定是否完全理解正确，请确认以下内容是否符合您的要求。'
  taken_as: '我理解您的意思是“{{ title }}”。'
  no_others: 以上是全部结果。告诉我要改什么，我再查一次。
  not_recorded: 没有相关记录。
  not_understood: 抱歉，我没有听懂。
  set_aside: 已搁置，未办理：{{ title }}。
  waiting: 仍待处理：{{ title }}。
  menu: 我不太确定您的需求。我可以帮您办理：
  help: 我可以帮您办理：
  greeting: 您好！我可以帮您办理：
  ask: 可以再具体说说您的需求吗？
  refusal: 抱歉，我无法处理这条消息。
  withheld: 抱歉，我无法在这里回答这个问题。
  no_model: （我目前未使用语言模型，简短明确的请求效果最好。）
  not_urgent: 这不是紧急情况
  continue: 继续：{{ title }}
rejected:
  empty: 消息为空。请输入您的需求。
  too_long: 消息太长，请控制在{{ limit }}字以内。如遇紧急情况，请立即拨打{{ 'urgent.number' | text }}。
words:
  except:
  - 除了
  - 去掉
  - 不要
formats:
  your_time: 您当地时间{{ time }}
  am: 上午
  pm: 下午
  won: '{{ amount }}韩元'
mounted:
  queued: '您的请求已受理，仍在处理中：{{ tool }}。'
  confirm:
  - 确认办理以下事项吗：{{ tool }}？
  - '{{ ''mounted.arguments'' | text(arguments=arguments) }}'
  blank: （空）
  said:
  - 来自{{ server }}：
  - '{{ result | plain }}'
intents:
  person:
    title: 转人工客服
    examples:
    - 我要找人工客服
    - 请转人工
    - 有真人吗
    - 我想和工作人员说话
  did_it_go_through:
    title: 查询最近的请求
    examples:
    - 办好了吗
    - 成功了吗
    - 已经处理了吗
    - 批准了吗
    - 刚才的请求怎么样了
    frames:
    - …成功了吗
    - …办好了吗
  take_it_back:
    title: 撤回请求
    examples:
    - 我要撤回刚才的请求
    - 还是别办了
    - 刚才的不算
    - 撤销刚才的操作
    - 我不再需要了
    frames:
    - 撤回…的请求
    - …还是别办了
  from_documents:
    title: 咨询问题
    ask: 在我们的资料中没有找到相关内容。
tools:
  read_documents:
    empty: 在我们的资料中没有找到相关内容。
    title: 搜索资料
  quote_documents:
    empty: 在我们的资料中没有找到相关内容。
    title: 搜索资料
  list_past_writes:
    title: 查询最近的请求
    empty: 我还没有为您办理过任何请求。
    receipt:
    - 您最近一次确认是在{{ result[-1].at }}。
    - '{% for past in result %}'
    - '{{ past.receipt }}'
    - '{% endfor %}'
  withdraw_past_write:
    title: 撤回请求
    confirm:
    - 要撤回这项等待批准的请求吗？
    - “{{ past }}”
    receipt: 已撤回，不会再办理。
    too_late: 该请求已不在等待中，无法撤回。之前那项请求的结果如下。{{ receipt }}
    not_found: 您没有等待办理的请求。
records:
  past_write:
    noun: 请求
  passage:
    noun: 资料
built_in:
  not_yet: 还没有，正在等待您的回答。
progress:
  classify_intent: 正在阅读您的消息…
  select_tools: 正在准备…
  plan: 正在确定处理方式…
  execute: 正在处理…
  ask_user: 请稍候…
  verify: 正在核对结果…
  escalate: 正在联系工作人员…
  respond: 正在撰写回复…
terminal:
  no_model: 无模型
  try: 试试：
  keys: 请用编号回答选项。/new 重新开始；/quit 或 Ctrl-C 退出。
  new: 新对话
  goodbye: 如需继续：{{ command }}
