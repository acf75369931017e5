# The words that any request may hold, whatever it is about. English ones are dictionary forms.

# These change nothing about what is asked for.
plain: [i, me, my, mine, myself, we, us, our, you, your, it, its, this, that, these, those, them, they, there, here, one, the, a, an, some, any, something,
  anything, someone, somebody, anyone, anybody, somewhere, be, am, is, are, do, have, can, could, would, will, shall, may, might, must, able, possible, possibly, to, for, of, in, on, at, with, from, into,
  by, around, about, near, nearby, within, as, up, out, over, and, so, then, now, well, just, also, too, again, still, really, actually, very, much, quite, kindly,
  please, pls, plz, hi, hello, hey, thanks, thank, thx, ok, okay, alright, yes, yeah, yep, yup, sure, oh, oops, ah, um, uh, hmm, sorry, want, wanna, need, like, love, wish,
  hope, prefer, interest, interested, think, guess, plan, intend, try, let, go, gonna, come, get, give, take, make, put, use, set, help, assist, assistance, look,
  see, tell, say, know, ask, wonder, choose, pick, work, suit, sound, seem, good, great, fine, nice, perfect, ideal, lovely, excellent, wonderful, awesome, cool, right, correct,
  ahead, preferably, ideally, probably, maybe, perhaps, currently, specifically, sometime, exactly, sharp, total, o, clock, mind, thing, way, info, information, appreciate,
  usually, typically, generally, normally, roughly, approximately, honestly, basically, literally, anyway, btw, lol, haha, somehow, simply,
  보통, 대략, 대충, 이번, 계속, 자꾸, 엄청, 되게, 솔직히, 아무래도, 우선,
  behalf, located, locate, situated, s, d, ll, m, re, ve, im, id, thats, lets, whats, u, ur, w,
  저, 제, 나, 내, 저희, 우리, 이, 그, 거, 것, 걸, 게, 건, 이거, 그거, 이걸, 그걸, 좀, 혹시, 그럼, 그러면, 그리고, 그냥, 바로, 지금, 다시, 또, 한번, 1번, 일단, 네, 예, 넵, 응, 아, 음, 어,
  너무, 정말, 진짜, 요즘, 안녕하세요, 저기, 감사, 고맙, 고마워, 죄송, 부탁, 주, 줘, 줄, 해, 하, 할, 합, 한, 싶, 원하, 원해, 원합, 필요, 가능, 되, 돼, 될, 됩, 있, 수, 좋, 괜찮, 받, 볼, 보, 봐, 알려, 알고, 갈, 가, 잡, 쯤,
  정도, 중, 때, 쪽, 근처, 입니다, 드려, 드립, 드릴]
# The letters in which Korean laughs and weeps.
emoticons: ㅋㅎㅠㅜ
# These take no ending but the polite one, so 아들 is not 아 with a plural.
interjections: [아, 어, 음, 네, 예, 넵, 응]
# These follow a noun or a verb, and never a pronoun, so 나중 is not 나 and 중.
bound_nouns: [중, 수]
pronouns: [저, 제, 나, 내]
# What Korean joins to the end of a word without changing what is asked for.
endings: [이, 가, 은, 는, 을, 를, 에, 에서, 의, 로, 으로, 와, 과, 랑, 이랑, 하고, 한테, 에게, 께, 께서, 도, 요, 이요, 야, 이야, 예요, 이에요, 입니다, 인데, 인가, 부터, 까지, 님, 들,
  고, 어, 아, 여, 세요, 시, 셔, 실, 십, 니다, 습니다, 니까, 시오, 겠, 게, 래, 까, 나, 죠, 는데, 은데, 데, 려고, 려, 을까, 을게, 을래, 용, 기, 네, 자, 라, 서, 날, 구요, 지요, 거든, 는지, 은지, 으려, 으세요, 으시, 으실, 을지, 이라, 엔]
# Whole phrases that are plain, although one of their words is not.
plain_phrases: [what about, how about, if possible, if that's ok, if that is ok, if that works, if available, if you don't mind,
  if so, see if, check if, know if, wonder if, wondering if, ask if, tell me if, was wondering, was hoping, was thinking, why not, why don't you, no problem, no worries, right now, right away, at the moment, for now, by the way,
  good morning, good afternoon, good evening, all right, one more time, once more, 한 번 더, 한 번만 더, 1 번 더, 1 번만 더, 것 같, 거 같, 가능하면, 되면, 으면 좋겠, 면 좋겠, 면 합니다, 면 해요, 면 감사, 면 됩니다, 면 돼, 면 될, 그러면, 안녕]
# These add a thing to another, unless their clause only says that it suits.
adding: [too, also, as well, 도]
suiting: [work, suit, possible, available, free, fine, ok, okay, good, 괜찮, 돼, 되, 됩, 좋, 가능]
preferring: [be best, be better, work best, work better, suit me best, suit me better, 더 좋, 제일 좋, 가장 좋, 더 나을, 더 낫, 더 편]
# These start a condition. In Korean they end one.
conditions: [if, unless, provided, providing, as long as, so long as, assuming, in case, only when, on condition, otherwise]
condition_endings: [으면, 다면, 이면, 되면, 하면, 오면, 나면, 싸면, 경우에, 경우, 때만]
# These rule out what follows them. In Korean they follow it.
exceptions: [not, no, without, except, but not, other than, apart from, rather than, instead of, excluding]
exception_endings: [말고, 빼고, 제외하고, 없이, 대신]
# These may turn a request round, so no example makes them ordinary.
logic: [not, no, never, nor, neither, none, n't, dont, cant, wont, didnt, cannot, without, except, but, unless, if, only, or, either, whether, why, should, did, was, were, had, been, already,
  before, after, until, than, more, less, most, least, cheaper, cheapest, best, better, earlier, later, earliest, latest, each, every, both, half, twice, other, another, else, different,
  undo, stop, wait, his, her, their, 안, 못, 않, 없, 말, 빼, 면, 왜, 만, 더, 덜, 다른, 제일, 가장, 이나, 또는, 아니, 었, 았, 했, 됐]
# These are plain in a message that corrects a request.
correcting: [no, nope, nah, sorry, wait, instead, rather, change, switch, update, modify, correction, mean, meant, mistake, wrong, mind, changed, only, should, but, scratch, second, thought,
  다시, 아니, 아뇨, 아니요, 바꿔, 바꾸, 바꿀, 변경, 수정, 잠깐, 생각해보니, 말고, 대신]
# These are plain in a message that goes on with a search.
others: [other, others, another, else, different, more, alternative, 다른]
more_about: [more about, more on, more info, more information, more detail, tell me more, know more, hear more, learn more, other info, other information, other detail, 더 자세]
widening: [other, others, another, else, different, more, option, alternative, choice, result, available, suggestion, suggest, recommend, recommendation, 다른, 더]
# The customer leaves a value to us.
indifferent: [any, anything, anywhere, anyone, any time, anytime, whatever, whichever, whenever, wherever, doesn't matter, does not matter, don't care, do not care, don't mind,
  no preference, 아무, 상관 없, 상관 안]
any_value: [any, whatever, whichever, 아무]
unconcerned: [doesn't matter, does not matter, don't care, do not care, don't mind, no preference, either way, not important, don't need, not necessary, 상관 없, 상관 안]
denials: [not, n't, no, never, dont, 안, 없이, 없는]
# How the words start that turn a verb down.
declining: [not, n't, dont, 말, 마]
# What follows these, to the end of its clause, only says what the thanks are for.
thanking: [appreciate your, appreciate the, appreciate all, grateful for, thanks for, thank you for, thank you very much for, thank you so much for]
# What a model writes in the place of a value that was not said.
no_value: ["null", none, nil, n/a, na, unknown, unspecified, undefined, not specified, not given, not provided, not stated, not mentioned, not applicable, not available, tbd, default, empty, any other, "?", "...", 없음, 미정]
# Beside these, a date may only be what another is counted from.
offsets: [day before, day after, before, after, earlier, later, following, previous, same day, 전날, 다음 날, 하루 전, 하루 뒤, 같은 날]
glossed_denials: [not, n't, nor, never, without, except, instead of]
# The customer is not answering yet.
stalling: [hmm, hm, umm, 흠, wait, hold on, hang on, one moment, one sec, a sec, a second, 1 second, a moment, a minute, let me think, let me check, let me see, 잠깐, 잠시, 잠깐만, 잠시만, 기다려]
unsure: [not sure, don't know, dont know, no idea, 모르겠, 몰라, 글쎄]
# A word that leads a phrase which narrows a request. In Korean it ends one.
prepositions: [to, for, by, with, via, from, in, at, on, near, around, within, under, over, until, before, after, through, using, about]
narrowing: [to, for, by, with, via, using, through]
narrowing_endings: [으로, 한테, 에게]
determiners: [the, a, an, my, our, his, her, their, your, this, that, some, any]
joints: [and, but, then, while, also, plus, 그리고]
# These part clauses too, and in Korean these end one.
clause_joints: [so, because, though, although, however, 근데, 그런데, 그래서, 하지만]
clause_endings: [니다만, 구요, 는데, 은데, 인데, 한데, 지만, 때문에, 느라, 니까, 으니, 이라, 거든, 요, 니다, 다가, 고]
# ... but not in these words, nor before these.
not_clause_endings: [하고, 말고, 빼고, 냉장고, 최고, 망고, 보다, 마다, 에다, 동네]
helping_verbs: [싶, 있, 계, 나서]
# Nouns may end in these too, so they end a clause only before a word that opens a new topic.
plain_endings: [다, 네]
topic_endings: [은, 는, 은요, 는요]
open_ends: [from, starting, until, till, through, 부터, 까지]
# These point to the time after one that has been named.
thereafter: [after that, after then, afterwards, 그 이후, 그 후, 그 뒤]
floors: [from, starting, 부터]
# Beside a sum, these make it a difference.
by_so_much: [by, less, lower, higher, cheaper, 덜, 올려, 올리, 내려, 내리, 늘려, 늘리, 줄여, 줄이, 낮춰, 높여]
changing: [change, switch, swap, 바꿔, 바꾸, 바꿀, 변경]
# After these, a verb's past form tells what has happened.
before_told: [i, we, who, was, were, got, been]
wanting: [need, want, like, get, give]
# A Korean verb with one of these says what is to be done.
willing_endings: [게요, 래요, 주세요, 줘, 줘요]
# In Korean, these say that a thing has been done and stands so.
resulting: [되어 있, 돼 있, 혀 있, 되 있]
unchanged: [same, 그대로]
backwards: [earlier, sooner, before, forward, 앞, 당, 일찍]
counted: [later, earlier, 뒤, 후]
from_now: [today, now, 오늘, 지금]
same_date: [same day, same date, keep the day, keep the date, 같은 날, 날짜 는 그대로, 날짜 그대로]
same_time: [same time, same hour, keep the time, 같은 시간, 같은 시각, 시간 은 그대로, 시간 그대로]
vague_hours: [after work, lunchtime, 퇴근, 점심 때, 점심 시간]
# These only link or stress other words, so they matter only if those do.
linking: [between, 사이, or, either, both, only, already, whether, 이나, 또는, 둘 다, 만, 없나요, 없을까요, "없어요 ?"]
# These tell what was or is not so.
telling: [not, n't, no, never, dont, cant, wont, didnt, cannot, did, was, were, had, been, 안, 못, 않, 없, 었, 았, 했, 됐]
# What stands between two things that are both asked for.
between_requests: [and, plus, also, then, "&", "+", ",", ".", "?", 랑, 하고, 그리고, 과, 와, 도, 주고, 보고]
joining_endings: [고, 랑, 도, 면서, 김에]
questions: [what, what's, whats, which, where, where's, when, how, who, do, does, is, are, can, could, may, will, would, tell, give, 뭐, 어디, 언제, 얼마, 어떻게, 무엇, 몇]
# Before a field's name, these ask for its value.
which: [which, what, 어느, 어떤, 무슨]
# What else a question about a record may hold.
asking: [their, his, her, he, she, place, exact, full, offer, allow, provide, include, have, whether, or not, if, other, street, per, was, going, should, in all, everything, 나요, 인가요, 예요]
enquiring: [tell, give, let me know, check, find out, provide, confirm, please tell, please give, also tell, also give, get me, find me, know, wondering, wonder, need the, need their, want the, want their, like the, like their, 알려, 궁금]
about_it: [it, its, they, them, their, this, that, he, she, his, her]
before_question: [i, am, "'m", "'d", would, like, want, need, just, and, also, so, oh, in, at, from, to, by, the, way, now, please, ","]
subjects: [it, they, this, that, there, i, you, we, the, me, he, she]
wondering: [what, which, where, when, how, who, do i, do you, do we, is, does, has, have i, have you, 뭐, 어디, 언제, 얼마, 어떻게, 나요, 는지, 됐, 었, 았, 했]
how_to: [how do i, how can i, how to, 어떻게 하]
requesting: [can you, could you, would you, will you, can we, could we]
# Verbs that open a request, so that their capital makes no name.
commands: [send, pay, call, book, buy, find, show, search, check, add, order, transfer, wire, reserve, schedule, visit, move, cancel, text, email, bring, list, renew, return, name]
# These ask for some record, and not about the one on screen.
indefinite: [any, anything, something, someone, somewhere, another, else, others, ones]
# A name may hold these between its words.
name_links: [of, the, and, vs, de, la, del, el, du, von, van, "&", "'", "-", "/", "#", ":", "+"]
# What leads up to a name.
name_leads: [called, named, titled, entitled, name is, name's, 이름은, 이름이]
# Before a Korean title, these words and endings say which person without naming one.
unnamed: [어느, 어떤, 무슨, 같은, 아무, 원래, 기존, 담당, 주신, 하신, 계신, 던, 하는, 있는, 되는, 보는]
after_names: [please, is, would, will, works, sounds]
ordinal_endings: [st, nd, rd, th, º]
titles: [dr, mr, mrs, ms, st, mt, ft, prof, jr, sr]
greetings: [hi, hello, hey, thanks, dear, thank you]

# These move a search on from its results.
nudging:
  later: [later, 더 늦은, 더 늦게, 더 뒤]
  earlier: [earlier, sooner, 더 이른, 더 일찍, 더 빠른]
  elsewhen: [none of those, none of these, none of them, neither, other time, different time, more time, another time, other day, different day, another day, other option, more option,
    other slot, 다른 날, 다른 시간, 다 안 돼, 다 안 되]
# Beside these, "later" is about the hour and not the day.
of_day: [in the day, hour, time, 시간, 시간대]
someone_other: [someone different, somebody different, 다른 분]

# Words that pick among records.
picking:
  all: [all, both, every, each, everything, 전부, 모두, 모든, 둘 다, 전체]
  other: [the other, another one, different one, 다른 거, 다른 것, 다른 걸]
  former: [old, former, expired, 예전, 옛날]
  it: [it, that, this, them, 그거, 그걸, 그것, 이거, 이걸, 이것, 방금]
  latest: [latest, most recent, newest, last, recent, 최근, 마지막, 최신]
  earliest: [earliest, soonest, oldest, next, first available, asap, as soon as possible, 제일 빠른, 가장 빠른, 빠른, 다음]
  cheapest: [cheapest, least expensive, lowest price, lowest priced, 제일 싼, 가장 싼, 제일 저렴한, 가장 저렴한, 최저가]
soonest: [earliest, soonest, first available, next available, asap, as soon as possible, 제일 빠른, 가장 빠른, 최대한 빨리, 최대한 빠른]
not_soonest: [at the earliest, at the soonest]
before_places: [the, and, or, ",", my]
not_places: [time, day, week, month, thought, floor, class, name, available]
last: [last]
first_of_list: [top one, 맨 위, 맨 앞, 맨 처음]
last_of_list: [last one, final one, last option, bottom one, 마지막 거, 마지막 걸, 마지막 것, 맨 아래]
# After these, a sentence turns from what cannot be to what is wanted.
turning: [so, can, could, please, except, instead, book, move, make, try, how, what, let]
# These say that the customer cannot keep a date, and so tell which record is meant.
unable: [can't, cant, cannot, unable, busy, away, abroad, out of town, on holiday, on vacation, unavailable, tied up, no good, i work, am working, "'m working", at work, are out, is out, 근무, 출근, 출장, 바빠, 바쁘, 곤란, not free, not available, doesn't work, won't work, 못, 안 돼, 안 되, 안 됩, 안 될 것, 안 될 거, 어렵, 어려워, 힘들]
