"""An outcome as a Settlement or an Identity: their figures, their reports and their pickles."""
