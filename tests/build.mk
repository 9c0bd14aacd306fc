install-tests:
