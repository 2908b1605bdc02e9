"""Files of every supported kind, read into one shape: a `Transcript`."""

from auditor.readers.files import decode, load
from auditor.readers.formats import EXTENSIONS, read, read_post
from auditor.readers.joining import join

__all__ = ["EXTENSIONS", "decode", "join", "load", "read", "read_post"]
