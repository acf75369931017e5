# The intents that every assistant gets: two if it has a write, and one if it has documents.
intents:
  did_it_go_through:
    title: {en: Check my last request, ko: 최근 요청 확인}
    description: Asks if a confirmed request went through.
    examples:
      en: [Did it go through?, Did that work?, Was it sent?, Is it done?, Has that been approved yet?, Did you actually do it?,
        What happened with my request?, Any news on my request?, Was that successful?, Is it all confirmed now?, So did it happen or not?,
        Can you confirm that it was processed?, Has the staff decided yet?, Is it still waiting for approval?, Did my last request succeed?,
        Just checking that it worked, "I'm not sure it was done, was it?", Has it been taken care of?]
      ko: [처리됐나요?, 잘 된 건가요?, 보내졌어요?, 완료된 거 맞죠?, 승인 났나요?, 아까 요청한 거 어떻게 됐어요?, 제대로 접수됐는지 확인해 주세요,
        방금 그거 된 거예요?, 아직 승인 대기 중인가요?, 진행된 거 맞아요?, 요청 결과 알려 주세요, 정상적으로 처리되었는지 궁금해요, 그거 갔어요?, 끝난 건가요?]
    # The router also learns these, with the names of the assistant's own writes in the place of the dots.
    frames:
      en: ["Was my … completed?", "Has the … gone through?", "Did the … get done?", "Is my … confirmed yet?", "Did that … succeed?"]
      ko: ["… 잘 됐어요?", "… 처리된 건가요?", "… 완료됐습니까?", "… 들어갔나요?", "… 된 거 맞죠?"]
  take_it_back:
    title: {en: Withdraw my request, ko: 요청 철회}
    description: Takes back a request that they already confirmed.
    examples:
      en: [Don't send it after all, "Actually, don't do that", I take that back, Withdraw my request, Please call that off,
        "I've changed my mind, stop it from going out", Scrap that request, "Forget what I asked, I no longer want it", Undo that,
        I don't need it any more, Can you stop that from going ahead?, Take it off the approval queue, "On second thoughts, leave it undone",
        Retract the request that is waiting, Tell the staff not to approve it, Cancel the pending request]
      ko: [그거 보내지 마세요, 방금 요청 철회할게요, 아까 부탁한 거 없던 걸로 해 주세요, 생각이 바뀌었어요 진행하지 말아 주세요, 그 요청 거둬 주세요,
        이제 필요 없어졌어요, 승인 기다리는 거 취소해 주세요, 역시 안 할래요 멈춰 주세요, 방금 한 거 되돌려 주세요, 요청한 거 무를게요, 승인하지 말라고 전해 주세요]
    frames:
      en: ["Retract the … request", "Halt that …", "I no longer want that …", "Don't go ahead with the … after all", "Take back my … request"]
      ko: ["… 요청 철회해 주세요", "… 진행하지 말아 주세요", "… 요청은 없던 걸로요", "… 그냥 하지 마요", "아까 … 요청 무를래요"]
  from_documents:
    title: {en: Ask a question, ko: 안내 문의}
    description: "A question about the business itself: hours, places, fees, policies."
    instructions: >-
      Answer from the passages alone, in a sentence or two, and give about= with the ref of each passage that you used.
      If none answers it, say that you do not know, with about=none.
    ask: &unknown {en: I could not find that in our documents., ko: 안내 문서에서 해당 내용을 찾지 못했습니다.}

tools:
  list_past_writes:
    title: {en: check your last request, ko: 최근 요청 확인}
    empty: {en: I have not carried out any request for you., ko: 처리한 요청이 없습니다.}
    receipt:
      en: |
        The last that you confirmed was on {{ result[-1].at }}.
        {% for past in result %}
        {{ past.receipt }}
        {% endfor %}
      ko: |
        마지막으로 확인해 주신 요청은 {{ result[-1].at }}의 것입니다.
        {% for past in result %}
        {{ past.receipt }}
        {% endfor %}
  withdraw_past_write:
    title: {en: withdraw your request, ko: 요청 철회}
    confirm:
      en: "Withdraw this request, which is waiting for approval?\n“{{ past }}”"
      ko: "승인을 기다리는 다음 요청을 철회할까요?\n“{{ past }}”"
    receipt: {en: I have withdrawn it. It will not be carried out., ko: 요청을 철회했습니다. 진행되지 않습니다.}
    too_late:
      en: "That is no longer waiting, so I cannot withdraw it. This is how that earlier request ended: {{ receipt }}"
      ko: "이미 대기 중인 요청이 아니어서 철회할 수 없습니다. 앞서 요청하신 건의 결과는 다음과 같습니다. {{ receipt }}"
    not_found: {en: Nothing of yours is waiting to be carried out., ko: 처리를 기다리는 요청이 없습니다.}
  read_documents:
    title: &search {en: search our documents, ko: 안내 문서 검색}
    empty: *unknown
  quote_documents:
    title: *search
    empty: *unknown
    receipt: "{{ result[0].text }}"

records:
  past_write:
    noun: {en: request, ko: 요청}
    label: "{{ question }}"
  passage:
    noun: {en: passage, ko: 문서}
    label: "{{ heading }}"
    details: "{{ source }}"

built_in:
  not_yet: {en: "Not yet. It is waiting for your answer.", ko: 아직 진행하지 않았습니다. 답을 기다리고 있습니다.}
