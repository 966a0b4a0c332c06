"""What each game's practice rounds are made of. Links carry rounds, so none of it can change."""
