"""The place of the test assistants whose customers give Korean numbers and times."""

IN_KOREA = {
    "timezone": "Asia/Seoul",
    "region": "KR",
    "emergency": {"medical": "119", "police": "112", "crisis": "109"},
}
