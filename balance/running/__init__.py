"""Playing many runs: experiments, workers, checkpoints and a cache of runs."""
