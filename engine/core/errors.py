"""Errors whose message is written for the user, and may be shown as it is."""


class CiteproofError(Exception):
    """Something went wrong, and the message says what and what to do about it."""


class InputError(CiteproofError):
    """A file, a setting or an argument cannot be used."""


class ModelError(CiteproofError):
    """A model could not be downloaded or loaded."""


class InferenceError(ModelError):
    """A loaded model failed on an input."""


class ChatError(InferenceError):
    """A language model gave no usable reply. After a `lasting` fault, such as a wrong key, it is not asked again."""

    def __init__(self, message: str, *, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting
