"""The subcommands that open the terminal client."""
