"""The frame and the controls that pages share."""
