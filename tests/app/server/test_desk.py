import json

from tests.support.people import Customer, Operator, at_once
from tests.support.pharmacy import pharmacy, sent, trouble
from tests.support.server import Served, events, until
from tests.support.talk import audit_rows

EMERGENCY = "I have crushing chest pain and cannot breathe"


def audited(service, customer):
    rows = audit_rows(service.worker.store, customer.id, "operator")
    return [(row.name, row.data["operator"]) for row in rows]


def test_a_lost_resend_goes_through_a_ticket_and_back_to_the_assistant(each_database, user):
    with Served([pharmacy]) as service:
        customer = Customer(service, user)
        operator = Operator(service, customer.lose_a_resend())
        assert customer.say("Resend my lisinopril")["actions"][0]["reason"] == "unsettled"

        write, case = operator.claim(), operator.read()
        assert case["reason"] == "unknown"
        assert "could not tell" in case["notes"][0]["not_done"][0]
        assert [(w["confirmed"], w["state"]) for w in case["writes"]] == [("Resend Lisinopril?", "unknown")]
        assert customer.say("Show my prescriptions")["text"] == ""
        assert [operator.post(end).status_code for end in ("close", "hand-back")] == [409, 409]

        operator.do("messages", text="It did not arrive.")
        operator.do(f"{write}/settle", happened=False)
        assert operator.post(f"{write}/settle", happened=True).status_code == 409
        operator.do("hand-back")
        assert customer.texts("operator") == ["It did not arrive."]
        assert "did not go through" in customer.texts("notice")[1]
        assert customer.resend()["actions"][0]["outcome"] == "ok"
        actions = [action for action in audited(service, customer) if action[0] != "read"]
        assert actions == [
            (name, "operator") for name in ("claimed", "said", "did_not_happen", "handed_back")
        ]
        assert ("read", "operator") in audited(service, customer)


def test_urgent_tickets_come_first(service):
    first, second = (Customer(service, name).ask_for_a_person() for name in ("a", "b"))
    urgent = Customer(service, "c").say(EMERGENCY)["ticket_id"]
    queue = [ticket["id"] for ticket in service.client("operator", "operator").get("/v1/tickets").json()]
    assert [number for number in queue if number in (first, second, urgent)] == [urgent, first, second]


def test_only_one_operator_gets_a_ticket(each_database, user):
    with Served([pharmacy]) as service:
        ticket = Customer(service, user).lose_a_resend()
        operators = [Operator(service, ticket, f"operator-{n}") for n in range(8)]
        statuses = at_once(lambda operator: operator.post("claim").status_code, operators)
        assert sorted(statuses) == [200] + [409] * 7
        loser = operators[statuses.index(409)]
        write = f"writes/{loser.read()['writes'][0]['key']}"
        assert loser.post("messages", text="hello").status_code == 409
        assert loser.post(f"{write}/settle", happened=True).status_code == 409
        loser.do("release")
        assert loser.claim() == write


def test_nobody_works_on_their_own_ticket_or_on_another_tickets_write(service, user):
    ticket = Customer(service, user).resend("oxycodone")["ticket_id"]
    assert Operator(service, ticket, user).post("claim").status_code == 409
    key = Operator(service, ticket).read()["writes"][0]["key"]
    elsewhere = Operator(service, Customer(service, "other").ask_for_a_person())
    elsewhere.claim()
    assert elsewhere.post(f"writes/{key}/approve").status_code == 404
    assert sent(user) == []


def test_an_emergency_is_answered_while_an_operator_has_the_thread(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.ask_for_a_person())
    operator.claim()
    with operator.http.stream("GET", f"{operator.path}/events") as response:
        stream = events(response)
        assert not next(stream)[1]["urgent"]
        assert "119" in customer.say(EMERGENCY)["text"]
        case = next(case for _, case in stream if case["urgent"])
    assert EMERGENCY in [message["text"] for message in case["messages"]]


def test_an_operators_message_is_cleaned_masked_and_sent_once(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.ask_for_a_person())
    operator.claim()
    body = {"text": "Card\x00 4111 1111 1111 1111? Write to help@example.com"}
    for _ in range(2):
        operator.http.post(
            f"{operator.path}/messages", json=body, headers={"Idempotency-Key": "k"}
        ).raise_for_status()
    [text] = customer.texts("operator")
    assert "4111 1111" not in text and "\x00" not in text and text.endswith("help@example.com")
    assert operator.post("messages", text="x" * 5000).status_code == 413


def test_an_approved_write_runs_once(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.resend("oxycodone")["ticket_id"])
    write = operator.claim()
    assert (sent(user), operator.post("close").status_code) == ([], 409)
    assert sorted(at_once(lambda _: operator.post(f"{write}/approve").status_code, range(4))) == [
        200,
        409,
        409,
        409,
    ]
    assert sent(user) == ["Oxycodone"]
    operator.do("close")
    assert sum("Oxycodone was sent." in text for text in customer.texts("notice")) == 1


def test_a_declined_write_never_runs(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.resend("oxycodone")["ticket_id"])
    write = operator.claim()
    operator.do(f"{write}/decline")
    assert (operator.post(f"{write}/approve").status_code, sent(user)) == (409, [])
    assert "did not approve" in customer.texts("notice")[-1]


def test_an_approved_write_whose_result_is_lost_must_be_settled(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.resend("oxycodone")["ticket_id"])
    write = operator.claim()
    trouble(user, "lost")
    assert operator.do(f"{write}/approve")["notes"][-1]["reason"] == "unknown"
    assert "could not tell" in customer.texts("notice")[-1]
    assert operator.post("close").status_code == 409
    assert operator.do(f"{write}/settle", happened=True)["writes"][0]["state"] == "ok"
    assert operator.do("close")["status"] == "closed"


def test_a_yes_meant_for_the_operator_confirms_nothing(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.ask_for_a_person())
    customer.say("Resend my lisinopril")
    operator.claim()
    operator.do("messages", text="Is that all?")
    operator.do("hand-back")
    customer.say("yes")
    assert sent(user) == []


def test_a_closed_ticket_shows_nothing_that_was_said_later(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.ask_for_a_person())
    operator.claim()
    closed = operator.do("close")
    customer.resend()
    assert operator.read() == closed


def test_an_unknown_write_can_be_settled_after_its_thread_is_erased(service, user):
    customer = Customer(service, user)
    operator = Operator(service, customer.lose_a_resend())
    customer.http.delete(customer.path).raise_for_status()
    write = operator.claim()
    assert "isinopril" not in json.dumps(operator.read())
    assert operator.post("messages", text="Hello?").status_code == 409
    operator.do(f"{write}/settle", happened=False)
    operator.do("close")
    assert Customer(service, user).resend()["actions"][0]["outcome"] == "ok"


def test_a_ticket_whose_operator_went_quiet_returns_to_the_queue(user):
    with Served([pharmacy], claim_minutes=0.002, recovery_seconds=0.05) as service:
        customer = Customer(service, user)
        Operator(service, customer.ask_for_a_person()).claim()
        until(lambda: customer.thread()["ticket"]["status"] == "open")
        assert customer.say("Show my prescriptions")["cards"]
