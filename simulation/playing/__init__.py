"""Playing by hand: attempts, the solver, deals worth playing, and questions."""
