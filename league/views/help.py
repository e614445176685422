"""The volunteer's guide, from the same text as the manual's."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from league.runtime.folders import shipped


@cache
def _guide(language: str) -> SafeString:
    import markdown

    text = (shipped("guide") / f"{language}.md").read_text("utf-8")
    text = text.replace("\n## ", "\n[TOC]\n\n## ", 1).replace(
        f"]({language}/", f"]({static(f'guide/{language}')}/"
    )
    options = {"toc": {"toc_depth": "2-2"}}
    return mark_safe(markdown.markdown(text, extensions=["tables", "toc"], extension_configs=options))


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"guide": _guide(get_language())})
