"""Where the bundled assistants are."""

from typing import Any

KOREA: dict[str, Any] = {
    "languages": ["en", "ko"],
    "timezone": "Asia/Seoul",
    "currency": "KRW",
    "region": "KR",
    "emergency": {"medical": "119", "police": "112", "crisis": "109"},
}
