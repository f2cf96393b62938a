"""The agent's side of a purchase: the guard that asks, and the verbs that the apps share."""
