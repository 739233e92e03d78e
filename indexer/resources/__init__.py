"""Components that give terms their context."""
