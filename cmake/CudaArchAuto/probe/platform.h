// What the driver probe needs from the operating system. Only C headers are used, here and in the
// probe, because the probe is compiled during a configure and C++'s take ten times as long.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <dlfcn.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace probe {

constexpr int kTimedOut = 124;

inline void wait_for_end_of_input() {
  while (getchar() != EOF) {}
}

// A driver may print what it likes, so the standard streams go to the file `nowhere`. `job` writes
// to `answer`, without a buffer so that a crash loses nothing.
template <typename Job>
void run_quietly(Job& job, int answer, const char* nowhere) {
  FILE* out = fdopen(answer, "w");
  const int sink = open(nowhere, O_WRONLY);
  if (out != nullptr && sink >= 0 && dup2(sink, 1) >= 0 && dup2(sink, 2) >= 0) {
    setvbuf(out, nullptr, _IONBF, 0);
    job(out);
  }
  if (out != nullptr) { fclose(out); }
}

#ifdef _WIN32

constexpr const char* kDriver = "nvcuda.dll";

inline void* open_driver() { return LoadLibraryExA(kDriver, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS); }

// Why the driver did not load; null if there is none.
inline const char* open_error() { return GetLastError() == ERROR_MOD_NOT_FOUND ? nullptr : "nvcuda.dll is damaged"; }

inline void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

inline const char* library_path(void* library) {
  static char path[MAX_PATH];
  GetModuleFileNameA(static_cast<HMODULE>(library), path, sizeof path);
  return path;
}

// Runs `job`, and gives up on it `seconds` after the start or, with `after_input`, after the end of
// standard input. A crash ends the process, with no dialog.
template <typename Job>
int run_guarded(unsigned seconds, bool after_input, Job job) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  const auto start = [](void* state) -> DWORD {
    run_quietly(*static_cast<Job*>(state), dup(1), "NUL");
    return 0;
  };
  const HANDLE thread = CreateThread(nullptr, 0, start, &job, 0, nullptr);
  if (after_input) { wait_for_end_of_input(); }
  const int status = WaitForSingleObject(thread, seconds * 1000) == WAIT_OBJECT_0 ? 0 : kTimedOut;
  TerminateProcess(GetCurrentProcess(), status);  // A driver can hang while it is unloaded.
  return status;
}

#else

constexpr const char* kDriver = "libcuda.so.1";

inline void* open_driver() { return dlopen(kDriver, RTLD_LAZY); }

// Why the driver did not load; null if there is none. The loader gives no error number.
inline const char* open_error() {
  const char* text = dlerror();
  const bool is_absent =
      text == nullptr || (strstr(text, "libcuda.so.1: ") != nullptr && strstr(text, strerror(ENOENT)) != nullptr);
  return is_absent ? nullptr : text;
}

inline void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

inline const char* library_path(void* library) {
  Dl_info info;
  return dladdr(dlsym(library, "cuInit"), &info) != 0 ? info.dli_fname : kDriver;
}

// As on Windows. The job runs in a child that holds none of our output, since a process that is
// stuck inside the kernel cannot be killed and would keep our caller waiting.
template <typename Job>
int run_guarded(unsigned seconds, bool after_input, Job job) {
  int answer[2];
  static pid_t child = 0;
  child = pipe2(answer, O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) { return 1; }
  if (child == 0) {
    run_quietly(job, answer[1], "/dev/null");
    _exit(0);  // Not exit(): a driver can hang in its handlers.
  }
  close(answer[1]);
  if (after_input) { wait_for_end_of_input(); }
  signal(SIGALRM, [](int) {
    kill(child, SIGKILL);
    _exit(kTimedOut);
  });
  alarm(seconds);
  char bytes[4096];
  ssize_t count = 0;
  while ((count = read(answer[0], bytes, sizeof bytes)) > 0 && write(1, bytes, count) == count) {}
  // The driver is slow to let go of a process. That matters only if it has a context, which could
  // keep others off the GPU.
  if (after_input) { waitpid(child, nullptr, 0); }
  return count == 0 ? 0 : 1;
}

#endif

}  // namespace probe
