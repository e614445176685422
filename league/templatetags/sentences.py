"""Forms whose boxes stand in sentences."""

from django import template
from django.forms import BaseForm, BoundField

register = template.Library()


@register.inclusion_tag("organizer/event_form/phrase_errors.html")
def sentence_errors(form: BaseForm, *names: str) -> dict[str, list[BoundField]]:
    return {"boxes": [form[name] for name in names]}
