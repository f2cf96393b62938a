"""Speed and memory, each measured beside its peer in the same run."""
