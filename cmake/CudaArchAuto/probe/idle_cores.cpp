// Runs COMMAND so that nvcc uses the cores that are idle now: idle_cores LOCKS CAN_SPLIT COMMAND...
// The switches go into the environment, where no compiler cache takes them for part of its key.
#include <fcntl.h>
#include <regex.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

// What follows `label` in its line of `file`; empty if there is no such line.
static std::string text_after(const std::string& file, const std::string& label = "") {
  std::string text(4096, '\n');
  if (FILE* stream = fopen(file.c_str(), "r")) {
    text.insert(fread(&text[0], 1, text.size(), stream), "\n" + label + "\n");
    fclose(stream);
  }
  const size_t at = text.find(label) + label.size();
  return text.substr(at, text.find('\n', at) - at);
}

// The `cores` allowed, the threads of 2 GiB that `memory` holds, and those `running`. A container may set limits.
struct Room {
  long cores, memory, running;
};

static Room look_around() {
  cpu_set_t cores;
  const std::string load = text_after("/proc/loadavg");  // "0.20 0.18 0.12 running/all 7"
  Room room = {sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1, CPU_SETSIZE,
               strtol(&load[load.rfind(' ', load.find('/')) + 1], nullptr, 10)};
  const auto limit = [](long& most, const std::string& text, long unit) {
    char* rest = nullptr;
    const long amount = strtol(text.c_str(), &rest, 10);
    const long period = strtol(rest, nullptr, 10);  // Only cpu.max has one.
    most = rest == text.c_str() ? most : std::min(most, amount / (period > 0 ? period : unit));
  };
  limit(room.memory, text_after("/proc/meminfo", "MemAvailable:"), 2L << 20);
  for (std::string group :
       {"/." + text_after("/proc/self/cgroup", "0::"), "/memory" + text_after("/proc/self/cgroup", ":memory:")}) {
    for (; !group.empty(); group.erase(group.rfind('/'))) {
      for (const char* name : {"/cpu.max", "/memory.max", "/memory.limit_in_bytes"}) {
        limit(name[1] == 'c' ? room.cores : room.memory, text_after("/sys/fs/cgroup" + group + name), 2L << 30);
      }
    }
  }
  return room;
}

// Locks up to `wanted` of `count` bytes, until the command ends, and says how many it now holds.
static long claim(int file, long first, long count, long wanted) {
  long held = 0;
  for (long byte = first; byte < first + count && held < wanted; ++byte) {
    held += lseek(file, byte, SEEK_SET) == byte && lockf(file, F_TLOCK, 1) == 0;
  }
  return held;
}

// This call's share of the idle cores, up to `wanted`. Calls that start together all see the same
// idle cores, so each locks a byte of the file `locks` to be counted, and one for each thread.
static long idle_threads(const char* locks, const Room& room, long wanted) {
  const long most = std::min(room.cores, room.memory);
  const int file = open(locks, O_WRONLY | O_CREAT, 0600);
  wanted = std::min(wanted, sysconf(_SC_NPROCESSORS_ONLN) - room.running + 1);
  if (claim(file, 0, most, 1) + claim(file, CPU_SETSIZE, most, 1) < 2 || wanted < 2) { return 1; }
  usleep(25000);  // The build tool starts its other jobs.
  long calls = 1;
  for (long byte = 0; byte < most; ++byte) {
    calls += lseek(file, byte, SEEK_SET) == byte && lockf(file, F_TEST, 1) != 0;
  }
  return std::max(claim(file, CPU_SETSIZE, most, std::min(wanted, most / calls)), 1L);
}

static long count(const char* pattern, const char* text) {
  regex_t regex;
  regmatch_t match;
  regcomp(&regex, pattern, REG_EXTENDED);
  const long found = regexec(&regex, text, 1, &match, 0) == 0;
  regfree(&regex);
  return found ? 1 + count(pattern, text + match.rm_eo) : 0;
}

// Adds to nvcc's variable for the command `line`, unless the project sets the threads itself.
void use_idle_cores(const char* locks, bool can_split, std::string line) {
  const auto variable = [](const char* name) { return getenv(name) ? getenv(name) : ""; };
  std::string flags = variable("NVCC_APPEND_FLAGS");
  const char* all = line.append(" " + flags + " " + variable("NVCC_PREPEND_FLAGS")).c_str();
  const long archs = std::max(count("arch=compute_", all) + 8 * count("-arch[a-z]*[= ]all", all), 1L);
  // ptxas notes its switches in the output, which a reproducible build and LTO must not get. Its threads also change
  // relocatable code, which any options file but CMake's own for includes may ask for.
  const char* unsafe = "lto_|-dlto|-dlink-time| -(r?dc|-device-c|-relocatable-device-code)[= ]|-compile-only| @";
  can_split = can_split && !getenv("SOURCE_DATE_EPOCH") && !count(unsafe, all) &&
              count("-optf|-options-file", all) == count("/includes_CUDA.rsp", all);
  const Room room = look_around();
  const long threads = idle_threads(locks, room, can_split ? 8 * archs : archs + 1);
  // ptxas comes last, when the other jobs may have ended. So it gets at least a job's share of the memory.
  const long share = std::min({8L, room.cores, room.memory / std::max(room.cores + 2, room.running)});
  const long split = can_split ? std::max(threads, share) / std::min(archs, threads) : 1;
  if (count(" (-t[ =0-9]|--threads)|-split-compile", all)) { return; }
  // A thread more than there are archs preprocesses the host's code meanwhile.
  if (threads > 1) { flags += " --threads " + std::to_string(std::min(archs + 1, threads)); }
  if (split > 1) { flags += " -Xptxas --split-compile=" + std::to_string(split); }
  setenv("NVCC_APPEND_FLAGS", flags.c_str(), 1);
}

#ifndef CUDA_ARCH_AUTO_STAND_IN
int main(int argc, char** argv) {
  // A launcher that is a generator expression may have come to nothing.
  char** command = std::find_if(argv + 3, argv + argc, [](const char* word) { return *word; });
  std::string line;
  std::for_each(command, argv + argc, [&line](const char* word) { (line += ' ') += word; });
  if (count(" -x cu ", line.c_str())) { use_idle_cores(argv[1], argv[2][0] == '1', line); }
  execvp(*command, command);  // NOLINT(clang-analyzer-*): running the user's command is the job.
  perror("CudaArchAuto cannot run the compiler or its launcher");
  return 127;
}
#endif
