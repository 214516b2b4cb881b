---
# Boots the kernel that the job "build" made, and fails on a regression. See docs/fleet.md.
perfcheck:
  image: debian:12
  needs: [build]
  variables:
    PERFCHECK_URL: https://example.org/perfcheck-0.1.0-amd64.tar.gz
  script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates curl qemu-system-x86
    - curl -fsSL "$PERFCHECK_URL" | tar -xz
    - >-
      perfcheck-0.1.0-static/amd64/perfcheck boot arch/x86/boot/bzImage
      --baseline ci/perfcheck.json --save perfcheck.json --format junit -o perfcheck.xml
  artifacts:
    when: always
    paths: [perfcheck.json]
    reports:
      junit: perfcheck.xml
