"""One request to a push service, on threads of its own, so that a slow service holds up nothing.

pywebpush takes 0.4 seconds to import, so it is imported there too, at the first notice.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.utils import translation
from django.utils.crypto import salted_hmac

from games.matches.models import now
from games.matches.terms import SECOND
from games.push import keys
from games.push.models import Subscription
from games.push.notices import Notice

if TYPE_CHECKING:
    import requests

logger = logging.getLogger(__name__)

THREADS, TIMEOUT_SECONDS = 8, 10
_threads = ThreadPoolExecutor(THREADS, "push")


class Answer(Enum):
    TAKEN = auto()
    GONE = auto()  # The subscription has ended.
    BUSY = auto()  # It is worth trying again.
    REFUSED = auto()


async def post(notice: Notice, subscription: Subscription) -> Answer:
    return await asyncio.wrap_future(_threads.submit(_post, notice, subscription))


def _post(notice: Notice, subscription: Subscription) -> Answer:
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    browsers_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    # The service can read the Topic, and a match's id is the key to a private match.
    topic = salted_hmac("push.topic", notice.about.subject, algorithm="sha256").hexdigest()[:32]
    try:
        webpush(
            {"endpoint": subscription.endpoint, "keys": browsers_keys},
            _message(notice, subscription.language),
            vapid_private_key=Vapid(keys.private_key(), conf={"no-strict": True}),
            vapid_claims={"sub": _contact()},
            ttl=max(0, (notice.until - now()) // SECOND),
            # With any less, a dozing phone would show it only when it next wakes.
            headers={"Topic": topic, "Urgency": "high"},
            timeout=TIMEOUT_SECONDS,
            requests_session=_connections(),
        )
    except WebPushException as refusal:
        status = refusal.response.status_code
        if status in (404, 410):
            return Answer.GONE
        fault, is_passing = f"status {status}", status == 429 or status >= 500
    except requests.RequestException as problem:
        # Its message would put the endpoint, which is a secret, in the log.
        fault = type(problem).__name__
        is_passing = isinstance(problem, requests.ConnectionError | requests.Timeout)
    else:
        return Answer.TAKEN
    logger.warning("%s did not take a notice: %s", urlsplit(subscription.endpoint).netloc, fault)
    return Answer.BUSY if is_passing else Answer.REFUSED


def _message(notice: Notice, language: str) -> str:
    """What static/js/pages/install/worker.js shows."""
    with translation.override(language):
        title, body = (str(text) % notice.values for text in (notice.title, notice.body))
    words = {"title": title, "body": body, "lang": language}
    return msgspec.json.encode(words | {"tag": notice.about.subject, "url": notice.path}).decode()


def _contact() -> str:
    """Whom a push service may turn to about this site's requests."""
    is_public = settings.PUBLIC_URL.startswith("https:")
    return settings.PUBLIC_URL if is_public else "mailto:oware@localhost"


@cache
def _connections() -> "requests.Session":
    """They go straight to the endpoint: through no proxy, and after no redirect."""
    import requests

    session = requests.Session()
    session.max_redirects, session.trust_env = 0, False
    return session
