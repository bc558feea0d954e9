"""Copies a GIR without its <doc:format>. Usage: plain-gir.py INPUT OUTPUT

gobject-introspection 1.84 writes that element, and an older vapigen stops at it.
"""

import re
import sys
from pathlib import Path

source, copy = map(Path, sys.argv[1:])
copy.write_bytes(re.sub(rb"<doc:format [^>]*/>", b"", source.read_bytes()))
