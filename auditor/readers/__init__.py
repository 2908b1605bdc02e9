"""Files of every supported kind, read into one shape: a `Transcript`."""

from auditor.readers.files import decode, load
from auditor.readers.formats import EXTENSIONS, read, read_post

__all__ = ["EXTENSIONS", "decode", "load", "read", "read_post"]
