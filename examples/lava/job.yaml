---
# Boots a kernel in QEMU and runs perfcheck.yaml in it. Replace the URLs. See docs/fleet.md.
job_name: perfcheck
device_type: qemu
visibility: public
context:
  arch: amd64
timeouts:
  job:
    minutes: 15
  action:
    minutes: 10

actions:
  - deploy:
      to: tmpfs
      images:
        kernel:
          url: https://example.org/bzImage
          image_arg: -kernel {kernel} -append "console=ttyS0 panic=-1"
        # Any initramfs that mounts /proc, /sys and /dev, and starts a shell on the console.
        ramdisk:
          url: https://example.org/rootfs.cpio
          image_arg: -initrd {ramdisk}
          format: cpio.newc
          overlays:
            lava: true
            perfcheck:
              url: https://example.org/perfcheck-0.1.0-amd64.tar.gz
              format: tar
              path: /opt

  - boot:
      method: qemu
      media: tmpfs
      prompts: ["[/~] # "]

  - test:
      definitions:
        - name: perfcheck
          from: git
          repository: https://example.org/perfcheck.git
          path: examples/lava/perfcheck.yaml
          parameters:
            PERFCHECK: /opt/perfcheck-0.1.0-static/amd64/perfcheck
            ARGUMENTS: all --route kernel
