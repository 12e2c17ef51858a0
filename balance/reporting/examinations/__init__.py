"""Each examination looks for one kind of problem, and yields problems and notes as it goes."""
