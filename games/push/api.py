"""The API by which a browser asks for notices."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Field, Router

from games.core.api import Body, Reply
from games.push import keys, subscriptions
from games.push.models import LONGEST_ENDPOINT

router = Router(tags=["push"])


class PushKeys(Body):
    p256dh: str = Field(max_length=88)
    auth: str = Field(max_length=24)


class PushSubscription(Body):
    endpoint: str = Field(max_length=LONGEST_ENDPOINT)
    keys: PushKeys
    expirationTime: float | None = None


class VapidKey(Struct):
    key: str


class Subscribed(Struct):
    endpoint: str


@router.get("/push/key", response=Reply[VapidKey])
def push_key(request: HttpRequest) -> VapidKey:
    """The `applicationServerKey` to subscribe with."""
    return VapidKey(keys.public_key())


@router.post("/push/subscriptions", response={201: Reply[Subscribed]})
def subscribe_to_push(request: HttpRequest, given: PushSubscription) -> Subscribed:
    """Notices come in the language of this request, until its session or token ends."""
    subscriptions.subscribe(request, given.endpoint, given.keys.p256dh, given.keys.auth)
    return Subscribed(given.endpoint)
