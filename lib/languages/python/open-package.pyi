# Installed as gi-stubs/repository/__init__.pyi, unless pygobject-stubs has put its own there. With
# neither, mypy would take GameFlow for all that there is in gi.repository.

from typing import Any

def __getattr__(name: str) -> Any: ...
