"""The files that a user names: pages, authorizations, platforms and exports."""
