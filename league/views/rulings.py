"""The rulings page, which the public and a table's link both reach."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules import Rules
from games.rules.wording import own_ways
from league.forms.rulings import RULINGS
from league.views.pages import Context


def rulings_page(request: HttpRequest, rules: Rules, template: str, context: Context) -> HttpResponse:
    """One question is open at a time, named by `?ask=`."""
    if not rules.checked:
        return render(request, template, context | {"own_rules": own_ways(rules)})
    asked = request.GET.get("ask", "")
    asked = asked if asked in RULINGS else "order"
    form = RULINGS[asked](request.GET if len(request.GET) > 1 else None, rules=rules)
    questions = [(key, ruling.title) for key, ruling in RULINGS.items()]
    return render(
        request,
        template,
        context | {"form": form, "answered": form.is_valid(), "asked": asked, "questions": questions},
    )
