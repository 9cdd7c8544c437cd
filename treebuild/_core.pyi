from typing import Any

class Solver:
    def ask(self, request: dict[str, Any]) -> dict[str, Any]: ...
