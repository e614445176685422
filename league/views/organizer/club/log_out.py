"""Logging out."""

from django.contrib.auth.views import LogoutView


class LogOut(LogoutView):
    """A page that is cached can hold no CSRF token, so it links here for the button."""

    http_method_names = ["get", "head", "post", "options"]
    template_name = "organizer/accounts/log_out.html"
