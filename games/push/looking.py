"""When a player was last looking at a subject, on this process or on another.

A page says in each ping whether it is hidden. A sleeping phone keeps its socket, but stops pinging.
"""

import asyncio
from collections.abc import Iterable

from games.live.bus import Hint, Hints, bus
from games.live.room import rooms
from games.matches.models import now
from games.matches.terms import SECOND, Millis
from games.push.notices import CHALLENGES, About
from games.updates import consumers

AWAKE_FOR = 10 * SECOND
"""A page pings every 4 seconds, and allows 5 more for the answer."""
ANSWERS_WITHIN_SECONDS = 2
"""A busy process is slow to answer, and a late notice is better than a needless one."""
NEVER: Millis = 0

_QUESTION, _ANSWER = "looking?", "looking!"
"""No page can subscribe to these."""
_answers: dict[About, Millis] = {}


def here(about: About, moment: Millis) -> Millis:
    """When a page that is still in view last said so, or `NEVER`."""
    if about.subject == CHALLENGES:
        looks = consumers.looks_at("me:challenges", about.player)
    elif room := rooms.get(about.subject):
        players = room.audience.players
        looks = [one.looked_at for one in players if one.person and one.person.id == about.player]
    else:
        return NEVER
    # A program says nothing of itself, and is looking for as long as it is connected.
    latest = moment if None in looks else max(filter(None, looks), default=NEVER)
    return latest if moment - latest < AWAKE_FOR else NEVER


async def elsewhere(wanted: Iterable[About]) -> dict[About, Millis]:
    """Ask the other processes. While Redis is down, a player there gets a needless notice."""
    _answers.clear()
    if bus.is_on:
        questions = (Hint(_QUESTION, one.player, {"subject": one.subject}) for one in wanted)
        bus.publish(Hints(tuple(questions)))
        await asyncio.sleep(ANSWERS_WITHIN_SECONDS)
    return dict(_answers)


def hear(hints: tuple[Hint, ...], **_signal: object) -> None:
    answers = []
    for hint in hints:
        if hint.topic in (_QUESTION, _ANSWER) and hint.player and hint.details:
            about = About(hint.player, hint.details["subject"])
            if hint.topic == _ANSWER:
                _answers[about] = max(int(hint.details["at"]), _answers.get(about, NEVER))
            elif looked_at := here(about, now()):
                answers.append(Hint(_ANSWER, hint.player, hint.details | {"at": str(looked_at)}))
    if answers:
        bus.publish(Hints(tuple(answers)))
