"""The process: settings, wiring, the command line and the server."""

import gc
import os

# Imports, answers and ingests make objects by the hundred thousand and almost no garbage cycles.
gc.set_threshold(50_000, 10, 10)
# Our matrices are small and our own processes fill the cores, so numpy's threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
