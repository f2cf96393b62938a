"""The wiring: the only part of this package that names concrete adapters.

`native.py` has the container. dependency-injector is compiled code with no WebAssembly build, so `engine.py`
calls the same factories directly, and this file imports neither.
"""
