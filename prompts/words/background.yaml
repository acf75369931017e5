# The grammar by which a clause that tells is told from one that asks.

# With this ending, a Korean verb in the past is a wish.
wishing_endings: [으면]
# These go on about what a story has named.
same_thing: [it, that, them, same, again, too, also, as well, 그거, 그걸, 그게, 같은, 저도, 나도, 다시, 같이]
# These say no more of a thing than that it was had.
undergoing: [have, get, try, do, make, eat, 먹었, 받았, 받아봤, 맞았, 맞아봤, 해봤]
# These put a clause aside when they end it, and these the word before them.
dismissing: [be fine, be ok, be okay, 괜찮]
excepting: [말고, 아니고, 아니라]
denying: [안]
# These ask for what has not been named, and these may stand for it.
others: [else, another, alternative, something different, anything different, 다른, 딴]
stand_ins: [what, 뭐, option, way, procedure, treatment, try, 방법, 시술, 없나요, 없어요, 없을까요]
additive: [too, also, as well, 도]
# Next to a thing that takes time, these say that it should be short, or that there should be none.
short_before: [short, shorter, shortest, quick, quicker, quickest, fast, faster, fastest, little, less, least, minimal, low, 짧은, 빠른]
short_after: [짧, 빠른, 빠르, 빨라, 적은]
zero_before: [no, zero, without, without any, n't want, n't want any, n't have, n't have any, n't afford, n't afford any]
zero_after: [없는, 없이, 없어야, 없었으면]
# These may stand beside a number that corrects another.
asides: [please, then, ok, okay, maybe, oh, hmm, 그럼, 그러면, 그냥, 요, 이요]
# After a number, these make it a difference from another.
differences: [higher, lower, less, cheaper, 덜]

# English puts these before a reason, and Korean ends one with these.
causes: [because, since, cause, cuz, 니까, 때문에, 거든, 느라]
# With one of these a clause is a wish, and with one of these it may bear on when, for whom or whether.
wanting: [want, need, would, "'d", like, prefer, please, can, could, should, must, hope, 싶, 주세, 줘, 부탁, 필요, 원해, 원합, 야 해, 야 돼, 야 하, 야 되]
bearing: [not, n't, no, never, only, but, instead, too, also, early, earlier, late, later, before, after, until, he, she, they, his, her, their, new, change, keep,
  안, 못, 않, 없, 말고, 늦, 일찍, 전에, 후에, 끝나, 바뀌, 바꿔, 바꿨]

# After a denial, these bring in what is true instead.
contrasting: [only, just, but, rather, it 's, it is, it was, its, that 's, that is, 아니라, 아니고, 아니에요, 아니야, 아니요, 아닙니다]
# With a verb of saying, thinking or setting aside, a clause in the past still holds.
intending: [say, said, mean, meant, tell, told, write, wrote, type, think, thought, plan, hope, expect, save, set, budget, have, had, 말했, 말씀, 생각, 예상, 계획, 잡았, 모았, 예산]
# Who promises to do something themselves, and how a Korean promise to do it for us ends.
promisers: [i, we, 제가, 내가, 저희가, 우리가]
promising_endings: [드릴게요, 드릴게, 드리겠습니다, 드리겠어요]
owning: [my, the, a, an, this, that]
# These stand for something that another clause has named.
pointing_back: [it, that, them, those, they, 그거, 그건, 그걸, 그게, 거기]
# These say that there is none of a thing, and these may stand in such a clause without making it a matter of degree.
absent: ["n't have", not have, dont have, have no, "n't got", "n't really have", 없]
beside_absent: [i, we, do, have, a, any, really, particular, specific, set, fixed, in mind, yet, 딱히, 따로, 특별히, 아직, 정해진, 정한, 건, 게]
# The speaker's own, and those by which a later clause goes on about somebody else.
speakers_own: [my, 제, 내]
third_persons: [he, she, him, her, his, they, them, their, 대신]
