"""Links that let a member choose a new password, and the mail that carries them.

The tokens are Django's, but its reset views are not used: they look members up only by e-mail, wait
for the mail server, and put the token in the path, which proxies and logs keep.
"""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.core.database import background
from games.core.links import link_to
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.players.models import Player
from games.players.spelling import key_of

logger = logging.getLogger(__name__)

MOST_ACCOUNTS = 5
"""The most that one request sends mail for. A family's accounts may share an address."""
REQUESTS = RateLimit(60, 10, _("requests for a new password"))
REQUESTS_FOR_ONE = RateLimit(5, 60, _("requests for one account"), per_address=False)


def path_for(member: Player) -> str:
    key = f"{member.pk}.{default_token_generator.make_token(member)}"
    return reverse("reset_password", query={"key": key})


def member_for(key: str) -> Player:
    id, _dot, token = key.partition(".")
    if id.isascii() and id.isdigit() and len(id) < 18:
        member = Player.objects.members().filter(pk=id, is_active=True).first()
        if member and default_token_generator.check_token(member, token):
            return member
    raise Refusal("link_spent", _("This link has been used or has expired. Ask for another."), 410)


def mail_links(request: HttpRequest, name_or_address: str) -> None:
    REQUESTS.spend(request)
    REQUESTS_FOR_ONE.spend(request, key_of(name_or_address))
    named = Q(username=key_of(name_or_address)) | Q(email__iexact=name_or_address)
    members = Player.objects.members().filter(named, is_active=True).exclude(email="")
    for member in members[:MOST_ACCOUNTS]:
        link = link_to(request, path_for(member))
        text = render_to_string("accounts/reset_mail.txt", {"member": member, "link": link})
        # In the background, or the page's delay would reveal who has an address here.
        background.executor.submit(_send, str(_("A new password for Oware")), text, member.email)


def _send(subject: str, text: str, address: str) -> None:
    try:
        send_mail(subject, text, settings.DEFAULT_FROM_EMAIL, [address])
    except (OSError, ValueError) as problem:
        logger.error("A link for a new password could not be mailed: %r", problem)
