// A FUSE view of a directory in which names are case- and normalization-insensitive and keep their spelling, as on
// APFS. Usage: insensitive-fs <mount point>, with the backing directory as the working directory.
#define _GNU_SOURCE
#define FUSE_USE_VERSION 31
#include <dirent.h>
#include <errno.h>
#include <fuse.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

#define RESULT(call) ((call) < 0 ? -errno : 0)
#define RESOLVED(path) resolve_path(path, (char[PATH_MAX]){0})

static int backing_directory;

static char *fold_name(const char *name) {
  utf8proc_uint8_t *folded;
  int options = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD;
  return utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded, options) < 0 ? strdup(name) : (char *)folded;
}

// Replaces the last segment of `path` with the spelling of the entry that it matches, if there is one.
static void respell_last_segment(char *path) {
  struct stat stats;
  if (lstat(path, &stats) == 0 || errno != ENOENT) return;
  char *slash = strrchr(path, '/');
  *slash = '\0';
  DIR *directory = opendir(path);
  *slash = '/';
  if (!directory) return;
  char *expected = fold_name(slash + 1);
  for (struct dirent *entry; (entry = readdir(directory));) {
    char *folded = fold_name(entry->d_name);
    int is_match = strcmp(folded, expected) == 0;
    free(folded);
    if (!is_match) continue;
    strcpy(slash + 1, entry->d_name);
    break;
  }
  free(expected);
  closedir(directory);
}

static char *resolve_path(const char *path, char *resolved) {
  struct stat stats;
  snprintf(resolved, PATH_MAX, ".%s", path);
  if (lstat(resolved, &stats) == 0) return resolved;
  char parent[PATH_MAX];
  const char *slash = strrchr(path, '/');
  snprintf(parent, PATH_MAX, "%.*s", (int)(slash - path), path);
  strcat(resolve_path(parent, resolved), slash);
  respell_last_segment(resolved);
  return resolved;
}

static void *on_init(struct fuse_conn_info *connection, struct fuse_config *config) {
  config->use_ino = config->hard_remove = config->nullpath_ok = 1;
  config->entry_timeout = config->attr_timeout = config->negative_timeout = 0;
  umask(0);
  if (fchdir(backing_directory) < 0) abort();
  return NULL;
}

static int on_getattr(const char *path, struct stat *stats, struct fuse_file_info *file) {
  return RESULT(file ? fstat(file->fh, stats) : lstat(RESOLVED(path), stats));
}

static int on_readlink(const char *path, char *target, size_t size) {
  ssize_t length = readlink(RESOLVED(path), target, size - 1);
  if (length >= 0) target[length] = '\0';
  return RESULT(length);
}

static int on_create(const char *path, mode_t mode, struct fuse_file_info *file) {
  int descriptor = open(RESOLVED(path), file->flags & ~O_NOFOLLOW, mode);
  file->fh = descriptor;
  return RESULT(descriptor);
}

static int on_open(const char *path, struct fuse_file_info *file) { return on_create(path, 0, file); }

static int on_readdir(const char *path, void *buffer, fuse_fill_dir_t add, off_t offset, struct fuse_file_info *file,
                      enum fuse_readdir_flags flags) {
  DIR *directory = fdopendir(openat(file->fh, ".", O_RDONLY));
  if (!directory) return -errno;
  for (struct dirent *entry; (entry = readdir(directory));)
    add(buffer, entry->d_name, &(struct stat){.st_ino = entry->d_ino, .st_mode = DTTOIF(entry->d_type)}, 0, 0);
  return RESULT(closedir(directory));
}

static int on_rename(const char *from, const char *to, unsigned flags) {
  char source[PATH_MAX], target[PATH_MAX];
  if (strcmp(resolve_path(from, source), resolve_path(to, target)) != 0)
    return RESULT(renameat2(AT_FDCWD, source, AT_FDCWD, target, flags));
  // Only the spelling changes.
  strcpy(strrchr(target, '/'), strrchr(to, '/'));
  return RESULT(rename(source, target));
}

static int on_read(const char *path, char *bytes, size_t size, off_t offset, struct fuse_file_info *file) {
  ssize_t count = pread(file->fh, bytes, size, offset);
  return count < 0 ? -errno : count;
}

static int on_write(const char *path, const char *bytes, size_t size, off_t offset, struct fuse_file_info *file) {
  ssize_t count = pwrite(file->fh, bytes, size, offset);
  return count < 0 ? -errno : count;
}

static int on_release(const char *path, struct fuse_file_info *file) { return RESULT(close(file->fh)); }
static int on_mknod(const char *path, mode_t mode, dev_t device) { return RESULT(mknod(RESOLVED(path), mode, device)); }
static int on_mkdir(const char *path, mode_t mode) { return RESULT(mkdir(RESOLVED(path), mode)); }
static int on_unlink(const char *path) { return RESULT(unlink(RESOLVED(path))); }
static int on_rmdir(const char *path) { return RESULT(rmdir(RESOLVED(path))); }
static int on_symlink(const char *target, const char *path) { return RESULT(symlink(target, RESOLVED(path))); }
static int on_link(const char *from, const char *to) { return RESULT(link(RESOLVED(from), RESOLVED(to))); }

static int on_chmod(const char *path, mode_t mode, struct fuse_file_info *file) {
  return RESULT(file ? fchmod(file->fh, mode) : chmod(RESOLVED(path), mode));
}

static int on_chown(const char *path, uid_t uid, gid_t gid, struct fuse_file_info *file) {
  return RESULT(file ? fchown(file->fh, uid, gid) : lchown(RESOLVED(path), uid, gid));
}

static int on_truncate(const char *path, off_t size, struct fuse_file_info *file) {
  return RESULT(file ? ftruncate(file->fh, size) : truncate(RESOLVED(path), size));
}

static int on_utimens(const char *path, const struct timespec times[2], struct fuse_file_info *file) {
  return RESULT(file ? futimens(file->fh, times) : utimensat(AT_FDCWD, RESOLVED(path), times, AT_SYMLINK_NOFOLLOW));
}

int main(int argc, char **argv) {
  static const struct fuse_operations operations = {
      .init = on_init,       .getattr = on_getattr,   .readlink = on_readlink, .create = on_create,
      .open = on_open,       .opendir = on_open,      .readdir = on_readdir,   .rename = on_rename,
      .read = on_read,       .write = on_write,       .release = on_release,   .releasedir = on_release,
      .mknod = on_mknod,     .mkdir = on_mkdir,       .unlink = on_unlink,     .rmdir = on_rmdir,
      .symlink = on_symlink, .link = on_link,         .chmod = on_chmod,       .chown = on_chown,
      .truncate = on_truncate, .utimens = on_utimens,
  };
  backing_directory = open(".", O_RDONLY);
  return fuse_main(argc, argv, &operations, NULL);
}
