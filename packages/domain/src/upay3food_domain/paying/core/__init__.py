"""Every decision about a held request: `table.step(state, input) -> (state, effects)`. No I/O."""
