"""The addresses of studies."""

from django.urls import path

from games.studies import views

urlpatterns = [
    path("studies", views.my_studies, name="my_studies"),
    path("studies/<int:id>.ogn", views.own_record, name="study_record"),
    path("studies/<int:id>/delete", views.delete_study, name="delete_study"),
    path("studies/shared/<slug:secret>", views.shared_study, name="shared_study"),
    path("studies/shared/<slug:secret>.ogn", views.shared_record, name="shared_study_record"),
]
