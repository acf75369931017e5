"""Which addresses may carry a credential."""

from urllib.parse import urlsplit

from ..errors import SetupError

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def is_protected(url: str) -> bool:
    """Whether nobody on the network can read or change what goes to this address and comes back."""
    try:
        address = urlsplit(url)
    except ValueError:
        return False
    if address.scheme == "http":
        return address.hostname in LOOPBACK
    return address.scheme == "https" and bool(address.hostname)


def check_address(url: str, owner: str, *, has_secret: bool) -> None:
    address = urlsplit(url)
    if not address.hostname or address.scheme not in ("http", "https"):
        raise SetupError(f"The URL of {owner} must start with https:// or http://.")
    if (has_secret or address.password) and not is_protected(url):
        raise SetupError(f"{owner} would be sent its token in clear. Use https://.")
