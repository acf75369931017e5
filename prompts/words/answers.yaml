reply:
  yes: [yes, y, yeah, yea, yep, yup, yes please, ok, okay, okey, k, kk, sure, sure thing, alright, all right, of course, absolutely,
    definitely, certainly, correct, that's right, thats right, that is right, that's correct, thats correct, that is correct, confirm,
    confirmed, i confirm, approve, approved, agreed, i agree, go ahead, go for it, do it, please do, let's do it, proceed, sounds good,
    sounds great, looks good, that works, works for me, that's fine, thats fine, that is fine, fine, perfect, exactly,
    ya, yah, yas, aye, yess, yes it is, it is, that it is, i do, i would, i would like that, i'd like that, i like that, i like it, i'll take it, i will take it, please do so, do so, do that,
    right, good, great, excellent, wonderful, awesome, fantastic, terrific, superb, super, brilliant, lovely, splendid, amazing, fabulous, marvelous, nice, cool, ideal,
    that's it, thats it, that is it, that's all good, that's all right, that's all correct, that's all fine, that is all good, that is all right, that is all correct, that is all fine,
    sweet, neat, terrific, splendidly, grand, fab, outstanding, magnificent, marvellous, swell, solid, alrighty, aight, yeh, yeap, yepp, ye, surely, gladly, naturally, indeedy, approval, okayed,
    i like this, like it, love it, love that, love to, glad, no changes, no change, no objection, no objections, no complaints, no problem with that, nothing to change, you may, you can, accurate, precisely, correctly, nicely, beautifully, assent, consent, okey dokey, okie dokie, righto, yessir, totally, positive, pleased, satisfied, happy, indeed, affirmative, acceptable, agreeable, suitable, satisfactory, convenient, true, bingo, deal, agree, accept, accepted, confirming, perfectly, perfection,
    works, work, suits, suit, will do, would do, should do, that'll do, got it, have it, nailed it, spot on, on the money, on point, you bet, by all means, for sure, roger, checks out, in order,
    sounds like a plan, go on, go, carry on, continue, make it so, make it happen, happy with, is what i, that's what i, thats what i, is the one, that's the one,
    맞네요, 맞어, 좋네요, 좋죠, 완벽해요, 그럽시다, 그러죠, 그러세요, 그렇습니다, 그렇게, 정확해요, 정확합니다, 알겠습니다, 알겠어요,
    네, 넵, 넹, 넴, 네엡, 예, 옙, 예스, 응, 웅, ㅇㅇ, ㅇㅋ, 오케이, 오키, 그래, 그래요, 그럼요, 좋아, 좋아요, 좋습니다, 맞아, 맞아요,
    맞습니다, 확인, 확정, 동의, 승인, 진행, 그렇게 해, 그렇게 해요, 그렇게 해 줘, 그렇게 해 주세요, 그렇게 할게요, 물론이죠, 물론입니다, 콜, ㄱㄱ, 고고,
    👍, 👌, ✅, ✔, ⭕, 🆗]
  no: [no, n, nope, nah, no thanks, no way, not now, not yet, not really, never mind, nvm, forget it, stop, abort, decline,
    i changed my mind, i've changed my mind, changed my mind, leave it, keep it, rather not, i'd rather not,
    아니, 아니요, 아니오, 아뇨, 아니야, 아냐, 아니에요, 아닙니다, 아녀, 노, ㄴㄴ, 됐어, 됐어요, 됐습니다, 됐네요, 그만, 그만 둘게요, 싫어, 싫어요,
    싫습니다, 안 돼, 안 돼요, 안 해, 안 해요, 안 할래, 안 할래요, 안 할게요, 필요 없어, 필요 없어요, 필요 없습니다, 관둘게요, 중지, 그냥 두세요, 그냥 둘게요,
    👎, ❌, 🙅]
  # Turns the verb beside it into a refusal.
  dont: [don't, dont, do not, don't do it, dont do it, do not do it, 하지 마, 하지 마요, 하지 마세요, 하지 말아 주세요, 지 마, 지 마요, 지 마세요,
    지 말아 주세요]
  # Goes with a refusal, but beside a yes it leaves doubt.
  hesitant: [wait, hold on, hang on, sorry, actually, later, maybe later, i'm good, im good, i am good, i'm fine, i am fine, i'm ok, i'm okay, i am ok, i am okay, go back, go away, as is, as it is, 잠깐, 잠깐만, 잠깐만요, 잠시만, 잠시만요, 괜찮아,
    괜찮아요, 괜찮습니다, 죄송해요, 죄송합니다, 나중에, 다음에, 확인 해, 확인 할게요, 확인 하겠습니다, 확인 좀, 확인 부탁, ㅠ, ㅜ]
  # Ends a conversation, and so agrees only after a firm yes.
  closing: [that's all, thats all, that is all, that will be all, that'll be all, that would be all, we're good, we are good, all set, see you, see you then]
  polite: [terms, arrangement, arrangements, selection, choice, option, request, maam, mam, buddy, mate, man, friend, all of, of it, found, given, shown, listed, here, seems to be,
    ready, finalize, finalise, complete, submit, same, made, said, asked, requested, wanted, needed, meant, need, what, looking, for sure, in fact, as, stated, got, get, with me, stuff, course, way, job, up, set, done,
    please, pls, plz, thanks, thank you, thank you so much, thank you very much, thx, ty, oh, ah, well, and, just, now, it, that, this,
    right now, i, me, you, your, we, us, my, our, the, is, are, am, be, was, we'll, we're, we've, it'll, it'd, they're, everything's, i've, thats, its, it's, that's, you're, youre, i'm, i'd, i'll, that'll, that'd, you've, would, will, should, does, do, did,
    have, has, for, by, so, then, very, really, quite, pretty, completely, entirely, sound, sounds, look, looks, seem, seems, details, detail, information, info, plan, thing, things, sir, madam, ma'am,
    about right, with that, with this, with it, make, let's, lets, want, like, can, kindly, they, there, that one, this one, the one, a lot, much appreciated, appreciate it, i appreciate it, for your help, for the help, cheers, thankyou, thank u,
    all, both, all three, all four, all five, the changes, these changes, those changes, both changes, them, these, those, of, to, with, everything, 모두, 전부, 다, 둘 다,
    the appointment, my appointment, the order, my order, the booking, the prescription, my prescription,
    요, 용, 아, 좀, 그냥, 바로, 그대로, 이대로, 내용대로, 해, 해요, 줘, 줘요, 주세요, 주십시오, 할게, 할게요, 할래, 할래요, 합니다, 하겠습니다, 하세요, 부탁해, 부탁해요,
    부탁합니다, 부탁드려요, 부탁드립니다, 감사, 감사합니다, 고마워, 고마워요, 고맙습니다, ㅎ, 🙏, 😊, 🙂, 😀, 😄, ☺, ❤, ♀, ♂]

# In a clause that approves of "it", these articles, particles and auxiliaries change nothing.
grammatical: [a, an, about, out, ought, shall, much, enough, both, myself, ourselves]
# A longer answer must open with one of these. "OK" and "sure" may only acknowledge.
firm: [yes, yes please, yes it is, yeah, yea, yep, yup, sure thing, correct, that's right, that is right, that's correct, that is correct, i confirm, confirmed, i agree, go ahead, absolutely, please do, 네, 넵, 예]
acknowledging: [ok, okay, okey, k, kk, alright, all right, right, sure, fine, got it, cool, 응, ㅇㅋ, 그래, 그래요, 알겠습니다, 알겠어요]
# What it may hold beside the words of the question itself.
assent: [i, you, me, my, our, your, s, the, is, are, for, on, in, as, from, so, then, looks, sounds, seems, works, right, indeed, accept, understand,
  understood, happy, fair, enough, wonderful, excellent, awesome, lovely, acceptable, described, listed, shown, above, use, using, very, much, really,
  appreciate, help, ending, 그렇게, 그걸로, 이걸로, 대로, 처리]
# A closing question that is made only of these adds nothing to the terms before it.
going_ahead: [shall, should, i, we, go, ahead, proceed, continue, confirm, make, the, change, would, you, like, do, is, it, that, this, ok, okay, 이대로, 진행할까요]
# What follows one of these must follow it in the question too.
directions: [from, to]
# Any of these, anywhere in a message, keeps its opening yes from counting.
reservations: [just, assuming, once, but, however, though, although, except, unless, provided, as long as, only, if, instead, rather, actually, wait, hold on, hang on, before, first,
  not, wrong, maybe, second thought, second thoughts, scratch, 근데, 그런데, 하지만, 다만, 대신, 말고, 빼고, 잠깐, 잠시, 먼저, 전에, 다면, 으면, 라면, 이면]

greetings: [hi, hello, hey, hiya, good morning, good afternoon, good evening, 안녕, 안녕하세요, 안녕하십니까]
# A message that is made only of these thanks or takes leave. One that is `wanting` must also have `enough` or a `denial`.
courtesy:
  thanks: [thanks, thank, thankyou, thx, ty, cheers, appreciate, appreciated, grateful, thankful, obliged, helpful, great help, big help, good job, great job, well done,
    감사, 고마워, 고맙, 땡큐, 덕분]
  farewell: [bye, goodbye, good bye, see you, see ya, take care, good night, have a nice, have a good, have a great, have a wonderful, have a lovely, 안녕히, 수고]
  enough: [that's all, thats all, that is all, be all, is all, that's it, thats it, that is it, be it, that was all, all for, all i, all the, all set, all good, all done, nothing, enough, everything, no more, i'm good, im good,
    i am good, i'm fine, i am fine, i'm done, i am done, we're done, we are done, i'm set, i'm okay, i'm ok, not now, not right now, not at this time, not at the moment, not today, not yet, later,
    what i, that will do, that'll do, that should do, that does, covers, 됐어, 됐습니다, 괜찮아, 괜찮습니다, 없어, 없습니다, 다음에]
  denial: [not, don't, dont, won't, wont]
  wanting: [need, needed, needs, want, wanted, require, required, else, anything, further, more]
  filler: [no, nope, nah, ok, okay, alright, all right, great, good, fine, perfect, cool, awesome, excellent, wonderful, nice, fantastic, amazing, lovely, yes, yeah, yep, sure, oh, well, so, very, much, many, a, an, lot, lots, bunch, ton, million,
    i, i'm, i've, i'll, me, my, we, you, u, your, you've, you're, it, it's, its, that, that's, thats, that'll, this, the, for, of, to, with, at, from, and, but, again, really, just, all, any, do, did, done, have, has, had, got, been, be, is, am, are, was,
    were, will, would, should, think, guess, believe, help, helping, helped, assistance, assisting, support, service, information, info, time, effort, efforts, kind, kindly, now, right, today, day, one, moment, present, though, anyway,
    sounds, know, best, sir, doing, such, truly, greatly,
    네, 넵, 예, 아니, 아뇨, 아, 정말, 너무, 진짜, 많이, 잘, 알겠, 합니다, 해요, 습니다, 어요, 드려요, 드립니다, 요, 용, 하세요, 하셨, 계세요, 에, 도와주셔서, 이제, 더, ㅎ, 🙏, 😊, 🙂, ❤]

# Verbs that a confirmation and its answer may word differently.
verbs:
  cancel: [cancel, cancelled, canceled, cancellation, 취소, 예약 취소, 주문 취소, 예약을 취소, 주문을 취소]
  send: [send, resend, send it again, 보내, 보낼, 다시 보내, 전송, 재전송, 발송, 재발송]
  book: [book, reserve, schedule, 예약, 잡아]
  order: [order, place, buy, pay, charge, check out, 주문, 결제, 구매]
  change: [change, move, reschedule, 변경, 바꿔, 바꿀, 옮겨, 옮길]
# What stands before an English question's verb, or after a Korean one's.
asks_before: [shall i, should i, do you want me to, would you like me to, do you want to, would you like to]
asks_after: [할까요, 하시겠, 해 드릴까요]

choice:
  last: [last, final, 마지막, 맨 마지막, 맨 아래, 맨 끝]
  first: [첫 번째, 첫째, 맨 위, 맨 처음]
  numbered: [number, option, choice, no.]
  polite: [the, one, please, pls, thanks, thank you, i'll take, ill take, i will take, i'll go with, go with, let's do, lets do, let's go with,
    i want, i'd like, i would like, i choose, i pick, give me, take, pick, choose, ok, okay, yes, is fine, works, sounds good]
  # "For 2" and "at 2" are no positions, so these go only with words of a label.
  linking: [at, on, with, for, in]
  endings: [거, 것, 걸, 꺼, 요, 이요, 로, 으로, 을, 를, 이, 가, 에, 해, 줘, 주세요, 할게, 할래, 하겠습니다, 선택, 부탁해, 부탁합니다, 부탁드려, 부탁드립니다,
    좋아, 입니다, 네, 그럼]
