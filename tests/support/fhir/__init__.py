"""A FHIR server that is not ours, and a proxy of ours in front of it, both on loopback."""
