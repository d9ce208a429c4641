"""Getting seasons into the workspace, and listing them."""
