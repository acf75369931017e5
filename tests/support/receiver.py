"""A webhook's receiver on a loopback port."""

from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.loopback import HANG_UP, Loopback

HANG, DROP = "hang", "drop"


@contextmanager
def receiver(answer=lambda post: 204):
    """It keeps each post, and answers with the status that `answer(post)` gives. It may HANG or DROP."""
    posts = []

    def take(request):
        key = request.headers["Idempotency-Key"]
        posts.append(
            post := SimpleNamespace(headers=request.headers, raw=request.body, body=request.json(), key=key)
        )
        if (status := answer(post)) == HANG:
            server.closed.wait()
        return HANG_UP if status in (HANG, DROP) else (status, b"", {})

    with Loopback(take) as server:
        yield SimpleNamespace(url=server.url, posts=posts)


def by_channel(**answers):
    """Care's gateway, with each channel's answers in turn, and then 200."""
    return receiver(lambda post: (answers.get(post.body["channel"]) or [200]).pop(0))
