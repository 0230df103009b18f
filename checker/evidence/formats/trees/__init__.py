"""Result files of nested records: JSON, JSON Lines, YAML and Parquet."""
