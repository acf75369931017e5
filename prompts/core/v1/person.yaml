# With these, Intent("person", handover=True) needs nothing more. The examples are model-written.
intents:
  person:
    title: {en: Talk to a person, ko: 상담원 연결}
    description: Asks for a member of staff.
    examples:
      en:
        - I want to talk to a person
        - Get me a human
        - Can I speak with your staff?
        - Connect me to an agent
        - Is there a real person there?
        - Put me through to the manager
        - Customer service, please
        - I'd rather speak to someone
      ko:
        - 상담원 연결해 주세요
        - 사람이랑 얘기하고 싶어요
        - 직원 바꿔 주세요
        - 담당자와 통화할 수 있나요
        - 챗봇 말고 사람 불러 줘
        - 상담사 연결
        - 매니저 좀 불러 주세요
        - 고객센터로 연결해 줘
