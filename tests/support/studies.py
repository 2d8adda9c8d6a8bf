"""A page that keeps a study, as static/js/studies/saving.js does."""


class Studying:
    """It has just opened a subject: by default, the usual first position."""

    def __init__(self, browser, **subject):
        self.browser, self.subject = browser, subject or {"rules": "abapa"}
        self.version = self.read()["version"]

    def read(self):
        return self.browser.get("/api/study", params=self.subject).raise_for_status().json()

    def save(self, lines, comments=None):
        tree = {"lines": lines, "comments": comments or {}}
        reply = self._post("/api/study", tree=tree, version=self.version)
        if reply.json().get("saved"):
            self.version = reply.json()["study"]["version"]
        return reply

    def share(self, shared=True):
        return self._post("/api/study/link", shared=shared)

    def _post(self, path, **body):
        headers = {"X-CSRFToken": self.browser.cookies["csrftoken"]}
        return self.browser.post(path, json=self.subject | body, headers=headers)
