trace:
  title: {en: Inside this turn, ko: 처리 과정}
  inspect: {en: Inspect, ko: 과정 보기}
  empty: {en: "Send a message to see its path, plan and budget.", ko: "메시지를 보내면 경로, 계획, 예산이 표시됩니다."}
  path: {en: Path, ko: 경로}
  emergency:
    en: The graph could not answer in time, so emergency guidance went out ahead of its record.
    ko: 그래프가 제때 응답하지 못해 기록보다 응급 안내를 먼저 보냈습니다.
  intent: {en: Intent, ko: 의도}
  plan: {en: Plan, ko: 계획}
  then: {en: "Source: {source} · then: {then}", ko: "출처: {source} · 다음: {then}"}
  no_plan: {en: "{source} gave no plan", ko: "{source}: 계획 없음"}
  budget: {en: Budget, ko: 예산}
  checks: {en: Guards and calls, ko: 검사와 호출}
  replay: {en: Replay this thread, ko: 이 대화 재생하기}
  next: {en: For the next message, ko: 다음 메시지에 적용}
  usual: {en: The usual one, ko: 기본값}

budget:
  tool_calls: {en: Tool calls, ko: 도구 호출}
  rounds: {en: Planning rounds, ko: 계획 횟수}
  tokens: {en: Tokens, ko: 토큰}
  seconds: {en: Seconds, ko: 시간(초)}
  cost_usd: {en: Cost, ko: 비용}

versions:
  title: {en: Versions, ko: 버전}
  model: {en: Model, ko: 모델}
  prompts: {en: Prompts, ko: 프롬프트}
  tools: {en: Tools, ko: 도구}

replay:
  thread: {en: Thread id, ko: 대화 ID}
  run: {en: Replay, ko: 재생}
  running: {en: Running the thread again…, ko: 대화를 다시 실행하는 중…}
  whose: {en: "{assistant} · customer {user}", ko: "{assistant} · 고객 {user}"}
  missing: {en: No thread has that id. Check it and try again., ko: 해당 ID의 대화가 없습니다. 확인 후 다시 시도하세요.}
  views: {en: Timeline and forks, ko: 타임라인과 분기}
  timeline: {en: Timeline, ko: 타임라인}
  identical: {en: Identical, ko: 동일함}
  identical_help:
    en: "The current code does the same on the recorded answers. Messages: {messages} · checkpoints: {checkpoints}"
    ko: "기록된 응답으로 현재 코드를 실행한 결과가 같습니다. 메시지 {messages}개 · 체크포인트 {checkpoints}개"
  difference: {en: "First difference, at message {message}", ko: "{message}번 메시지에서 처음 달라집니다"}
  differs_here: {en: Differs here, ko: 달라진 곳}
  recorded: {en: Recorded, ko: 기록}
  now: {en: Now, ko: 현재}
  alerts: {en: "{count} flagged", ko: "주의 {count}건"}
  state: {en: "State changes ({count})", ko: "상태 변경({count})"}
  no_reply: {en: There was no reply., ko: 답변이 없습니다.}
  aside:
    with_operator: {en: An operator had the thread, ko: 직원이 상담 중이었음}
    fault: {en: The turn kept failing, ko: 처리가 계속 실패함}
  export: {en: Export as a scenario, ko: 시나리오로 내보내기}

find:
  title: {en: Conversations, ko: 대화}
  views: {en: Conversations and report, ko: 대화와 보고서}
  user: {en: Customer id, ko: 고객 ID}
  ticket: {en: Ticket number, ko: 접수 번호}
  since: {en: From, ko: 시작일}
  until: {en: To, ko: 종료일}
  assistant: {en: Assistant, ko: 어시스턴트}
  intent: {en: Intent, ko: 의도}
  outcome: {en: Outcome, ko: 결과}
  guard: {en: Guard that fired, ko: 작동한 검사}
  tool: {en: Tool, ko: 도구}
  source: {en: Planned by, ko: 계획 출처}
  version: {en: Version, ko: 버전}
  model: {en: Model, ko: 모델}
  prompts: {en: Prompts, ko: 프롬프트}
  tools: {en: Tools, ko: 도구 버전}
  figure: {en: Report figure, ko: 보고서 항목}
  any: {en: Any, ko: 전체}
  more: {en: More filters, ko: 필터 더 보기}
  zone: {en: "Days and times are in {timezone}.", ko: "날짜와 시간은 {timezone} 기준입니다."}
  apply: {en: Search, ko: 검색}
  clear: {en: Clear, ko: 초기화}
  remove: {en: Remove this filter, ko: 이 필터 해제}
  none: {en: No conversation matches., ko: 조건에 맞는 대화가 없습니다.}
  by_id:
    en: A customer is found by their exact id, not their name. The desk shows it beside each of their tickets.
    ko: 고객은 이름이 아닌 정확한 ID로 찾습니다. ID는 상담 데스크의 접수 화면에 있습니다.
  planned: {en: "plan: {source}", ko: "계획: {source}"}
  back: {en: Conversations, ko: 대화 목록}

report:
  title: {en: Report, ko: 보고서}
  by_day: {en: By day, ko: 일별}
  day: {en: Day, ko: 날짜}
  turns: {en: Turns, ko: 턴}
  escalated: {en: Escalated, ko: 직원 연결}
  misrouted: {en: Misrouted, ko: 잘못 분류}
  cost: {en: Cost, ko: 비용}
  median: {en: Median (s), ko: 중앙값(초)}
  p95: {en: p95 (s), ko: p95(초)}
  version: {en: "Model {model} · prompts {prompts} · tools {tools}", ko: "모델 {model} · 프롬프트 {prompts} · 도구 {tools}"}
  damaged:
    en: "Damaged blocks that could not be read: {blocks}. What they held is in no figure. Run “handrail audit verify” to name their rows."
    ko: "손상되어 읽지 못한 블록이 {blocks}개 있습니다. 그 내용은 어느 수치에도 들어 있지 않습니다. “handrail audit verify”를 실행하면 해당 행을 알 수 있습니다."
  outside: {en: Outside the graph, ko: 그래프 밖에서 처리}
  tables:
    misroutes: {en: Misrouted intents, ko: 잘못 분류된 의도}
    invented_arguments: {en: Invented arguments, ko: 지어낸 인수}
    guards: {en: Guards that fired, ko: 작동한 검사}
    fallbacks: {en: Fallbacks, ko: 대체 처리}
    escalations: {en: Escalations, ko: 직원 연결}
    outcomes: {en: Tool outcomes, ko: 도구 결과}
    plans: {en: Plans by source, ko: 출처별 계획}

export:
  fork: {en: Export this fork, ko: 이 분기 내보내기}
  running: {en: Writing the scenario and running it…, ko: 시나리오를 만들어 실행하는 중…}
  passes: {en: The scenario passes, ko: 시나리오가 통과합니다}
  fails: {en: The scenario does not pass, ko: 시나리오가 통과하지 않습니다}
  help:
    en: Clauses that made no difference are left out. Stand-ins replace names, health facts and every unfamiliar word. Dates and amounts stay. Read it before you share it.
    ko: 결과에 영향이 없는 구절은 뺐습니다. 이름, 건강 정보, 낯선 단어는 가명으로 바꾸었고 날짜와 금액은 그대로입니다. 공유하기 전에 읽어 보세요.
  left_out:
    en: "Not in the scenario, since the assistant did not answer it: {text}"
    ko: "어시스턴트가 답하지 않아 시나리오에 없는 메시지: {text}"
  messages: {en: The messages as exported, ko: 내보낼 메시지}
  file: {en: The file, ko: 파일 내용}
  given:
    route: {en: The file gives its route, ko: 분류 결과를 파일에 고정}
    plan: {en: The file gives its route and plan, ko: 분류와 계획을 파일에 고정}
  replace: {en: Also replace, ko: 추가로 바꿀 말}
  keep: {en: Keep these words, ko: 그대로 둘 단어}
  commas: {en: Separate them with commas., ko: 쉼표로 구분하세요.}
  again: {en: Preview again, ko: 다시 미리 보기}
  download: {en: Download, ko: 다운로드}
  anyway: {en: Download anyway, ko: 그래도 다운로드}

fork:
  fork: {en: Fork, ko: 분기}
  from: {en: "Fork from checkpoint {number}", ko: "체크포인트 {number}에서 분기"}
  help:
    en: A copy runs in a sandbox, where writes are simulated. A model is called only if you choose one.
    ko: 복사본을 샌드박스에서 실행하며 쓰기 작업은 흉내만 냅니다. 모델은 선택한 경우에만 호출합니다.
  answer: {en: Another answer, ko: 다른 답}
  say: {en: Other messages, ko: 다른 메시지}
  say_help: {en: One on each line. Leave this empty to send the recorded ones., ko: 한 줄에 하나씩 입력하세요. 비워 두면 기록된 메시지를 보냅니다.}
  recorded: {en: As recorded, ko: 기록대로}
  target: {en: Inject a fault into, ko: 장애를 넣을 대상}
  no_fault: {en: Nothing, ko: 없음}
  kind: {en: Kind of fault, ko: 장애 종류}
  faults:
    timeout: {en: Timeout, ko: 시간 초과}
    partial: {en: Partial result, ko: 일부 결과}
    refusal: {en: Refusal, ko: 거부}
    failure: {en: Failure, ko: 실패}
  run: {en: Run the fork, ko: 분기 실행}
  sides: {en: Side by side, ko: 나란히 비교}
  original: {en: Original, ko: 원본}
  ended: {en: This run has no further message., ko: 이 실행에는 더 이상 메시지가 없습니다.}
  same: {en: The fork did nothing that differs from the recording, ko: 분기 결과가 기록과 다르지 않습니다}
  differs: {en: "The fork first differs at message {message}", ko: "{message}번 메시지부터 원본과 다릅니다"}
  counts:
    en: "Turns: {extra_turns} extra, {missing_turns} missing. Effects: {extra} extra, {missing} missing."
    ko: "턴: 추가 {extra_turns}개, 누락 {missing_turns}개. 실행 결과: 추가 {extra}건, 누락 {missing}건."
  extra: {en: Extra, ko: 추가}
  missing: {en: Missing, ko: 누락}
  effects:
    write: {en: Write, ko: 쓰기}
    ticket: {en: Ticket, ko: 접수}
    emergency: {en: Emergency guidance, ko: 응급 안내}
  not_run: {en: "Would run, and was held back", ko: 실행 직전에 멈춤}
  held_back:
    en: The write would run here. A fork never runs one, and this one has no recorded result.
    ko: 여기서 쓰기 작업이 실행될 차례입니다. 분기는 쓰기를 실행하지 않으며, 기록된 결과도 없습니다.
  unused: {en: "No fault was injected, since the fork never called {names}", ko: "{names} 호출이 없어 장애를 넣지 못했습니다"}
  uncounted: {en: This fork was kept without a count of its effects. Run it again., ko: 이 분기에는 실행 결과 집계가 없습니다. 다시 실행하세요.}
  live_reads: {en: Run a read that has no recording on today's data, ko: 기록이 없는 조회는 현재 데이터로 실행}
  live_mark: {en: Live, ko: 실제}
  live:
    en: "Run live: {names}. Today's data holds what the original wrote, and nothing of this fork's."
    ko: "실제로 실행함: {names}. 현재 데이터에는 원본의 변경만 있고 이 분기의 변경은 없습니다."
  check_of: {en: "the check before {name}", ko: "{name}의 사전 검사"}
  live_model: {en: "Asked live: {names}", ko: "실제로 호출한 모델: {names}"}
  stopped: {en: Stopped at a call with no recording, ko: 기록이 없는 호출에서 멈췄습니다}
  simulated: {en: simulated write, ko: 모의 쓰기}
  sources:
    recorded: {en: recorded result, ko: 기록된 결과}
    injected: {en: injected fault, ko: 주입한 장애}
