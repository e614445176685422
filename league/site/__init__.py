"""Settings, routes and the web server: what stands above the views."""
