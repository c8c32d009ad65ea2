"""The host's page, and the routes under `/api/admin`."""

from fragata_server.net.http.host import invitations, players, rooms, server, signing_in

routes = [route for module in (signing_in, server, players, rooms, invitations) for route in module.routes]
