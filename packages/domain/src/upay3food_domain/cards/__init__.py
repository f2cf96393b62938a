"""The placeholder card on the agent's side: finding it in requests, and what is said to a relay."""
