"""Which live game is the best to watch."""

from engine.game import RuleSet
from games.matches import lists
from games.matches.models import Match, could_be_an_id, now
from games.matches.terms import MINUTE, Origin
from games.players.models import Player
from games.ratings.standing import ratings_of

CANDIDATES = 40
STALLED_AFTER = 2 * MINUTE


def best_for(player: Player | None, current: str = "") -> str | None:
    """The id of a match. Nobody is taken from the `current` one while it is being played."""
    live = lists.live()
    watched = lists.whole(live).filter(id=current).first() if could_be_an_id(current) else None
    if watched and _is_lively(watched):
        return watched.id
    candidates = [
        match
        for match in lists.page_of(live, None, CANDIDATES).matches
        if player is None or player not in (match.south, match.north)
    ]
    best = _best_of(candidates)
    if watched and not (best and _is_lively(best)):
        return watched.id
    return best.id if best else None


def _is_lively(match: Match) -> bool:
    return match.moved_at > now() - STALLED_AFTER


def _best_of(matches: list[Match]) -> Match | None:
    """A game that is moving, between people if there is one, and then the best rated."""
    seated = {match: [id for id in (match.south_id, match.north_id) if id] for match in matches}
    everyone = {id for ids in seated.values() for id in ids}
    ratings = {rules.value: ratings_of(everyone, rules) for rules in RuleSet}

    def appeal(match: Match) -> tuple[bool, bool, bool, float, int]:
        strength = sum(ratings[match.rules][id].value for id in seated[match])
        is_between_people = match.origin != Origin.COMPUTER
        return _is_lively(match), bool(match.moves), is_between_people, strength, match.moved_at

    return max(matches, key=appeal, default=None)
