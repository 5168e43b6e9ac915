"""The faults that a user can cause or mend. Each message is one line that says what to do."""


class LexigraphError(Exception):
    """Base of every error that Lexigraph raises on purpose."""


class InputError(LexigraphError, ValueError):
    """A file, an argument or a request is wrong."""


class LimitError(InputError):
    """An input is past one of the limits in `lexigraph.limits`."""


class NotFoundError(InputError):
    """The named debate, contribution, term or source does not exist."""


class ConflictError(InputError):
    """The request is sound, but its object is closed or has changed, or it would destroy data."""


class AccessError(InputError):
    """A participant's key opens no debate, or they have not joined it."""


class TooFastError(InputError):
    """One caller asks too often."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"too many requests; try again in {seconds} s")
        self.seconds = seconds


class UnavailableError(LexigraphError):
    """Neo4j, a download or a model cannot be had just now."""
