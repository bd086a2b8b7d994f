"""Works out, after a history is read, whatever does not depend on the question."""
