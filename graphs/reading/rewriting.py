"""Text that is being rewritten, and remembers where each of its characters came from."""

import re
from collections.abc import Callable, Iterable

Span = tuple[int, int]


class Rewriting:
    def __init__(self, text: str) -> None:
        self.text = text
        self._origins = [(at, at + 1) for at in range(len(text))]

    def origin(self, start: int, end: int) -> Span:
        """The stretch of the first text that this one stands for."""
        origins = self._origins[start:end] or [(0, 0)]
        return min(first for first, _ in origins), max(last for _, last in origins)

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> None:
        r"""As `re.sub`. What a group such as \1 copies keeps its own origin, wherever it is put."""
        self.replace(
            (found.span(), self._filled(new, found) if isinstance(new, str) else [new(found)])
            for found in pattern.finditer(self.text)
        )

    def replace(self, changes: Iterable[tuple[Span, list[str | Span]]]) -> None:
        """Put new text, or other stretches of this text, in the place of stretches that are in order."""
        pieces: list[str] = []
        origins: list[Span] = []
        reached = 0
        for (start, end), parts in changes:
            for part in ((reached, start), *parts):
                if isinstance(part, str):
                    pieces.append(part)
                    origins += [self.origin(start, max(end, start + 1))] * len(part)
                else:
                    pieces.append(self.text[slice(*part)])
                    origins += self._origins[slice(*part)]
            reached = end
        if pieces:
            self.text, self._origins = (
                "".join(pieces) + self.text[reached:],
                origins + self._origins[reached:],
            )

    @staticmethod
    def _filled(template: str, found: re.Match[str]) -> list[str | Span]:
        parts = re.split(r"\\(\d)", template)
        return [found.span(int(part)) if at % 2 else part for at, part in enumerate(parts)]
