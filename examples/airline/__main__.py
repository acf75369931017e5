"""Talk to the desk in a terminal: python -m examples.airline FOLDER USER"""

import argparse
from contextlib import suppress

from handrail import Caller, Chat, Settings

from . import NOW, ZONE, Store, airline

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", help="the folder that holds db.json")
parser.add_argument("user", help="the id of the customer who is signed in")
args = parser.parse_args()

store = Store(args.folder)
if args.user not in store.data["users"]:
    parser.error(f"db.json has no user {args.user!r}")
desk = airline(store)
with Chat(desk, settings=Settings(timezone=ZONE), clock=lambda: NOW) as chat, suppress(EOFError):
    conversation = chat.conversation(Caller(args.user, desk.scopes))
    while True:
        reply = conversation.send(input("> "))
        print(reply.text, *(f"  [{card['label']}]" for card in reply.cards), sep="\n")
