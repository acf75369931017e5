# Words that a keyword search passes over.
stopwords: [a, an, and, at, about, for, i, in, is, it, my, of, 'on', or, the, to, was, were, with]
# Words that frame a question and name no subject, so a passage need not hold them to answer it.
framing: [am, are, be, been, being, do, does, did, don, doesn, can, could, would, will, shall, should, may, might, must, have, has, had,
  me, we, us, our, you, your, he, she, his, her, they, them, their, its, this, that, these, those, there, here, s, t, m, d, ll, re, ve,
  what, whats, which, who, whom, why, how, when, where, if, by, from, as, so, but, not, no, any, some, please, tell, know, want, need,
  like, get, much, many, hi, hello, hey, thanks, just, also, up, possible,
  저, 제, 제가, 저는, 나, 내, 내가, 나는, 우리, 좀, 혹시, 그, 이, 거, 것, 건, 게, 수, 때, 데, 이거, 그거, 뭐, 뭔가요, 뭐예요, 뭐야, 무슨, 무엇인가요, 어떤,
  어떻게, 어떡해요, 왜, 몇, 있나요, 있어요, 있어, 있습니까, 있는지, 있을까요, 없나요, 되나요, 돼요, 돼, 됩니까, 되는지, 될까요, 하나요, 해요, 해, 합니까, 할, 하면,
  하려면, 해야, 가능한가요, 가능해요, 가능할까요, 알려주세요, 알려줘, 알려, 주세요, 줘, 주나요, 궁금해요, 궁금합니다, 싶어요, 안녕하세요]
# The headings of the two columns of a question-and-answer sheet.
columns: [[question, answer], [questions, answers], [q, a], [질문, 답변], [질문, 답]]
