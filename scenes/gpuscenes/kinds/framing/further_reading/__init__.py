"""A recap on the route map, and the reading list."""
