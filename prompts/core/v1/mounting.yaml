# For mounted tools that bring no texts of their own.
mounted:
  confirm:
    en:
      - "Go ahead with this: {{ tool }}?"
      - "{{ 'mounted.arguments' | text(arguments=arguments) }}"
    ko:
      - "다음 작업을 진행할까요: {{ tool }}?"
      - "{{ 'mounted.arguments' | text(arguments=arguments) }}"
  # Indented, so that a line of one value cannot pass for another argument.
  arguments:
    - "{% for name, value, id in arguments if value is not none %}"
    - "{% set ids = (value if value is sequence else [value]) | map(attribute=id) | list | show if id else '' %}"
    - "{% set shown = value | show | string | indent or 'mounted.blank' | text %}"
    - "- {{ name | trim }}: {{ shown }}{{ ' (' ~ ids ~ ')' if ids and ids != shown else '' }}"
    - "{% endfor %}"
  blank: {en: (empty), ko: (비어 있음)}
  said:
    en: ["From {{ server }}:", "{{ result | plain }}"]
    ko: ["{{ server }}의 응답:", "{{ result | plain }}"]
  queued:
    en: "Your request was accepted, and is still being processed: {{ tool }}."
    ko: "요청이 접수되어 처리 중입니다: {{ tool }}."
  receipt:
    - "{{ ('mounted.queued' if queued else 'outcomes.ok') | text(tool=tool) }}"
    - "{{ 'mounted.said' | text(server=server, result=result) if result is string }}"

reasons:
  more_pages:
    en: I could read only part of the list, so what you are looking for may be missing.
    ko: 목록의 일부만 불러올 수 있어 찾으시는 내역이 빠져 있을 수 있습니다.
  # What a client of `handrail mcp` is told.
  bad_arguments: {en: "The arguments are wrong. {{ problem }}.", ko: "인수가 올바르지 않습니다. {{ problem }}."}
  other_version:
    en: The server runs another assistant, or another version of this tool.
    ko: 서버의 어시스턴트 또는 도구 버전이 다릅니다.
