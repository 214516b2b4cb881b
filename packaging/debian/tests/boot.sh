#!/bin/sh
# "perfcheck boot" hands QEMU the installed static program. A stand-in for QEMU keeps the initramfs.
set -eu
prefix=$(dirname "$(command -v perfcheck)")/..
static=$prefix/lib/perfcheck/$(dpkg --print-architecture)/perfcheck
cd "$AUTOPKGTEST_TMP"

mkdir -m 755 bin
printf '#!/bin/sh\ncat /dev/fd/3 >initramfs\n' >bin/qemu
chmod 755 bin/qemu
for name in x86_64 i386 aarch64 arm mips64el ppc64 riscv64 s390x; do ln -s qemu bin/qemu-system-$name; done

# Any ELF file passes for a vmlinux of its architecture.
PATH=$PWD/bin:$PATH perfcheck boot "$static" --accel tcg @core 2>&1 | grep 'did not get as far as a cell'
perl -0777 -e 'my ($whole, $part) = <>; exit(index($whole, $part) < 0)' initramfs "$static"
test "$("$static" --version)" = "$(perfcheck --version)"
