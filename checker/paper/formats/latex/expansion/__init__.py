"""What TeX does before it prints: macros, conditionals and included files."""
