import logging
import os

import pytest
from handrail.app.garbage import collect_seldom, keep_what_is_loaded

from tests.support.issuer import Issuer
from tests.support.node import NodeServer
from tests.support.postgres import Postgres, find_programs

pytest_plugins = [f"tests.support.{name}" for name in ("fixtures", "reuse", "samples", "wheel")]

collect_seldom()

PREFIXES = ("HANDRAIL_", "OTEL_", "OPENAI_", "ANTHROPIC_", "AZURE_", "GOOGLE_", "GEMINI_", "OLLAMA_")
for name in [name for name in os.environ if name.startswith(PREFIXES)]:
    del os.environ[name]
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
    OPENAI_BASE_URL="http://127.0.0.1:9/v1",
    LANGSMITH_TRACING="false",
    LANGGRAPH_CLI_NO_ANALYTICS="1",
    LANGGRAPH_NO_VERSION_CHECK="true",
    HF_HUB_DISABLE_TELEMETRY="1",
    # The workers keep every core busy, and an idle pool of threads for arithmetic would spin beside them.
    OMP_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
    # For the tests that run pytest. These plugins of our development tools take seconds to load.
    PYTEST_ADDOPTS="-p no:schemathesis -p no:langsmith_plugin",
)


def pytest_collection_finish():
    keep_what_is_loaded()


@pytest.fixture(autouse=True, scope="session")
def shared_home(tmp_path_factory):
    """A fixture that outlives one test must not use the developer's own data either."""
    os.environ["HANDRAIL_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test keeps its data in a folder of its own."""
    monkeypatch.setenv("HANDRAIL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        if os.environ.get("CI"):
            pytest.fail("CI must run the PostgreSQL tests, but initdb was not found.")
        pytest.skip("PostgreSQL is not installed.")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def fhir_server():
    with NodeServer("fhir").or_skip() as server:
        yield server


@pytest.fixture
def postgres_url(postgres, monkeypatch):
    """An empty PostgreSQL database, set as Handrail's."""
    url = postgres.new_database()
    monkeypatch.setenv("HANDRAIL_DATABASE_URL", url)
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def each_database(request):
    """Runs the test once on each database."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture(autouse=True)
def log_level():
    """A command that is run in this process may quieten Handrail's log."""
    yield
    logging.getLogger("handrail").setLevel(logging.NOTSET)


@pytest.fixture
def issuer():
    with Issuer() as server:
        yield server


@pytest.fixture
def unhurried(monkeypatch):
    """On a busy machine, emergency guidance would go out ahead of its turn, and so name no ticket."""
    monkeypatch.setattr("handrail.graphs.runtime.emergency.PATIENCE", 60)
