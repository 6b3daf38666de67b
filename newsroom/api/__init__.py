"""The JSON API, for programs that write drafts. docs/api.md is its manual."""
