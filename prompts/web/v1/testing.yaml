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
  help:
    en: Enter a thread's id to see each of its checkpoints, and whether the current code would do the same. No live tool is called and the thread is not changed.
    ko: 대화 ID를 입력하면 모든 체크포인트와 현재 코드가 똑같이 동작하는지 보여 줍니다. 실제 도구는 호출하지 않으며 대화도 바뀌지 않습니다.
  recent: {en: Your recent threads, ko: 내 최근 대화}
  missing: {en: No thread has that id. Check it and try again., ko: 해당 ID의 대화가 없습니다. 확인 후 다시 시도하세요.}
  views: {en: Timeline and forks, ko: 타임라인과 분기}
  timeline: {en: Timeline, ko: 타임라인}
  identical: {en: Identical, ko: 동일함}
  identical_help:
    en: "The current code does the same on the recorded answers. {assistant} · messages: {messages} · checkpoints: {checkpoints}"
    ko: "기록된 응답으로 현재 코드를 실행한 결과가 같습니다. {assistant} · 메시지 {messages}개 · 체크포인트 {checkpoints}개"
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
  exported:
    en: Known personal data was replaced. Read the file before you share it.
    ko: 확인된 개인정보는 바꾸었습니다. 공유하기 전에 파일을 읽어 보세요.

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
  stopped: {en: Stopped at a call with no recording, ko: 기록이 없는 호출에서 멈췄습니다}
  simulated: {en: simulated write, ko: 모의 쓰기}
  sources:
    recorded: {en: recorded result, ko: 기록된 결과}
    injected: {en: injected fault, ko: 주입한 장애}
    live: {en: called live, ko: 실제 호출}
    unrecorded: {en: no recording, ko: 기록 없음}
