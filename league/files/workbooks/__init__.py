"""The cells of .xlsx, .xls and .ods files."""
