"""The supervisor example, run as its docstring says."""

from examples import library, supervisor


def test_the_member_goes_to_the_desk_and_comes_back(monkeypatch, capsys):
    monkeypatch.setitem(library.LOANS, "demo", dict(library.LOANS["demo"]))
    said = iter(["Any events?", "Renew Dune please", "yes", "Any other events?", ""])
    monkeypatch.setattr("builtins.input", lambda _: next(said))
    supervisor.main()
    shown = capsys.readouterr().out
    parts = ["poetry", "Renew Dune for two weeks?", "Dune is now due", "Enjoy the book"]
    assert sorted(parts, key=shown.index) == parts
    assert [shown.count(part) for part in parts] == [2, 1, 1, 1]
    assert (library.LOANS["demo"]["1"].due - library.SOON).days == 14
