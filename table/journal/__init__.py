"""The log read forwards, by evening and by room, and each evening's recap."""
