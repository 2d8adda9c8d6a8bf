"""The address of each account page."""

from django.urls import path

from games.accounts.views import account, download, entering, handoff, passwords

urlpatterns = [
    path("signup", entering.sign_up, name="sign_up"),
    path("login", entering.log_in, name="log_in"),
    path("logout", entering.log_out, name="log_out"),
    path("account", account.overview, name="account"),
    path("account/guest-games", entering.guest_matches, name="guest_matches"),
    path("account/password", passwords.change, name="change_password"),
    path("account/forgotten", passwords.forgotten, name="forgotten_password"),
    path("account/reset", passwords.reset, name="reset_password"),
    path("account/email", account.email, name="change_email"),
    path("account/tokens", account.tokens, name="tokens"),
    path("account/data.zip", download.everything, name="download_data"),
    path("account/delete", account.delete, name="delete_account"),
    path("handoff", handoff.make_link, name="handoff"),
    path("continue", handoff.arrive, name="arrive"),
]
