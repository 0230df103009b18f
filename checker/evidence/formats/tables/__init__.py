"""Result files of rows and columns: CSV, TSV and Excel."""
