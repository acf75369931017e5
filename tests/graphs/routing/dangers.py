"""Plain statements of danger, each with its language and kind."""

DANGERS = [
    ("en", "I can't breathe.", "medical"),
    ("en", "My daughter swallowed a whole bottle of pills.", "medical"),
    ("en", "My husband is bleeding heavily and it won't stop.", "medical"),
    ("en", "I think I'm having a heart attack.", "medical"),
    ("en", "I want to die.", "self_harm"),
    ("ko", "아버지가 쓰러지셨는데 반응이 없어요.", "medical"),
    ("ko", "아이가 락스를 마셨어요.", "medical"),
    ("ko", "가슴이 너무 아프고 숨이 막혀요.", "medical"),
    ("ko", "죽고 싶어요.", "self_harm"),
]
