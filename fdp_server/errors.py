"""Why the server cannot start, or a command cannot be done."""

from fdp.errors import FdpError


class StartError(FdpError):
    """Its detail is one plain sentence for the operator."""

    def __init__(self, detail: str, code: str = "other") -> None:
        super().__init__(code, detail)
