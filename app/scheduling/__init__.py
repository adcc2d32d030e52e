"""The processes in which searches run."""
