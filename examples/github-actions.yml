---
# Boots the kernel that it builds, and fails on a regression. See docs/fleet.md.
name: perfcheck
on: [push, pull_request]
permissions:
  contents: read

jobs:
  perfcheck:
    runs-on: ubuntu-24.04
    env:
      PERFCHECK_URL: https://example.org/perfcheck-0.1.0-amd64.tar.gz
    steps:
      - uses: actions/checkout@v4
      - name: Install the tools
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends bc bison flex libelf-dev qemu-system-x86
          curl -fsSL "$PERFCHECK_URL" | tar -xz
      - name: Build the kernel
        run: make defconfig && make -j"$(nproc)" bzImage
      - name: Check it
        run: >-
          perfcheck-0.1.0-static/amd64/perfcheck boot arch/x86/boot/bzImage
          --baseline ci/perfcheck.json --save perfcheck.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: perfcheck
          path: perfcheck.json
