"""The one way of saying no, from the rules to the wire and out to a client's caller."""

from typing import Self

from fragata_shared.messages import Detail, Error


class Refusal(Exception):
    """Something was not done, and nothing changed.

    `code` is the broad class that programs branch on. `cause` is the exact reason: the clients show
    their catalogue's `error.<cause>`, filled in with `details`. `message` says the same in English.
    """

    def __init__(self, code: str, cause: str, template: str, /, **details: Detail) -> None:
        super().__init__()
        self.code = code
        self.cause = cause
        self.details = details
        self.message = template.format(**details) if details else template

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_error, (self.to_error(),)

    def to_error(self, command_id: str | None = None) -> Error:
        return Error(self.code, self.message, self.cause, self.details, command_id)

    @classmethod
    def from_error(cls, error: Error) -> Self:
        refusal = cls(error.code, error.cause or error.code, error.message)
        refusal.details = error.details
        return refusal


def unreadable(code: str, path: object, reason: str) -> Refusal:
    return Refusal(
        code, "file_unreadable", "“{path}” cannot be read: {reason}.", path=str(path), reason=reason
    )
