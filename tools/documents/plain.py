"""Plain text as blocks. A short line that is no sentence, or a question, is taken for a heading."""

import re
from collections.abc import Iterator

from .passages import Block

_TITLE = re.compile(r"(?:\d+[.)] )?(?![-*•])[^\d:.!,]{1,50}:?|.{1,200}\?")


def plain_blocks(text: str) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        first, *rest = (line.rstrip() for line in paragraph.split("\n"))
        if marked := re.fullmatch(r"(#+) (.+)", first):
            yield Block(marked[2], len(marked[1]))
        elif rest and re.fullmatch(r"={3,}|-{3,}", rest[0]):
            yield Block(first, 1 if "=" in rest.pop(0) else 2)
        elif _TITLE.fullmatch(first) and not (rest and rest[0][:1].islower()):
            yield Block(first.removesuffix(":"), 7 if rest else 6)
        else:
            rest.insert(0, first)
        yield Block(unwrapped(rest))


def unwrapped(lines: list[str]) -> str:
    """Mend the sentences that were broken to fit a page. Short lines were broken on purpose."""
    return re.sub(r"(?<=.{30}[^.?!:\n])\n(?=[a-z])", " ", "\n".join(lines))
