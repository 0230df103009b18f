"""One reader for each format of paper. Each gives drafts."""
