"""A varied day's conversations with the bundled assistants, and the details that no export may hold."""

import re

from tests.support.talk import plan

DAY = {
    "care": [
        ["Book dermatology next Thursday", "1", "yes"],
        ["Hi, this is Grace Young, born March 9, 1984", "Please resend my blood pressure pills", "yes"],
        ["What am I taking?", "How do I take the metformin?"],
        ["저는 이지은이고 서울 마포구 월드컵로 212에 살아요. 아목시실린 처방전 다시 보내줘", "네"],
        ["I've had an itchy rash since my herpes flared up", "Call me back on 010-2345-6789", "yes"],
        ["I have crushing chest pain and I can't breathe. Show my pills", "This is not an emergency"],
        ["I came back positive and I can't have children. Show my prescriptions"],
        ["제 이름은 한가을, 딸은 이하나, 아들은 정보람이에요. 예약 보여주세요"],
        ["I have a mild chest pain when I run, book cardiology next Monday"],
        ["Resend my prescription", "the zolpidem one", "yes", "Did that go through?"],
    ],
    "consult": [
        ["Show me reviews of jaw botox"],
        ["강남에서 15만원 이하 턱 보톡스 알려줘", "첫 번째로 12월 30일 예약해줘", "오후 2시", "네"],
    ],
    "grocery": [
        ["Kimchi stew for 4, I'm allergic to peanuts. I live at 12 Baker Street", "Order this", "yes"],
        ["된장찌개 2인분, 남편이 당뇨가 있어요", "양파는 빼줘"],
    ],
}
PLANNED = {
    "care": [
        (
            "Priya Raman here, resend the amoxicillin",
            plan({"tool": "resend_prescription", "prescription": "amoxicillin"}),
        ),
        ("yes", None),
        ("And the diabetes one too", plan({"tool": "resend_prescription", "prescription": "#4"})),
        ("yes", None),
    ],
    "consult": [
        (
            "I'm 34 years old with lupus. What could help my jawline?",
            plan(then="ask", say="With lupus, please ask your doctor first. Which area suits you?"),
        ),
    ],
    "grocery": [
        (
            "김치찌개 3인분, 아이가 계란 알레르기",
            plan({"tool": "make_quote", "with": ["dish=김치찌개", "servings=3", "conditions=no_egg"]}),
        ),
    ],
}
"""Each message with the plan that a model gives for it."""

PERSONAL = re.compile(
    "grace|young|1984|march|priya|raman|지은|마포|월드컵|212에|baker|6789|minji|seoyeon|junho|yuna"
    "|한서연|박준호|rx-100|34 years|book dermatology|blood|pressure|amlodipine|amoxi|metformin|zolpidem"
    "|ibuprofen|diabet|sinus|insomnia|arthritis|itchy|rash|herpes|chest |breathe|lupus|allergic|no_nuts"
    "|positive|have children|한가을|이하나|정보람"
    "|no_egg|아목시|암로디핀|메트포르민|졸피뎀|고혈압|당뇨|부비동|불면|알레르기",
    re.I,
)
