"""Stage 5: one total with all that proves it, or the reasons why none is offered."""
