"""From the sheets that students hand in to their results."""
