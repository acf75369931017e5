"""The HTTP service. `application.create_app` puts it together."""
