"""Stage 3: each amount with its label and role, gathered into summaries, item lines and buttons."""
