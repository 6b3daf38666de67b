"""The Desk in front of a WordPress site. docs/wordpress.md is its manual."""
