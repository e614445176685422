"""Every route, by topic."""

from league.site import converters
from league.site.urls import downloads, fixtures, imports, look, money, nights, players, publishing, seasons

urlpatterns = [
    route
    for topic in (nights, seasons, money, fixtures, players, publishing, look, imports, downloads)
    for route in topic.urlpatterns
]
