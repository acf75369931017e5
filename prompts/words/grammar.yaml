# In every vocabulary, entries are lower case and a space inside an entry is optional.

# Particles whose form depends on how the word before them ends.
after_consonant: [이, 은, 을, 과, 이랑, 으로, 이나, 이요, 이에요, 이야]
after_vowel: [가, 는, 를, 와, 랑, 로, 나, 요, 예요, 야]
particles: [도, 만, 에, 에서, 의, 하고, 부터, 까지, 입니다, 인데, 씩, 쯤, 정도]
# What commonly follows a noun or a count when no space is typed.
followers: [주세, 주문, 줘, 주실, 좀, 빼, 말고, 없, 있, 넣, 담, 추가, 더, 예약, 취소, 변경, 대신, 제외, 먹, 만들, 할, 해, 살, 사고,
  가능, 부탁, 필요, 알레르기, 알러지, 어때, 얼마, 다시, 보내, 처방, 상담, 후기, 가격, 재료, 레시피, 근처, 쪽, 지점, 점, 역, 선생, 원장,
  이내, 이하, 이상, 안, 짜리, 어치, 분량, 가족, 식구, 기준, 괜찮, 예산, 한개, 하나, 두, 세개, 네개, 다섯, 어른, 아이]
# After these, 가지 is "kinds" and not an aubergine.
counted: [한 가지, 두 가지, 세 가지, 네 가지, 몇 가지, 여러 가지]
# An English noun's other numbers: the first pattern that fits its end, and what may stand there instead.
inflections:
  ies$: [y, ie]
  (?<=o)es$|(?<=[cs]h)es$: ['']
  (?<=ss|us)$|(?<=^..s)$: [es]
  s$: ['']
  y$: [ys, ies]
  (?<=[ox])$|(?<=[cs]h)$: [s, es]
  $: [s]

# Words that make a sentence English, and that never single out a label.
english: [i, i'm, i'd, i'll, i've, im, me, my, we, our, you, your, he, she, they, it, it's, its, this, that, these, those, the, a, an,
  is, are, am, was, were, be, do, does, did, don't, dont, can, can't, could, would, will, should, have, has, had, not, what, what's,
  when, where, which, who, why, how, to, for, of, in, on, at, with, without, from, and, or, but, if, about, any, some, there, please,
  want, need, like, make, get, give, show, send, resend, book, cancel, add, remove, order, help, hello, thanks, thank, again, one,
  today, tomorrow, next, last, people, instead, all, more, other, find, talk, change]
# Words that describe many labels: they break a tie but name nothing alone.
generic: [oral, tablet, tablets, capsule, capsules, solution, suspension, injection, extended, release, day, hour, pack, dose,
  clinic, hospital, center, doctor, prescription, appointment, new, 병원, 의원, 클리닉, 센터, 처방, 처방전, 예약, 선생님]

past:
  subjects: [i, we, he, she, they, it]
  owners: [my, our, his, her]
  copulas: [was, were]
  # The dictionary gives these no other form, or they end as a verb in the present does.
  irregular: [was, thought, left, felt, broke, won]
  adverbs: [just, already, never, also, once, recently, actually, "'ve", "'d", have]
  present: [am, are, could, would, should, might]
  # These are in the past only to be polite, or to correct a slip.
  polite: [want, need, hope, wonder, mean, say, ask]
  endings: [다가, 던, 던데]
  not_past: [있, 겠, 었으면, 았으면, 했으면, 됐으면]

# A clause that says what the speaker has, or where they live or work, asks for nothing.
state:
  speakers: [i, we]
  verbs: [have, "'ve", live, work, take, use]
  # These are such verbs only before one of `lasting`.
  copulas: [am, "'m", are, "'re"]
  lasting: ["on", taking, using, living, working]
  adverbs: [just, already, still, also, only, currently, actually, do]
  # Before the speaker, these make it a question or a wish.
  inverting: [can, could, may, do, would, will, shall, should, if]
  # Korean verbs that say so of a topic, and those that need none.
  of_topic: [있, 괜찮, 됐]
  dwelling: [사는, 살아, 살고, 삽니]
  topics: [은, 는]
  # With these endings a Korean verb asks or supposes.
  open_endings: [나요, 까, 까요, 가요, 는지, 면]

negation:
  before: [not, without, w/o, except, excluding, exclude, instead of, rather than, other than, anything but, any day but, any time but, anyone but, anywhere but, nothing, all but, everything but, except for, apart from, hold the, skip, leave out,
    avoid, allergic to, allergy to, isn't, isnt, aren't, didn't mean, did not mean, don't mean, hate, dislike, scared of, afraid of, not keen on, not a fan of, didn't like, did not like, neither, don't want, dont want, don't like, dont like, don't eat, dont eat,
    don't need, dont need, do not want, do not like, do not eat, do not need, don't add, don't send, can't eat, cant eat, cannot eat,
    can't have, can't do, cant do, cannot do, can't make, cant make, cannot make, can't come, cannot come, can't pay, can't spend, can't go, not free, not available,
    unavailable, busy]
  # "no pork" rules pork out, but "no tuesday" is usually "no, Tuesday".
  before_things: [no, no more, remove]
  between: [with, see, going to, travelling to, traveling to, flying to, to see, to go, to pay, to spend, the, any, a, an, my, on, at, for, it, this, in]
  after: [doesn't work, doesnt work, does not work, won't work, wont work, is no good, is not good, isn't good, is bad, is out, is too far,
    allergy, 말고, 말구, 빼, 뺀, 제외, 없이, 없는, 대신, 아니고, 아니라, 아니에요, 아닌, 싫, 못, 안 돼, 안 되, 안 됩, 안 될, 안 먹, 안 들어, 안 넣,
    안 좋아, 됐고, 넣지 마, 넣지 말, 필요 없, 알레르기, 알러지, 어려워, 어렵, 힘들, 바빠, 무서, 무섭, 멀고, 멀어]
  # These ask whether something is possible.
  asking: [안 되나, 안 될까, 안 될지, "안 돼요?", "안 돼?", "안 되요?", 안 됩니까, 안 되는지, 어렵나, "어려워요?", 힘들까, "힘들어요?"]
  # Around a verb, these decline the action. "Did not" and "안 했" only report, so they are absent.
  dont: [don't, dont, do not, never, no need to, not to, not going to, not ready to, not looking to, not planning to, not trying to, won't, rather not, didn't ask to, didn't ask you to]
  dont_between: [want to, wanna, need to, have to, want you to, need you to, want a, need a, want it, you, ever, actually, really]
  dont_after: [아니고, 아니라, 아니에요, 아니구, 지 마, 지 말, 지는 마, 지는 말, 지 않을, 지 않아도, 지 않으셔도, 고 싶지 않, 말고, 말구, 안 할, 안 해도, 안 하셔도, 안 하고, 안 주셔도, 필요 없, 필요는 없]
  english_lists: [or, nor, and]
  korean_lists: [이랑, 랑, 하고, 와, 과, 이나, 나]
