"""A verdict as a badge."""

from engine.audit.report import Verdict
from engine.export.looks import LOOKS
from pages.widgets.markup import Html, icon, tag


def badge(verdict: Verdict) -> Html:
    look = LOOKS[verdict]
    return tag("span", "cp-badge", icon(look.icon), look.label, data_verdict=verdict)
