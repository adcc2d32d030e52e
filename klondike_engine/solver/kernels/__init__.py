"""The inner loops of the searches, in Cython's pure-Python mode. They run only compiled: see builder/kernels.py.

Other code takes what it needs from a kernel's package, never from its modules.
"""
