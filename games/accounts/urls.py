"""The address of each account page."""

from django.urls import path

from games.accounts import views

urlpatterns = [
    path("signup", views.sign_up, name="sign_up"),
    path("login", views.log_in, name="log_in"),
    path("logout", views.log_out, name="log_out"),
    path("account", views.account, name="account"),
    path("account/guest-games", views.guest_matches, name="guest_matches"),
    path("account/password", views.ChangePassword.as_view(), name="change_password"),
    path("account/forgotten", views.forgotten_password, name="forgotten_password"),
    path("account/reset", views.reset_password, name="reset_password"),
    path("account/email", views.change_email, name="change_email"),
    path("account/tokens", views.tokens, name="tokens"),
    path("account/data.zip", views.download_data, name="download_data"),
    path("account/delete", views.delete_account, name="delete_account"),
    path("handoff", views.handoff, name="handoff"),
    path("continue", views.arrive, name="arrive"),
]
