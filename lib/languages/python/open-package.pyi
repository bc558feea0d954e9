# Installed as the __init__.pyi of gi-stubs and of gi-stubs/repository. Those of pygobject-stubs
# serve as well. With neither, mypy would take GameFlow for all that there is in gi.

from typing import Any

def __getattr__(name: str) -> Any: ...
