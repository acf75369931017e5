"""`handrail chat`."""

from typing import Annotated

from typer import BadParameter, Exit, Option

from .shared import AssistantName


def chat(
    assistant: AssistantName = "care",
    user: Annotated[str, Option(help="Who you are, such as a patient's FHIR id.")] = "demo",
    thread: Annotated[str | None, Option(help="Continue this conversation.")] = None,
    as_json: Annotated[bool, Option("--json", help="Read a message a line; print a Reply a line.")] = False,
) -> None:
    """Talk to an assistant in the terminal."""
    from ...graphs import Caller
    from ...graphs.runtime.blocking import wait
    from ..assistants import load_assistant, remember
    from ..chat.facade import ID, Chat
    from .outages import Outages
    from .terminal import by_lines, converse

    for name, value in (("--thread", thread), ("--user", user)):
        if value is not None and not ID.fullmatch(value):
            raise BadParameter("use 1 to 128 letters, digits or any of . : @ # / + = _ -", param_hint=name)
    outages = Outages()
    with Chat(load_assistant(assistant)) as facade:
        remember(facade.assistant, facade.store.db.home)
        caller = Caller(user, facade.assistant.scopes)
        with outages.endured():
            wait(facade.services.start())
        if as_json:
            by_lines(facade, caller, thread, outages)
        else:
            converse(facade, caller, thread, assistant, outages)
    if outages.occurred:
        raise Exit(2)
