"""The `fragata` command: the one place that knows both the server and the clients."""
