from tests.app.audit.conftest import chat, handrail, lite, model

__all__ = ["chat", "handrail", "lite", "model"]
