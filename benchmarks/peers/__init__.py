"""What the side-by-side benchmarks share: Handrail and its peers behind one interface, and a model server."""

import os

# Nothing may leave the machine, or add its own work to a measurement.
os.environ.update(LANGSMITH_TRACING="false")
