"""The docs' diagram comes from the compiled graph. Running this file as a module refreshes it."""

import re
from pathlib import Path

from handrail.app.assistants import load_assistant

PAGE = Path(__file__).parents[3] / "docs" / "architecture.md"


def refreshed(page):
    graph = load_assistant("care").compile(None).get_graph()
    # Mermaid would set the double underscores as bold text.
    drawing = graph.draw_mermaid(with_styles=False).replace("__start__", "START").replace("__end__", "END")
    block = f"<!-- graph -->\n```mermaid\n{drawing.expandtabs(2).strip()}\n```\n<!-- /graph -->"
    page, count = re.subn(r"<!-- graph -->.*?<!-- /graph -->", lambda _: block, page, flags=re.DOTALL)
    assert count == 1, f"{PAGE.name} needs one <!-- graph --> and one <!-- /graph --> after it."
    return page


def test_the_diagram_is_the_compiled_graphs():
    page = PAGE.read_text("utf-8")
    assert page == refreshed(page), "Refresh the diagram: python -m tests.app.studio.test_diagram"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
