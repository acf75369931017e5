import pytest


@pytest.fixture(autouse=True)
def pharmacy_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PHARMACY_FOLDER", str(tmp_path))
