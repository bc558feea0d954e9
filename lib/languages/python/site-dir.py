"""Prints where, below the given prefix, this Python's modules belong.

Meson's own answer is not on the search path of Debian's Python when the prefix is /usr/local.
"""

import site
import sys
from pathlib import Path


def find_site_dir(prefix: Path) -> Path:
    for searched in map(Path, site.getsitepackages()):
        if searched.is_relative_to(prefix):
            below = searched.relative_to(prefix)
            if below.parts and below.parts[0].lower().startswith("lib"):
                return below

    # This is also the user's own site directory, if the prefix is ~/.local.
    return Path("lib", "python{}.{}".format(*sys.version_info), "site-packages")


print(find_site_dir(Path(sys.argv[1])).as_posix())
