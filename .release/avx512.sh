#!/usr/bin/env bash
# Runs the network's tests on an emulated processor with AVX-512 VNNI, which qemu lacks.
# Bochs boots the Linux kernel in the file $1, with the compiled tests as its only program.
# Further arguments go to the tests. Needs Debian's bochs, bochs-term, bochsbios, vgabios,
# isolinux, syslinux-common, genisoimage and cpio.
set -euo pipefail
linux=${1:?usage: avx512.sh VMLINUZ [TEST FLAGS]}
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
mkdir "$away/disc"

CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go test -c -vet=off -ldflags=-s -o "$away/init" ./hex/internal/neural
cp "$linux" "$away/disc/linux"
cd "$away"
echo init | cpio --quiet -o -H newc >disc/initrd
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc
# Linux and Go's garbage collector are kept from features that the kernels do not use, since
# Bochs 2.7 does not get them all right. When the tests end Linux panics, which ends Bochs.
cat >disc/isolinux.cfg <<END
default linux initrd=initrd console=ttyS0,115200 quiet mitigations=off clearcpuid=xsaves,xsavec,fsrm,pku cryptomgr.notests panic=-1 reboot=triple GODEBUG=cpu.avx512vl=off BITPLY_KERNEL=avx512 -- -test.v ${*:2}
END
genisoimage -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc
cat >bochsrc <<END
cpu: model=corei7_icelake_u, ips=50000000, reset_on_triple_fault=0
megs: 256
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
speaker: enabled=0
sound: driver=dummy
panic: action=fatal
log: bochs.log
END
# Debian's Bochs starts in its debugger.
printf 'continue\nquit\n' >commands
TERM=vt100 bochs -q -f bochsrc -rc commands </dev/null >screen 2>&1 || true
touch serial
grep -v '^\[' serial || true # all but Linux's own lines
# The panic can cut off the tests' last words, but it gives their exit status.
grep -q 'kill init! exitcode=0x00000000' serial || { tail serial screen bochs.log; exit 1; }
