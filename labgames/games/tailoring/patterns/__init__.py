"""Reading, tiling and previewing the drawings of patterns and patches."""
