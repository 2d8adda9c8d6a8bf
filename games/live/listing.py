"""The transition that takes a match off the site's lists, which either player may ask for."""

from django.utils.translation import gettext_lazy as _

from games.live.match import LiveMatch
from games.live.transitions import changed, side_of
from games.refusal import Refusal


def unlist(match: LiveMatch, player: int | None) -> LiveMatch:
    side_of(match, player)  # It refuses a spectator.
    if match.private:
        return match
    if match.rated:
        raise Refusal("rated", _("A rated game cannot be unlisted."))
    return changed(match, private=True)
