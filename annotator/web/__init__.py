"""The pages, as thin Flask blueprints."""
