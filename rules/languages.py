"""The languages that a table can play in."""

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "pt-BR": "Português do Brasil",
}
"""By code, each under its own name."""

_BY_BASE = {code[:2]: code for code in LANGUAGES}


def nearest(locale: str) -> str:
    """For one of Discord's locales, such as `es-419`."""
    return locale if locale in LANGUAGES else _BY_BASE.get(locale.partition("-")[0], "en")
