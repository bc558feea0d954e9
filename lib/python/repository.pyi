# Installed as gi-stubs/repository/__init__.pyi, where pygobject-stubs has one that serves as well.
# With neither, mypy would take GameFlow for the only namespace in gi.repository.

from typing import Any

def __getattr__(name: str) -> Any: ...
