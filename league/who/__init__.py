"""Who a typed name means. It reads no database: `reports/who/` brings it the club's names."""
