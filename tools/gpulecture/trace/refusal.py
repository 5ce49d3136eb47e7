"""Why a launch cannot be traced."""


class Refusal(Exception):
    """The fault is at `line` of the Python `file`, or else at the launch file's `key`, such as `args.x`."""

    def __init__(self, message: str, file: str = "", line: int | None = None, key: str = "") -> None:
        super().__init__(message, file, line, key)
        self.message, self.file, self.line, self.key = message, file, line, key

    def __str__(self) -> str:
        return self.message
