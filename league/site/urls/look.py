"""A club's logo and colour."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
