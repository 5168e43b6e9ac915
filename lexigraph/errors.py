"""The faults that a user can cause or mend. Each message is one line that says what to do."""


class LexigraphError(Exception):
    """Base of every error that Lexigraph raises on purpose."""


class InputError(LexigraphError, ValueError):
    """A file, an argument or a request is wrong."""


class LimitError(InputError):
    """An input is past one of the limits in `lexigraph.limits`."""


class NotFoundError(InputError):
    """The named debate, contribution, term or source does not exist."""


class UnavailableError(LexigraphError):
    """Neo4j, a download or a model cannot be had just now."""
