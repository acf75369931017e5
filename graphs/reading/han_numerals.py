"""Chinese and Japanese numerals: 三千五百, 1万2000, 二〇二四."""

import re
from decimal import Decimal

from ...prompts.words import vocabulary

_DIGITS, _SCALES = (vocabulary("figures")[key] for key in ("han_digits", "han_scales"))


def han_in_digits(numeral: str, sentence: str) -> str:
    total = group = Decimal(0)
    pending, scale = "", 1
    for piece in re.findall(r"\d+(?:\.\d+)?|\D", numeral.replace(",", "").strip(".")):
        if piece not in _SCALES:
            pending += _DIGITS.get(piece, piece.strip("."))
            continue
        scale = int(_SCALES[piece])
        if scale < 10_000:
            group += Decimal(pending or 1) * scale
        else:
            total, group = total + ((group + Decimal(pending or 0)) or 1) * scale, Decimal(0)
        pending = ""
    # In Chinese, 三百五 is 350, and 305 is 三百零五. Japanese, which has kana, means 305.
    is_short = len(pending) == 1 and numeral[-1] != pending and not re.search("[ぁ-ヿ円]", sentence)
    value = total + group + Decimal(pending or 0) * (max(scale // 10, 1) if is_short else 1)
    return f"{value.normalize():f}"
