"""Who waits for whom in one process. "Scheduling" in docs/architecture.md says which way to use for what."""
