"""The subcommands, and what several of them share.

A command's module imports only what its help needs. The container and the rest are imported when it runs.
"""
