"""The files that a user names: authorizations, platforms and exports."""
