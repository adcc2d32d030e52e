"""The build backend: setuptools, with the solver's kernels compiled on any 64-bit machine."""
