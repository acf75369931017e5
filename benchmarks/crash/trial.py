"""What one trial does, drawn from a seed."""

import random
from dataclasses import dataclass

REQUESTS = {
    "resend": "Please resend my metformin prescription",
    "approval": "Please resend my zolpidem prescription",
    "book": "I'd like to book an appointment",
    "pair": "Please resend my metformin and my amlodipine prescriptions",
    "move": "Please move my appointment",
    "cancel": "Please cancel my appointment",
}
DIARY = ("book", "move", "cancel")
WORDY_YES = "Yes, please resend both. Thank you for your help."
"""It takes a turn of its own, in which the model plans the same writes again."""
AFTERWARDS = "Show me my prescriptions"
FAULTS = {"kill": 85, "database_restart": 7, "audit_failure": 5, "receiver_stall": 2, "model_stall": 1}


@dataclass(frozen=True)
class Trial:
    patient: str
    talk: str = "resend"
    answer: str | None = "yes"
    """None leaves the confirmation unanswered."""
    fault: str | None = "kill"
    step: str = "answer"
    """When the fault strikes: in the request, the choice, the answer or the operator's approval."""
    share: float = 0.5
    """How far through that step."""
    drift: float = 0
    """Seconds for which the worker runs on from there, so that a kill can also land inside a commit."""
    again: tuple[float, ...] = ()
    """Further kills, each this far into the recovery from the one before."""
    resends: bool = True
    """Whether the customer sends an acknowledged message again when its reply does not come."""
    double_click: bool = False


def draw(
    seed: int,
    number: int,
    *,
    postgres: bool,
    only: str | None = None,
    approvals: bool = True,
    fhir: bool = False,
) -> Trial:
    rng = random.Random(f"{seed}/{number}")
    faults = {name: weight for name, weight in FAULTS.items() if postgres or name != "database_restart"}
    [fault] = [only] if only else rng.choices(list(faults), list(faults.values()))
    # Against a FHIR server, most trials are of the writes that go there.
    diary = (70, 25 * approvals, 70, 40) if fhir else (25, 25 * approvals, 0, 0)
    [talk] = rng.choices(list(REQUESTS), (35, 15 * approvals, *diary))
    [answer] = rng.choices(("yes", "no", None), (80, 12, 8))
    if fault == "receiver_stall":
        talk, answer = "resend", "yes"
    if talk == "pair" and answer == "yes" and fault != "model_stall":
        answer = rng.choice(("yes", WORDY_YES))
    steps = ["request", *["choice"] * (talk in ("book", "move")), *["answer"] * 4 * bool(answer)]
    steps += ["approval"] * 6 * (talk == "approval" and answer == "yes")
    [repeats] = rng.choices((0, 1, 2), (88, 8, 4))
    return Trial(
        patient=f"patient-{number}",
        talk=talk,
        answer=answer,
        fault=fault,
        step=rng.choice(steps),
        share=rng.random(),
        drift=rng.choice((0, 0, rng.uniform(0.0001, 0.004))),
        again=tuple(rng.random() / 2 for _ in range(repeats * (fault == "kill"))),
        resends=rng.random() < 0.5,
        double_click=rng.random() < 0.2,
    )
