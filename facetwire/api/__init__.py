"""The Python API, which `facetwire` exports."""
