"""The local record of each card and order that was tried, which lets each go at most once."""
