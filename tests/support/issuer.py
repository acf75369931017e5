"""A token issuer on loopback that signs whatever claims it is given."""

import time

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.loopback import Loopback


class Issuer(Loopback):
    def __init__(self):
        super().__init__(self._publish)
        self.keys = {"one": ec.generate_private_key(ec.SECP256R1())}
        self.settings = {"issuer": "https://id.example", "audience": "chat", "jwks_url": self.url}

    def token(self, kid="one", key=None, algorithm="ES256", **claims):
        claims = {"iss": "https://id.example", "aud": "chat", "sub": "p1", "exp": time.time() + 600, **claims}
        stated = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(
            stated, None if algorithm == "none" else key or self.keys[kid], algorithm, {"kid": kid}
        )

    def _publish(self, request):
        public = {
            kid: jwt.algorithms.ECAlgorithm.to_jwk(key.public_key(), as_dict=True)
            for kid, key in self.keys.items()
        }
        return {"keys": [{**key, "kid": kid} for kid, key in public.items()]}
