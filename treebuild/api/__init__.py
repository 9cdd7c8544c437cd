"""The functions behind the commands. Keyword arguments mirror the flags; see docs/python.md."""
