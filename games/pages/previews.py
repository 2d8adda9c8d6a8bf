"""What a match is called when it is passed on: under a link in a chat, and in the message."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from engine.game import RuleSet
from engine.outcome import BY_THE_RULES, Outcome, Reason
from engine.position import Side
from games.matches.models import Match
from games.matches.terms import OFF_THE_SITE, RULE_SET_LINES, RULE_SET_NAMES, Origin, Status
from games.pages.summaries import Summary, summary
from games.players.names import chosen_name

_CAUSES = {
    Reason.RESIGNATION: _("Won by resignation."),
    Reason.TIMEOUT: _("Won on time."),
    Reason.AGREEMENT: _("Drawn by agreement."),
}


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    message: str
    """The words that are sent with the link."""
    picture: str


def preview_of(match: Match) -> Preview:
    rule_set = RuleSet(match.rules)
    rules = gettext("Rules: %(rules_name)s.") % {"rules_name": RULE_SET_NAMES[rule_set]}
    picture = f"{reverse('match_picture', args=[match.id])}?v={match.version}"
    if match.status == Status.WAITING:
        title, message = _invitation(inviter_name(match))
        description = f"{_about_oware()} {rules} {RULE_SET_LINES[rule_set]}"
        return Preview(title, description, message, picture)
    told = summary(match, None)
    if match.result and match.result.reason is not Reason.UNFINISHED:
        title = _verdict(told, match.result)
        description = f"{_ending(match.result, len(match.moves))} {rules}"
    else:
        title, description = _pairing(match, told), f"{_about_oware()} {rules}"
    if told.is_relayed:
        relayed = gettext("Relayed from a real board")
        description = f"{' · '.join(filter(None, [relayed, match.event]))}. {description}"
    return Preview(title, description, f"{title}.", picture)


def inviter_name(match: Match) -> str:
    """Whoever has played the host before knows them even by a day name."""
    return match.host.name if match.host and match.reserved_for_id else chosen_name(match.host)


def has_both_sides(match: Match) -> bool:
    """False for an invite, be it open or cancelled."""
    return match.origin in OFF_THE_SITE or bool(match.south and match.north)


def _about_oware() -> str:
    return gettext("The Akan game of seeds and pits, played in the browser with no sign-up.")


def _invitation(name: str) -> tuple[str, str]:
    """The title and the message."""
    if not name:
        message = gettext("Come and play Oware with me. Open the link to join:")
        return gettext("A friend invites you to play Oware"), message
    return (
        gettext("%(host_name)s invites you to play Oware") % {"host_name": name},
        gettext("%(name)s invites you to play Oware. Open the link to join:") % {"name": name},
    )


def _pairing(match: Match, told: Summary) -> str:
    if match.origin == Origin.ONE_DEVICE:
        return gettext("Oware for two players on one device")
    if not has_both_sides(match):
        return gettext("A cancelled invite to play Oware")
    names = {"south": told.south, "north": told.north}
    return gettext("%(south)s and %(north)s play Oware") % names


def _verdict(told: Summary, result: Outcome) -> str:
    order = -1 if result.winner is Side.NORTH else 1
    first, second = (told.south, told.north)[::order]
    if result.winner is None:
        words = gettext("%(first)s and %(second)s drew at Oware")
    else:
        words = gettext("%(first)s beat %(second)s at Oware")
    words %= {"first": first, "second": second}
    # Whoever resigns may be ahead, and the score would then read as a mistake.
    is_by_seeds = result.reason in BY_THE_RULES or result.reason is Reason.RECORDED
    return "{}, {}–{}".format(words, *result.score[::order]) if is_by_seeds else words


def _ending(result: Outcome, plies: int) -> str:
    if result.reason in BY_THE_RULES:
        high, low = sorted(result.score, reverse=True)
        cause = gettext("The game ended %(high)d–%(low)d.") % {"high": high, "low": low}
    else:
        cause = str(_CAUSES.get(result.reason, gettext("The game is over.")))
    replay = ngettext("Replay its %(count)d move.", "Replay its %(count)d moves.", plies)
    return f"{cause} {replay % {'count': plies}}" if plies else cause
