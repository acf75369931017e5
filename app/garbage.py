"""Python's garbage collector, tuned for a process that is Handrail's own. A library leaves it alone."""

import gc


def collect_seldom() -> None:
    """Nearly all garbage goes as soon as it is dropped. By default, open turns are searched over and over."""
    gc.set_threshold(200_000)


def keep_what_is_loaded() -> None:
    """Leave what exists now out of later collections, each of which would hold up every turn."""
    gc.freeze()
