"""What a patient typed into the clinic's tables. The request for a call stays, and so does its ticket."""

from ... import Personal

PERSONAL = [Personal("care_callbacks", ["phone", "note"], user="patient_id", key="id")]
