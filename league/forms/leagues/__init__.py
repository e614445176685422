"""Forms for leagues of teams."""
