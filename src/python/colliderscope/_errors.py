"""The exceptions. Each is also the built-in one that a caller would guess."""


class Error(Exception):
    """The base of all errors of this package."""

    def __str__(self) -> str:
        # KeyError would put the message in quotes.
        return Exception.__str__(self)


class InvalidArgumentError(Error, ValueError):
    """A position, a rotation or another argument is malformed, not finite or out of range."""


class UnknownPartError(Error, KeyError):
    """No library has the part, or all of its shape."""


class UnknownIdError(Error, KeyError):
    """The build has no part with this id, or no longer."""


class FileError(Error, OSError):
    """A file cannot be read or written, is past a limit, or is not a model."""


class NotFoundError(FileError, FileNotFoundError):
    """A file, a folder or a submodel is not there."""


class PasswordError(FileError):
    """A Studio file is encrypted, and the password is missing or wrong."""


class UnsupportedError(Error):
    """That cannot be done to this part or this file."""


class ReadWarning(UserWarning):
    """Something in a library or a model could not be read, so tests do not see it."""


# By ColliderscopeErrorCode.
BY_CODE: dict[int, type[Error]] = {
    1: InvalidArgumentError,
    2: UnknownPartError,
    3: UnknownIdError,
    4: NotFoundError,
    5: FileError,
    6: FileError,
    7: PasswordError,
    8: PasswordError,
    9: UnsupportedError,
}
