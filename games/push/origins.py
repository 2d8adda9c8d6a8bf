"""Where the server may post. A visitor chooses the endpoint, so it must be a known service's."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

# Narrower than a URL may be, so that no two parsers can disagree about its host.
_ENDPOINT = re.compile(
    r"(?P<origin>https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?)(/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII,
)


def is_allowed(endpoint: str) -> bool:
    if (parts := _ENDPOINT.fullmatch(endpoint)) is None:
        return False
    origin = _without_default_port(parts["origin"])
    return any(fnmatchcase(origin, _without_default_port(one)) for one in settings.PUSH_ORIGINS)


def _without_default_port(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
