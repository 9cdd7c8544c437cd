"""Arguments in, text out, for both commands."""
