"""A customer and an operator, as they use the API."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.pharmacy import trouble


class Customer:
    def __init__(self, service, user, *roles, assistant="pharmacy", **options):
        self.user, self.http = user, service.client(user, *roles, **options)
        self.id = self.http.post("/v1/threads", json={"assistant": assistant}).raise_for_status().json()["id"]
        self.path = f"/v1/threads/{self.id}"

    def post(self, text, key=None, http=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        return (http or self.http).post(
            f"{self.path}/messages", json={"text": text, **fields}, headers=headers
        )

    def say(self, text, **options):
        return self.post(text, **options).raise_for_status().json()

    def thread(self):
        return self.http.get(self.path).raise_for_status().json()

    def texts(self, role):
        return [message["text"] for message in self.thread()["messages"] if message["role"] == role]

    def resend(self, drug="lisinopril"):
        assert self.say(f"Resend my {drug}")["status"] == "needs_confirmation"
        return self.say("yes")

    def lose_a_resend(self):
        trouble(self.user, "lost")
        reply = self.resend()
        trouble(self.user, "")
        return reply["ticket_id"]

    def ask_for_a_person(self):
        return self.say("I want to talk to a person")["ticket_id"]


class Operator:
    def __init__(self, service, ticket, name="operator", called=""):
        self.http, self.path = service.client(name, "operator", name=called), f"/v1/tickets/{ticket}"

    def post(self, action, **body):
        return self.http.post(f"{self.path}/{action}", json=body or None)

    def do(self, action, **body):
        return self.post(action, **body).raise_for_status().json()

    def read(self):
        return self.http.get(self.path).raise_for_status().json()

    def claim(self):
        """The path of the thread's latest write, if it has one."""
        writes = self.do("claim")["writes"]
        return f"writes/{writes[-1]['key']}" if writes else None


def at_once(function, items):
    items = list(items)
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(function, items))
