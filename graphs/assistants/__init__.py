"""The bundled assistants. The core never imports them."""
