"""`handrail chat`."""

import sys
from typing import Annotated

from typer import BadParameter, Option

from .shared import AssistantName


def chat(
    assistant: AssistantName = "care",
    user: Annotated[str, Option(help="Who you are, such as a patient's FHIR id.")] = "demo",
    thread: Annotated[str | None, Option(help="Continue this conversation.")] = None,
    as_json: Annotated[bool, Option("--json", help="Read a message a line; print a Reply a line.")] = False,
) -> None:
    """Talk to an assistant in the terminal."""
    from ...graphs import Caller
    from ..assistants import load_assistant, remember
    from ..chat.facade import ID, Chat
    from .terminal import converse

    for name, value in (("--thread", thread), ("--user", user)):
        if value is not None and not ID.fullmatch(value):
            raise BadParameter("use 1 to 128 letters, digits or any of . : @ # / + = _ -", param_hint=name)
    with Chat(load_assistant(assistant)) as facade:
        remember(facade.assistant, facade.store.db.home)
        caller = Caller(user, facade.assistant.scopes)
        if not as_json:
            converse(facade, caller, thread, assistant)
            return
        for line in sys.stdin:
            if line.strip() == "/new":
                thread = None
                continue
            reply = facade.send(line, caller, thread_id=thread)
            thread = reply.thread_id
            print(reply.model_dump_json(), flush=True)
