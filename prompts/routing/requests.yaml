# How a request is worded, for finding two of them in one message. Entries are lower case.

english:
  # Words between one request and the next.
  joints: [and, also, then, plus]
  # A pattern for a title, whose full stop ends no sentence.
  title: '\b[dm]r\.'
  # Words that may come before the request itself.
  lead_ins: [please, pls, kindly, just, now, oh, ok, okay, so, but, first, next, finally, after that, afterwards, btw, by the way]
  # A request opens with one of these, or with a word that opens one of the assistant's examples.
  openings: [i want, i need, i'd like, id like, i would like, i wanna, i'll take, we want, we need, we'd like, let me, let's,
    can, could, would, will, may, do, does, did, is, are, has, what, what's, whats, when, when's, where, where's, which, who, how, why,
    add, book, buy, call, cancel, change, check, compare, connect, delete, drop, find, get, give, list, look, make, move, order, pay,
    place, put, recommend, remove, reserve, search, send, set, show, suggest, take, tell, text, track, update]
  # These open a statement, a refusal or the next item of a list, whatever the examples do.
  never: [i, i'm, im, i've, i'd, i'll, we, my, our, your, you, he, she, they, it, it's, this, that, these, those, there, the, a, an, some,
    any, all, another, more, one, two, three, four, five, six, seven, eight, nine, ten, half, 'no', not, never, don't, dont, do not, can't,
    for, of, in, 'on', at, to, from, with, without, if, hi, hey, hello, thanks, thank]

korean:
  joints: [그리고 나서, 그리고, 그러고 나서, 그 다음에, 그다음에, 또한, 아울러, 추가로]
  # A verb ending, and a pattern for what follows when it joins two clauses.
  and: 고
  after_and: '(?:[ ]?나서|요)?[ ,]+|(?<=[주하]고)(?=[가-힣])'
  # 하고 is "do and" after a verb's noun (취소하고) and plain "and" after any other (우유하고).
  do_and: 하고
  verb_noun: '[가-힣]{2}(?= ?[하해할합])'
  # -고 does not mean "and" after these (instead, without, quoting, so as to) ...
  not_and_after: [말, 빼, 제외하, 아니, 다, 라, 려, 냐, 냉장, 망, 최]
  # ... nor before a helping verb (want to, be doing).
  not_and_before: [싶, 있, 계시, 계세, 계신, 자, 프, 파]
  polite: 요
  # A request or a question ends with one of these, which the polite ending may follow.
  endings: [줘, 조, 주세, 주라, 주십시오, 주시겠어, 래, 게, 싶어, 싶습니다, 싶은데, 싶다, 부탁, 부탁해, 부탁드려, 부탁드립니다, 부탁합니다, 바랍니다,
    봐, 보세, 려고, 려구, 겠습니다, 까, 나, 가능한가, 인가, 는지, 죠, 궁금해, 궁금합니다, 필요해]
  # A clause that runs on into the next is judged as it would end alone.
  finished: {주시고: 주세요, 주고: 주세요}
  # A request not to do something.
  refusals: [지 마, 지마, 지 말, 지말]
