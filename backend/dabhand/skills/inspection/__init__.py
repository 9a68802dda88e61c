"""Looking at a skill before anyone approves it: the scan, the trial run and a model’s opinion."""
