"""The part of a page that its quote rests on, as a small file without personal details."""
