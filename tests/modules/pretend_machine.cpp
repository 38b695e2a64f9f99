// Preloaded, this shows programs a machine of 16 cores whose /proc and /sys are in $PRETEND_ROOT.
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr int kCores = 16;

extern "C" FILE* fopen(const char* path, const char* mode) {
  char moved[4096];
  const char* root = getenv("PRETEND_ROOT");
  if (root != nullptr && (strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/sys/", 5) == 0)) {
    snprintf(moved, sizeof moved, "%s%s", root, path);
    path = moved;
  }
  return reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"))(path, mode);
}

extern "C" long sysconf(int name) noexcept {
  const auto real = reinterpret_cast<decltype(&sysconf)>(dlsym(RTLD_NEXT, "sysconf"));
  return name == _SC_NPROCESSORS_ONLN ? kCores : real(name);
}

extern "C" int sched_getaffinity(pid_t /*process*/, size_t size, cpu_set_t* cores) noexcept {
  CPU_ZERO_S(size, cores);
  for (int core = 0; core < kCores; ++core) { CPU_SET_S(core, size, cores); }
  return 0;
}
