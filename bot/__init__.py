"""The process: settings, wiring, the command line and the server."""

import gc

# Imports, answers and ingests make objects by the hundred thousand and almost no garbage cycles.
gc.set_threshold(50_000, 10, 10)
