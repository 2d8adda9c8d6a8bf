"""Settings for a site whose pages note their own errors, and are never painted.

Under WebDriver, WebKit keeps its console to itself and runs no script ahead of a page's own.
"""

from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from oware_site import settings
from oware_site.settings import *  # noqa: F403

MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.NoteErrors"]

SCRIPT = """
  sessionStorage.errors ??= "";
  const note = (words) => (sessionStorage.errors += `${location.pathname}: ${words}\\n`);
  addEventListener("error", (event) => note(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
  // Pages are laid out, animated and pressed as ever, but not painted, which is most of the work.
  document.documentElement.style.opacity = 0;
"""


class NoteErrors(MiddlewareMixin):
    def process_request(self, request):
        if request.path == "/note-errors.js":
            return HttpResponse(f"{{{SCRIPT}}}", content_type="text/javascript")
        return None

    def process_response(self, request, response):
        if not response.streaming:
            tag = b'<script src="/note-errors.js"></script>'
            response.content = response.content.replace(b"<head>", b"<head>" + tag, 1)
        return response
