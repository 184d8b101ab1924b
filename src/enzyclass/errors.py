"""The errors that users see as one line."""


class EnzyclassError(Exception):
    """Bad data or a failed program. The message names the file, the record and the remedy."""


class UsageError(EnzyclassError):
    """Options that make no sense, alone or together."""
