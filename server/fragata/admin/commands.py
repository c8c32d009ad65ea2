"""`fragata admin`."""

from typer import Typer

from fragata.admin import club, players, rooms, to_postgres

app = Typer(
    help="Look after a running server.\n\nExample: fragata admin open --data /var/lib/fragata",
    rich_markup_mode=None,
)
for module in (club, players, rooms, to_postgres):
    app.add_typer(module.app)
