"""Events that news knows by a phrase."""
