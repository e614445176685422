"""Work for Celery: asking for it, and running it."""
