"""One module a command, each loaded only when it is run, and what several of them share."""
