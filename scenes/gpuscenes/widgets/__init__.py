"""Pictures of data, for any subject: charts, tables, code, formulas and numbers."""
