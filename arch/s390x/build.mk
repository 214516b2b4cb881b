TRIPLET_s390x := s390x-linux-gnu
QEMU_s390x := s390x

# When MVC or XC overwrites code, QEMU 7.2 forgets only what it had translated from the first byte.
# A freed page's uprobe can then trap in the next workload to get that page. The kernel copies and
# clears pages 256 bytes at a time, so a probe at such a boundary is always forgotten.
FLAGS_s390x := -falign-functions=256
