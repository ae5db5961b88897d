"""Import files for learning platforms: see `moodle`, `canvas`, and `tags` for reading results back."""
