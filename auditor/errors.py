"""The one error that bad input raises."""


class InputError(Exception):
    """Something given cannot be used. The message names the place and the cause, in words for a moderator."""
