"""The process: settings, wiring, the command line and the server."""
