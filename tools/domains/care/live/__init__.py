"""The clinic on a live FHIR R4 server."""
