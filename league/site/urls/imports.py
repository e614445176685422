"""Bringing files in."""

from django.urls import path

from league.views.organizer.club import imports

IMPORT = "organize/clubs/<slug:slug>/import"

urlpatterns = [
    path(f"{IMPORT}/", imports.upload, name="import_event"),
    path(f"{IMPORT}/<int:import_id>/", imports.import_page, name="import"),
    path(f"{IMPORT}/<int:import_id>/undo/", imports.undo_page, name="undo_import"),
    path(f"{IMPORT}/<int:import_id>/publish/", imports.publish_all, name="publish_import"),
]
