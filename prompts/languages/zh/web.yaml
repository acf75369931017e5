# The chat page and the widget, in Chinese. It is model-written, and no native speaker has checked it.
errors:
  '403': 您的账户没有此权限。
  '0': 无法连接服务器。
  '404': 未找到，可能已被删除。
  '413': 内容太长。
  '429': 请求过多，请稍候。
  '500': 我们这边出了问题。
chat:
  new: 新对话
  untitled: 新对话
  threads: 对话列表
  no_threads: 您的对话将显示在这里。
  welcome: 有什么可以帮您？
  hints: 建议
  transcript: 消息
  message: 输入消息
  latest: 新消息
  earlier: 显示更早的消息
  choices: 选项
  confirm: 请确认
  confirmation: 确认
  urgent: 请立即求助
  delete: 删除此对话
  delete_help: 消息将被永久删除。已下单、预订或发送的内容保持不变。
  deleted: 对话已删除。
  staff_wrote: 工作人员在“{title}”中发来了消息。
  unread: 工作人员的新消息
  gone: 该对话已不存在。
  ticket:
    open: 工单 {id} 正在等待工作人员。您可以继续使用此聊天。
    claimed: 您正在与工作人员交谈。
pages:
  chat: 聊天
  desk: 工作台
  replay: 回放
common:
  pages: 页面
  theme: 切换浅色和深色
  sign_out: 退出登录
  loading: 加载中
  reconnecting: 连接已断开，正在重新连接…
  now: 刚刚
  cancel: 取消
  close: 关闭
  delete: 删除
  more: 显示更多
  retry: 重试
  send: 发送
  too_long: 内容太长，无法发送。超出{count}字。
sign_in:
  title: 登录
  help: 请打开登录链接，或在此粘贴链接或令牌。
  token: 令牌或链接
  expired: 您的登录已过期或无效。
  role: 此页面需要 {role} 角色。
send:
  sending: 正在发送…
  retrying: 尚无响应，正在重试…
  failed: 此消息可能未送达。
  again: 重新发送
  edit: 编辑
  emergency: 如遇紧急情况，请立即拨打当地急救电话。
roles:
  you: 您
  customer: 客户
  assistant: 助手
  staff: 工作人员
outcomes:
  ok: 已完成
  partial: 部分完成
  unknown: 结果未知
  failed: 失败
  refused: 未办理
  awaiting: 等待批准
  running: 进行中
widget:
  open: 打开聊天
  unread: 打开聊天。新消息：{count}条
  close: 关闭聊天
  signed_out: 请先登录本网站再聊天。
