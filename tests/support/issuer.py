"""A token issuer on loopback that signs whatever claims it is given."""

import json
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec


class Issuer(HTTPServer):
    def __init__(self):
        self.keys, self.fetches = {"one": ec.generate_private_key(ec.SECP256R1())}, 0
        super().__init__(("127.0.0.1", 0), _Keys)
        self.settings = {
            "issuer": "https://id.example",
            "audience": "chat",
            "jwks_url": f"http://127.0.0.1:{self.server_port}",
        }

    def token(self, kid="one", key=None, algorithm="ES256", **claims):
        claims = {"iss": "https://id.example", "aud": "chat", "sub": "p1", "exp": time.time() + 600, **claims}
        stated = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(
            stated, None if algorithm == "none" else key or self.keys[kid], algorithm, {"kid": kid}
        )


class _Keys(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        keys = [
            {**jwt.algorithms.ECAlgorithm.to_jwk(key.public_key(), as_dict=True), "kid": kid}
            for kid, key in self.server.keys.items()
        ]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"keys": keys}).encode())
