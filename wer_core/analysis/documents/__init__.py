"""Generated documents, such as medical letters and meeting notes, which are checked against facts."""
