// What the driver probe needs from the operating system. Only C headers are used, here and in the
// probe, because the probe is compiled during a configure and C++'s take ten times as long.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace probe {

constexpr int kCrashed = 70;
constexpr int kTimedOut = 124;

// The text that the probe gives. A driver may print what it likes, so it is gathered apart.
struct Answer {
  size_t size;
  char text[1 << 21];

  void print(const char* format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(text + size, sizeof text - size, format, values);
    va_end(values);
    if (length > 0 && size + length < sizeof text) {
      size += length;
    }
  }
};

inline void wait_for_end_of_input() {
  while (getchar() != EOF) {
  }
}

#ifdef _WIN32

inline void* open_driver() {
  return LoadLibraryExA("nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

inline const char* open_error() {
  return GetLastError() == ERROR_MOD_NOT_FOUND ? "nvcuda.dll: No such file"
                                               : "nvcuda.dll cannot be loaded";
}

inline void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

inline const char* library_path(void* library) {
  static char path[MAX_PATH];
  GetModuleFileNameA(static_cast<HMODULE>(library), path, sizeof path);
  return path;
}

inline Answer* shared_answer() {
  static Answer answer;
  return &answer;
}

// Runs `job`, and gives up on it after `seconds`.
template <typename Job>
int run_guarded(unsigned seconds, bool /*after_input*/, Job job) {
  const auto start = [](void* state) -> DWORD {
    (*static_cast<Job*>(state))();
    return 0;
  };
  const HANDLE thread = CreateThread(nullptr, 0, start, &job, 0, nullptr);
  return WaitForSingleObject(thread, seconds * 1000) == WAIT_OBJECT_0 ? 0 : kTimedOut;
}

#else

inline void* open_driver() { return dlopen("libcuda.so.1", RTLD_LAZY); }

inline const char* open_error() { return dlerror(); }

inline void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

inline const char* library_path(void* library) {
  Dl_info info;
  return dladdr(dlsym(library, "cuInit"), &info) != 0 ? info.dli_fname : "libcuda.so.1";
}

// An empty answer that a child process can fill in.
inline Answer* shared_answer() {
  void* memory =
      mmap(nullptr, sizeof(Answer), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    exit(1);
  }
  return static_cast<Answer*>(memory);
}

// Runs `job`, and gives up on it `seconds` after the start or, with `after_input`, after the end of
// standard input. It runs in a child that holds none of our output, since a process that is stuck
// inside the kernel cannot be killed and would keep our caller waiting.
template <typename Job>
int run_guarded(unsigned seconds, bool after_input, Job job) {
  int done[2];
  const pid_t child = pipe(done) == 0 ? fork() : -1;
  if (child < 0) {
    return 1;
  }
  if (child == 0) {
    const int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0) {
      _exit(1);
    }
    job();
    _exit(write(done[1], "", 1) == 1 ? 0 : 1);  // Not exit(): a driver can hang in its handlers.
  }
  close(done[1]);
  if (after_input) {
    wait_for_end_of_input();
  }
  struct sigaction interrupt = {};
  interrupt.sa_handler = [](int) {};
  sigaction(SIGALRM, &interrupt, nullptr);
  alarm(seconds);
  char byte = 0;
  const ssize_t count = read(done[0], &byte, 1);
  if (count < 0) {
    kill(child, SIGKILL);
    return kTimedOut;
  }
  // The driver is slow to let go of a process. That matters only if it has a context, which could
  // keep others off the GPU.
  if (after_input) {
    waitpid(child, nullptr, 0);
  }
  return count == 1 ? 0 : kCrashed;
}

#endif

}  // namespace probe
