"""The kind of each person, organisation and event."""
