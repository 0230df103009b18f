"""Results as people read them: terminal tables and self-contained HTML files."""
