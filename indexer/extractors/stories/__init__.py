"""Running stories: chains of events, each under a label."""
