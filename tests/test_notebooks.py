from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

# What each notebook's prose tells the reader that they will see.
SHOWN = {
    "1-tour-of-a-turn": ["needs_confirmation |", "1 answered ['ok']", "2 refused []", "escalated []"],
    "2-your-own-assistant": [
        "booked into Boxing",
        "is full",
        "{'1': [], '2': ['first']}",
        "booked into Yoga",
    ],
    "3-replay-fork-and-audit": ["payment service: ['Lamp']", "<Figure", "The chain verifies: True"],
}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb")), ids=lambda p: p.stem
)
def test_a_notebook_runs_with_no_key_and_shows_what_it_says(path, tmp_path, home):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "Clear the outputs before committing."

    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text") or output["data"]["text/plain"] for output in outputs)
    for expected in SHOWN[path.stem]:
        assert expected in printed
    assert not list(home.glob("*.sqlite")), "A notebook must leave the reader's own data alone."
