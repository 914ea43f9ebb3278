"""The `gamemaster` command, with faults that rig.json in its folder turns on and off.

hours_ahead     the clock is wrong by so much
crash_on        {place: words}: raise there if the words are in the message, or name the game
error           the name of the exception raised; "kill" is SIGKILL
busy_seconds    how long to wait for SQLite's lock; read at the start
"""

import builtins
import json
import os
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gamemaster.cli import main
from gamemaster.referee import pipeline, service
from gamemaster.referee.letters import outbox
from gamemaster.referee.processing import batches, maintenance
from gamemaster.referee.table import deadlines
from gamemaster.store import database

# Each place: a module, its function, and what of the arguments is searched for the words.
PLACES = {
    "reading": (batches, "read_mail", lambda mail: mail.raw.decode()),
    "refereeing": (pipeline, "handle", lambda request, message: request.mail.text),
    "answering": (outbox, "compose", lambda outgoing: outgoing.in_reply_to or ""),
    "deadline": (deadlines, "pass_deadlines", lambda table, horizon: table.row.name),
    "pruning": (maintenance, "prune", lambda tx: "always"),
}


def rigged():
    return json.loads(Path("rig.json").read_text())


def wrong_time():
    return datetime.now(UTC) + timedelta(hours=rigged().get("hours_ahead", 0))


def booby_trap(place, module, name, searched):
    real = getattr(module, name)

    def trapped(*arguments, **keywords):
        faults = rigged()
        words = faults.get("crash_on", {}).get(place)
        if words and words in searched(*arguments):
            if faults.get("error") == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise getattr(builtins, faults.get("error", "ValueError"))(searched(*arguments))
        return real(*arguments, **keywords)

    setattr(module, name, trapped)


def set_traps():
    service.real_time = wrong_time
    database.BUSY_SECONDS = rigged().get("busy_seconds", database.BUSY_SECONDS)
    for place, trap in PLACES.items():
        booby_trap(place, *trap)


if __name__ == "__main__":
    set_traps()
    main()
