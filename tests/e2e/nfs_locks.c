// Preloaded by test_durability.py. It makes flock do what flock(2) says of NFS: take a lock on every byte.
#define _GNU_SOURCE // NOLINT: glibc's own switch, for F_OFD_SETLK
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

int flock(int fd, int operation) {
    if (getenv("NFS_HAS_NO_LOCKS")) {
        errno = ENOLCK;
        return -1;
    }
    int type = operation & LOCK_EX ? F_WRLCK : operation & LOCK_SH ? F_RDLCK : F_UNLCK;
    struct flock lock = {.l_type = (short)type};
    return fcntl(fd, operation & LOCK_NB ? F_OFD_SETLK : F_OFD_SETLKW, &lock);
}
