"""Who says what, in a draft and in its sources."""
