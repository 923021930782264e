"""Citeproof's web app."""

from pages.widgets.navigation import run_chosen_page

run_chosen_page()
