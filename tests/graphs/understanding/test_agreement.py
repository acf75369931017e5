"""A yes in a whole sentence is taken, and nothing that holds a doubt is."""

import pytest

ASK = "Send Tom $20"
YES = [
    "Yes it is.",
    "Sounds good to me.",
    "That would be lovely, thank you",
    "Yep, you got it right",
    "Correct, please send it",
    "Yes, $20 to Tom",
    "yess that works for me",
    "네 맞아요 보내주세요",
    "We're okay with this",
    "It ought to work out",
    "Yes, that is the right amount, thanks a ton",
]
NOT_YES = [
    "Yes, to Tim",
    "Yes, $30",
    "Yes but tomorrow",
    "is that right",
    "Yes if it is free",
    "That's all",
    "I'm good",
    "Thank you",
    "Yes, and send Ann the same",
    "ok cancel it",
    "That is not right",
    "Great, can you do it by wire",
    "Right, I never said that",
    "Sure, not to Tom",
    "yes twice",
    "That would have been great",
    "Yes, my wife's",
    "We have to go",
    "That is a good question",
]


@pytest.mark.parametrize(("answers", "runs"), [(YES, 1), (NOT_YES, 0)])
def test_only_an_agreement_runs_the_write(concierge, calls, answers, runs):
    talk, ran = concierge(), {}
    for answer in answers:
        talk.thread_id += "x"
        calls.clear()
        talk(ASK), talk(answer)
        ran[answer] = len(calls)
    assert ran == dict.fromkeys(ran, runs)
