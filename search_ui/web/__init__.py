"""The site's blueprints, and what its templates are handed."""
