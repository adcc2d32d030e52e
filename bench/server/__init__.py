"""Benchmarks of the real server. Run one with `python -m bench.server.NAME`."""
