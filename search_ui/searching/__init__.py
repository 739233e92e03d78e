"""What readers can ask of a published corpus. Nothing here knows the web."""
