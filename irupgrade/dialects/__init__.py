"""One folder for each built-in dialect. The core reaches them only through `schema.registry`."""
