"""Play 48 conversations with a real model, and grade them by what was written and shown.

A live run asks the model only for what it has no recorded reply to, so it resumes where it stopped.
The exit status is 1 if any request went without a reply.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from ..peers.stage import scratch
from .conversations import ASSISTANTS, HALVES, HERE, Conversation, conversations
from .playing import SIDES, Played, Player
from .recording import Recording, proxy
from .report import figures, summary, transcript


def _options(arguments: Sequence[str] | None) -> tuple[argparse.Namespace, list[Conversation]]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_model", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--recorded", action="store_true", help="use only the recorded replies, and no model")
    mode.add_argument("--afresh", action="store_true", help="first forget these conversations' replies")
    parser.add_argument("--url", default="http://127.0.0.1:8080/v1", help="a model server that needs no key")
    parser.add_argument("--model", default="granite", help="its name for the model")
    parser.add_argument("--recordings", type=Path, default=HERE / "recordings", help="the replies' folder")
    parser.add_argument("--side", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--assistant", nargs="+", choices=ASSISTANTS, default=ASSISTANTS)
    parser.add_argument("--conversation", nargs="+", metavar="NAME", help="such as speed/care/3")
    parser.add_argument(
        "--show", action="store_true", help="print transcripts and raw replies; blind ones need --half blind"
    )
    parser.add_argument("--json", action="store_true", help="print the figures on one line, and no progress")
    options = parser.parse_args(arguments)
    chosen = {
        each.name: each
        for each in conversations()
        if options.half in (None, each.half) and each.assistant in options.assistant
    }
    if unknown := [name for name in options.conversation or () if name not in chosen]:
        parser.error(f"there is no conversation {unknown[0]}; choose from {', '.join(chosen)}")
    return options, [each for name, each in chosen.items() if name in (options.conversation or chosen)]


def _play(player: Player, side: str, conversation: Conversation, options: argparse.Namespace) -> Played:
    upstream = None if options.recorded or side == "no_model" else options.url
    recording = Recording(
        options.recordings / f"{side}.jsonl", conversation.name, upstream, side == "langchain"
    )
    if upstream and options.afresh:
        recording.keep_only_used()
    played = player.play(side, conversation, recording)
    if upstream and recording.unrecorded:
        raise SystemExit(f"{recording.unrecorded[0]}\nStart the server and run this again: it will resume.")
    if upstream:
        recording.keep_only_used()
    if not options.json:
        print(summary(side, played), file=sys.stderr)
    if options.show and conversation.half in ("speed", options.half):
        print(*transcript(played), sep="\n", file=sys.stderr)
    return played


def main(arguments: Sequence[str] | None = None) -> int:
    options, chosen = _options(arguments)
    with scratch() as folder, proxy() as server:
        player = Player(server, folder, options.model)
        sides = {side: [_play(player, side, each, options) for each in chosen] for side in options.side}
    found = figures(sides)
    print(json.dumps(found, indent=None if options.json else 2))
    for side in sides:
        if count := found["unrecorded"][side]:
            problem = f"{count} conversations of {side} sent a request that has no recorded reply"
            print(f"UNRECORDED: {problem}, and count as not served. Run it live.", file=sys.stderr)
        if count := found["sides"][side]["drifted_calls"]:
            problem = f"{count} requests of {side} have changed since their replies were recorded"
            print(f"DRIFTED: {problem}. --afresh records them again.", file=sys.stderr)
    return int(any(found["unrecorded"].values()))


if __name__ == "__main__":
    sys.exit(main())
