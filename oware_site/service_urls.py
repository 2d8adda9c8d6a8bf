"""The URLs of the mail server, the database and Redis, as a host types them."""

import os
import re
from typing import Any
from urllib.parse import quote

import environ
from django.core.exceptions import ImproperlyConfigured

IMPLICIT_TLS_PORT = 465
# The password runs to the last @ that comes before any options.
_PASSWORD = re.compile(r"^([\w+]+://[^:/]*:)((?:(?!\?\w+=).)*)(?=@)")


def service_url(name: str) -> str:
    """With its password escaped. A bare / or # would end it, and put the rest in an error."""
    typed = os.environ.get(name, "").strip()
    return _PASSWORD.sub(lambda found: found[1] + quote(found[2], safe="%"), typed)


def mail_settings(url: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        example = "smtp+tls://user:password@mail.example.org:587"
        raise ImproperlyConfigured(f"EMAIL_URL cannot be read. Write it like {example}") from None
    # django-environ takes smtps to mean STARTTLS, which no server on this port answers.
    if found["EMAIL_PORT"] == IMPLICIT_TLS_PORT:
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found
