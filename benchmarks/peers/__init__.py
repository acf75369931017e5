"""What the side-by-side benchmarks share: Handrail and its peers behind one interface, and a model server."""

import os

# Nothing may leave the machine, or add its own work to a measurement.
os.environ.update(LANGSMITH_TRACING="false", PYDANTIC_AI_NO_VERSION_CHECK="1", PYDANTIC_AI_NO_BANNER="1")
