"""From runs to estimates with intervals."""
