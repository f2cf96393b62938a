"""Stage 2: each amount in the text, under one number format for the page, and whether it is charged."""
