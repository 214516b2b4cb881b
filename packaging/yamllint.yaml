---
extends: default
rules:
  line-length:
    max: 100
  truthy:
    # GitHub Actions has a key called "on".
    check-keys: false
