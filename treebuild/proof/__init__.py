"""The certificate checker. It shares no code with the search."""
